uses = [render_dep]
sources = files(
  'junit.c',
  'script.c',
  'script_files.c',
  'parse/expect_parser.c',
  'parse/line_reader.c',
  'parse/script_parser.c',
  'parse/step_parser.c',
  'run/assertion.c',
  'run/drawn_frame.c',
  'run/drift_pair.c',
  'run/frame_checks.c',
  'run/interpreter.c',
  'run/metric.c',
  'run/setup.c')
