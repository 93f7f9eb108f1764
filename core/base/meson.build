base_uses = [libm, stb, zlib]
base_dep = declare_dependency(
  include_directories: root_include,
  dependencies: base_uses,
  link_with: static_library('base',
    'affine.c',
    'error.c',
    'file.c',
    'image.c',
    'optics.c',
    'output.c',
    'picture.c',
    'source.c',
    'span.c',
    include_directories: root_include, dependencies: base_uses, c_args: source_warnings))
