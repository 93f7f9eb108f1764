film_dep = declare_dependency(
  dependencies: tree_dep,
  link_with: static_library('film',
    'film.c',
    'look.c',
    'particles.c',
    'screen.c',
    'settle.c',
    'shadows.c',
    'studio.c',
    'tiles.c',
    dependencies: tree_dep, c_args: source_warnings))
