unit_sources = files(
  'framing_test.c',
  'lens_test.c',
  'path_test.c',
  'precise_call_test.c',
  'roots_test.c',
  'timeline_test.c',
)
