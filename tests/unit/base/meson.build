unit_sources = files(
  'affine_test.c',
  'output_test.c',
  'source_test.c',
)
