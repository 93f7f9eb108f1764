engine_dep = declare_dependency(
  dependencies: view_dep,
  link_with: static_library('engine', 'engine.c', dependencies: view_dep, c_args: source_warnings))
