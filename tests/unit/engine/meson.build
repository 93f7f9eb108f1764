unit_sources = files(
  'probe_test.c',
  'viewpoint.c',
)
