gpu_dep = declare_dependency(
  dependencies: tree_dep,
  link_with: static_library('gpu',
    'gpu_engine.c',
    'lighting.c',
    'particles.c',
    'pipeline.c',
    'screen.c',
    'settle.c',
    'shadows.c',
    'tiles.c',
    dependencies: tree_dep, c_args: source_warnings))
