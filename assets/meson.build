# Embedded in the program. A file's first line is its summary in --help.
assets = files(
  'dive.es',
  'gasket.es',
  'pearls.es',
  'showcase.es',
  'sparks.es',
  'sponge.es',
  'swarm.es',
  'sway.es',
  'fern.lsys',
  'hilbert.lsys',
  'tree.lsys',
  'dive.path',
  'sparks.path',
  'swarm.path',
  'sway.path',
)
