uses = [scene_dep, openmp]
sources = files(
  'bake.c',
  'fit.c',
  'impostor.c',
  'lineup.c',
  'palette.c',
  'parts.c',
  'survey.c')
