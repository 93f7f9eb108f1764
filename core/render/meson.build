uses = [gpu_dep, path_dep, reference_dep]
sources = files('renderer.c')
