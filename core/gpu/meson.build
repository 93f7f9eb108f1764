uses = [visibility_dep]
sources = files(
  'defocus.c',
  'environment.c',
  'environment_maps.c',
  'gpu_engine.c',
  'lighting.c',
  'particles.c',
  'pipeline.c',
  'screen.c',
  'settle.c',
  'shading_passes.c',
  'shadows.c',
  'tiles.c')
