unit_sources = files(
  'lens_test.c',
  'path_test.c',
  'stage_test.c',
)
