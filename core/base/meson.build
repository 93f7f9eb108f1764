uses = [libm, stb, libpng, glib, declare_dependency(include_directories: root_include)]
sources = files(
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
  'text/source.c')
