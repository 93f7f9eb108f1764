# Only headers.
engine_dep = view_dep
