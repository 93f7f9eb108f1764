unit_sources = files(
  'examples_test.c',
  'leaves.c',
  'property_test.c',
  'route_test.c',
  'turtle_test.c',
)
