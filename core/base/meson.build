uses = [libm, stb, libpng, openexr, glib, declare_dependency(include_directories: root_include)]
sources = files(
  'error.c',
  'graph.c',
  'heap.c',
  'optics.c',
  'picture.c',
  'span.c',
  'files/exr_file.c',
  'files/exr_pixels.c',
  'files/file.c',
  'files/guard.c',
  'files/output.c',
  'files/panorama_file.c',
  'files/pfm_file.c',
  'files/png_file.c',
  'math/affine.c',
  'text/source.c')
