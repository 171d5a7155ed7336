subdir('smooth')
