unit_sources = files(
  'beat_test.c',
  'bounds_test.c',
  'chance_test.c',
  'examples_test.c',
  'leaves.c',
  'match.c',
  'objects_test.c',
  'property_test.c',
  'rand_test.c',
  'route_test.c',
  'turtle_test.c',
)
