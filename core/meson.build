# Each layer names its `sources` and what it `uses`, and becomes LAYER_dep.
foreach layer : ['base', 'grammar', 'scene', 'impostor', 'view', 'engine', 'reference', 'gl',
                 'visibility', 'gpu', 'render', 'script']
  subdir(layer)
  library = static_library(layer, sources, dependencies: uses, c_args: source_warnings)
  set_variable(layer + '_dep', declare_dependency(dependencies: uses, link_with: library))
endforeach
