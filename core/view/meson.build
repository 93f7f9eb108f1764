view_dep = scene_dep
