unit_sources = files(
  'examples_test.c',
  'turtle_test.c',
)
