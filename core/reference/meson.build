reference_uses = [view_dep, openmp]
reference_dep = declare_dependency(
  dependencies: reference_uses,
  link_with: static_library('reference',
    'bundle.c',
    'measure.c',
    'reference.c',
    'shade.c',
    'shapes.c',
    'trace.c',
    dependencies: reference_uses, c_args: source_warnings))
