unit_sources = files(
  'expression_test.c',
  'light_test.c',
  'limits_test.c',
  'mistakes_test.c',
  'parse.c',
  'preprocess_test.c',
)
