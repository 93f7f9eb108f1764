visibility_uses = [engine_dep, gl_dep]
visibility_dep = declare_dependency(
  dependencies: visibility_uses,
  link_with: static_library('visibility',
    'fault.c',
    'gpu_motion.c',
    'gpu_table.c',
    'live.c',
    'records.c',
    'store.c',
    'traversal.c',
    'visbuffer.c',
    dependencies: visibility_uses, c_args: source_warnings))
