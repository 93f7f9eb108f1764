uses = [gpu_dep, reference_dep]
sources = files('renderer.c')
