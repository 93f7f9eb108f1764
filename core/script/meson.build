script_dep = film_dep
