unit_sources = files(
  'affine_test.c',
)
