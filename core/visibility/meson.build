uses = [engine_dep, gl_dep]
sources = files(
  'fault.c',
  'gpu_impostors.c',
  'gpu_motion.c',
  'gpu_table.c',
  'gpu_varied.c',
  'live.c',
  'records.c',
  'store.c',
  'traversal.c',
  'varied_code.c',
  'visbuffer.c',
  'walk.c')
