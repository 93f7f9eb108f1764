base_uses = [libm, stb, libpng, glib]
base_dep = declare_dependency(
  include_directories: root_include,
  dependencies: base_uses,
  link_with: static_library('base',
    'affine.c',
    'error.c',
    'file.c',
    'guard.c',
    'optics.c',
    'output.c',
    'pfm_file.c',
    'picture.c',
    'png_file.c',
    'source.c',
    'span.c',
    include_directories: root_include, dependencies: base_uses, c_args: source_warnings))
