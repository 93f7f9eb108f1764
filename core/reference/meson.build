reference_uses = [engine_dep, openmp]
reference_dep = declare_dependency(
  dependencies: reference_uses,
  link_with: static_library('reference',
    'measure.c',
    'ray_cast.c',
    'ray_packet.c',
    'reference.c',
    'shade.c',
    'shapes.c',
    dependencies: reference_uses, c_args: source_warnings))
