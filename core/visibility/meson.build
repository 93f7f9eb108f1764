uses = [engine_dep, gl_dep]
sources = files(
  'fault.c',
  'gpu_motion.c',
  'gpu_table.c',
  'live.c',
  'records.c',
  'store.c',
  'traversal.c',
  'visbuffer.c',
  'walk.c')
