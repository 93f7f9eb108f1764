cunit = dependency('cunit', required: false, disabler: true)
harness_dep = declare_dependency(
  dependencies: [cunit, sanitizer_dep],
  link_whole: static_library('harness', 'support/harness.c',
    include_directories: root_include, dependencies: cunit, build_by_default: false))

subdir('unit')
subdir('gpu')
subdir('visibility')
subdir('golden')

# Tests of the built program. They are found by name, so that none can be left off a list. Debian's
# own Python is the one that has its numpy and Pillow.
python = find_program('/usr/bin/python3', required: false, disabler: true)
foreach suite : ['cli', 'compat', 'golden', 'window', 'release']
  found = run_command('find', meson.current_source_dir() / suite, '-name', '*_test.py', check: true)
  foreach file : found.stdout().strip().split('\n')
    test(import('fs').stem(file), python, args: ['-B', '-m', 'tests.support.run', file],
      env: {'THICKET': thicket.full_path()}, depends: thicket,
      suite: suite, timeout: 600, workdir: meson.project_source_root())
  endforeach
endforeach
