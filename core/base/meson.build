base_uses = [libm, stb]
base_dep = declare_dependency(
  include_directories: root_include,
  dependencies: base_uses,
  link_with: static_library('base',
    'affine.c',
    'error.c',
    'file.c',
    'optics.c',
    'picture.c',
    include_directories: root_include, dependencies: base_uses, c_args: source_warnings))
