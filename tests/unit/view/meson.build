unit_sources = files(
  'lens_test.c',
  'path_test.c',
  'roots_test.c',
)
