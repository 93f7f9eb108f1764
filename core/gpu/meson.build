gpu_dep = declare_dependency(
  dependencies: visibility_dep,
  link_with: static_library('gpu',
    'gpu_engine.c',
    'lighting.c',
    'particles.c',
    'pipeline.c',
    'screen.c',
    'settle.c',
    'shadows.c',
    'tiles.c',
    dependencies: visibility_dep, c_args: source_warnings))
