# Embedded in the program. A file's first line is its summary in --help.
assets = files(
  'sponge.es',
)
