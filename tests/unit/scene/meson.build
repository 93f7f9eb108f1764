unit_sources = files(
)
