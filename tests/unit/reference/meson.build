unit_sources = files(
  'measure_test.c',
  'reference_test.c',
  'swatch_test.c',
  'tone_map_test.c',
)
