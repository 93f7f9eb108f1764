gl_dep = base_dep
