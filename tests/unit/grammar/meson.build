unit_sources = files(
  'limits_test.c',
  'mistakes_test.c',
  'parse.c',
  'preprocess_test.c',
)
