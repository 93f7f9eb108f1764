unit_sources = files(
  'lens_test.c',
  'path_test.c',
  'precise_call_test.c',
  'roots_test.c',
)
