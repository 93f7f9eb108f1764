unit_sources = files(
  'fog_test.c',
  'probe_test.c',
  'viewpoint.c',
)
