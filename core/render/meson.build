render_uses = [gpu_dep, reference_dep]
render_dep = declare_dependency(
  dependencies: render_uses,
  link_with: static_library('render',
    'renderer.c',
    dependencies: render_uses, c_args: source_warnings))
