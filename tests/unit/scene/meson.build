unit_sources = files(
  'examples_test.c',
)
