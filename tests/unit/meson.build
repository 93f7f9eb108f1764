# One program for each layer, linked against that layer alone. None of them opens a driver.
foreach layer : ['base', 'grammar', 'scene', 'view', 'engine', 'reference', 'app']
  unit_sources = []
  subdir(layer)
  test(layer,
    executable('unit-' + layer, unit_sources, build_by_default: false,
      dependencies: [harness_dep, get_variable(layer + '_dep')]),
    suite: 'unit', timeout: 300, workdir: meson.project_source_root())
endforeach
