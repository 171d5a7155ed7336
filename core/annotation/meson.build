annotation_dep = declare_dependency(dependencies: track_dep)
