grammar_dep = base_dep
