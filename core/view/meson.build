view_uses = [scene_dep, mpfr]
view_dep = declare_dependency(
  dependencies: view_uses,
  link_with: static_library('view',
    'camera_text.c',
    'glide.c',
    'lens.c',
    'path.c',
    'route.c',
    'turn.c',
    dependencies: view_uses, c_args: source_warnings))
