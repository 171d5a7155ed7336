foreach name : ['scene.cl', 'signature.cl', 'types.h']
  kernel_files += 'multi' / name
endforeach
