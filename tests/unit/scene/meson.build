unit_sources = files(
  'bounds_test.c',
  'census_test.c',
  'chance_test.c',
  'examples_test.c',
  'leaves.c',
  'objects_test.c',
  'property_test.c',
  'repaint_test.c',
  'route_test.c',
  'turtle_test.c',
  'twins.c',
)
