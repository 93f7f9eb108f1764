unit_sources = files(
  'lens_test.c',
)
