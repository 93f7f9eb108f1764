film_dep = tree_dep
