base_uses = [libm, stb, libpng, glib]
base_dep = declare_dependency(
  include_directories: root_include,
  dependencies: base_uses,
  link_with: static_library('base',
    'error.c',
    'graph.c',
    'heap.c',
    'optics.c',
    'picture.c',
    'span.c',
    'files/file.c',
    'files/guard.c',
    'files/output.c',
    'files/pfm_file.c',
    'files/png_file.c',
    'math/affine.c',
    'text/source.c',
    include_directories: root_include, dependencies: base_uses, c_args: source_warnings))
