detect_dep = declare_dependency(dependencies: image_dep)
