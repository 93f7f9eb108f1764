uses = [impostor_dep, view_dep]
sources = files('engine.c', 'points.c')
