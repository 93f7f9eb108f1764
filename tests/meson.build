cunit = dependency('cunit', required: false, disabler: true)
harness_dep = declare_dependency(
  dependencies: [cunit, sanitizer_dep],
  link_whole: static_library('harness', 'support/harness.c',
    include_directories: root_include, dependencies: cunit, build_by_default: false))

subdir('unit')
subdir('gpu')
