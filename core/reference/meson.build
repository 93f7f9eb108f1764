reference_dep = view_dep
