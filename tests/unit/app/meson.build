unit_sources = files(
  'flight_test.c',
  'input_test.c',
  'pacer_test.c',
  'pattern_test.c',
  'pilot_test.c',
)
