tree_uses = [engine_dep, gl_dep]
tree_dep = declare_dependency(
  dependencies: tree_uses,
  link_with: static_library('tree',
    'fault.c',
    'gpu_motion.c',
    'gpu_table.c',
    'live.c',
    'records.c',
    'store.c',
    'traversal.c',
    'visbuffer.c',
    dependencies: tree_uses, c_args: source_warnings))
