uses = [impostor_dep, view_dep]
sources = files('aperture.c', 'engine.c', 'false_color.c', 'lights.c', 'points.c',
  'probe.c', 'probe_roots.c')
