uses = [impostor_dep, view_dep]
sources = files('engine.c', 'lights.c', 'points.c')
