uses = [visibility_dep]
sources = files(
  'gpu_engine.c',
  'lighting.c',
  'particles.c',
  'pipeline.c',
  'screen.c',
  'settle.c',
  'shading_passes.c',
  'shadows.c',
  'tiles.c')
