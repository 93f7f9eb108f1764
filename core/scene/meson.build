scene_dep = grammar_dep
