uses = [scene_dep, openmp]
sources = files(
  'bake.c',
  'core_box.c',
  'fit.c',
  'impostor.c',
  'lineup.c',
  'lobes.c',
  'material_groups.c',
  'palette.c',
  'parts.c',
  'survey.c',
  'tips.c')
