uses = [scene_dep, openmp]
sources = files(
  'bake.c',
  'core_box.c',
  'fit.c',
  'impostor.c',
  'lineup.c',
  'lobes.c',
  'palette.c',
  'parts.c',
  'survey.c')
