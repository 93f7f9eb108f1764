uses = [engine_dep, gl_dep]
sources = files(
  'fault.c',
  'table/gpu_impostors.c',
  'table/gpu_motion.c',
  'table/gpu_table.c',
  'table/gpu_varied.c',
  'lists.c',
  'live.c',
  'live_store.c',
  'pass_table.c',
  'table/records.c',
  'rounds.c',
  'store.c',
  'table/tiers.c',
  'traversal.c',
  'table/varied_code.c',
  'visbuffer.c',
  'walk.c')
