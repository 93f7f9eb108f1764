uses = [scene_dep, mpfr]
sources = files(
  'address.c',
  'camera_text.c',
  'framing.c',
  'lens.c',
  'shot.c',
  'subject.c',
  'path/path.c',
  'path/quaternion.c',
  'path/segment.c',
  'path/spline.c',
  'zoom/anchor.c',
  'zoom/chain.c',
  'zoom/node_tree.c',
  'zoom/precise.c',
  'zoom/precise_call.c',
  'zoom/roots.c')
