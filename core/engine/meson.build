uses = [view_dep]
sources = files('engine.c')
