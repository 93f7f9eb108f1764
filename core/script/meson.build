script_uses = [render_dep, libxml]
script_dep = declare_dependency(
  dependencies: script_uses,
  link_with: static_library('script',
    'expectation.c',
    'files.c',
    'gauge.c',
    'judge.c',
    'junit.c',
    'line.c',
    'panel.c',
    'rig.c',
    'run.c',
    'script.c',
    'snap.c',
    'step.c',
    dependencies: script_uses, c_args: source_warnings))
