subdir('support')

# A folder adds {'name', 'sources'} to c_tests, and optionally 'deps' (else track_dep), 'args' and 'suite'.
# The suite 'kernels' also runs under Oclgrind and on a GPU; 'slow' runs only with --full.
c_tests = []
subdir('compute')
subdir('image')
subdir('models')
subdir('network')
subdir('detect')
subdir('track')
subdir('multi')
subdir('faults')
subdir('annotation')
subdir('media')
subdir('live')
subdir('gstreamer')
subdir('tuning')
subdir('jobs')
subdir('api')
subdir('fuzz')
subdir('ui')
subdir('bench')

foreach t : c_tests
  test(t['name'],
    executable('test-' + t['name'], t['sources'], 'support/empty-store.c',
      dependencies: [support_dep, t.get('deps', track_dep)],
    ),
    args: t.get('args', []),
    suite: t.get('suite', 'quick'),
    protocol: 'tap',
    timeout: 1200,
    env: {
      'G_TEST_SRCDIR': meson.current_source_dir(),
      'G_TEST_BUILDDIR': meson.current_build_dir(),
      'POCL_SIGFPE_HANDLER': '0',
      'LIMPET_TRUST_DEVICES': '1',
    },
  )
endforeach
