base_deps = [gio_dep, m_dep]
base_dep = declare_dependency(
  link_with: static_library('limpet-base',
    'assignment.c', 'box.c', 'draft.c', 'error.c', 'folder-lock.c', 'frame.c', 'input.c', 'output.c',
    'reals.c', 'result.c', 'share.c',
    include_directories: root,
    dependencies: base_deps,
  ),
  include_directories: root,
  dependencies: base_deps,
)
