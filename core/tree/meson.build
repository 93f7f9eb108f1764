tree_dep = view_dep
