uses = [engine_dep, openmp]

# No sum is fused with a product, so that every processor gives the same bits.
flags += ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math',
  '-fno-semantic-interposition']
kernels = {'portable': []}
if host_machine.cpu_family() == 'x86_64'
  kernels += {'avx2': ['-mavx2'], 'avx512': ['-mavx512vl', '-mavx512dq']}
endif
traces = []
foreach name, instructions : kernels
  traces += static_library('trace_' + name, 'geometry/trace.c', dependencies: uses,
    c_args: flags + instructions + ['-DTRACE=trace_' + name])
endforeach
uses += declare_dependency(link_with: traces)

sources = files(
  'denoiser.c',
  'film.c',
  'moment.c',
  'path.c',
  'path_engine.c',
  'schedule.c',
  'geometry/hairline.c',
  'geometry/haze.c',
  'geometry/hierarchy.c',
  'geometry/node_builder.c',
  'geometry/split.c',
  'geometry/stage.c',
  'geometry/surface.c',
  'geometry/tracer.c',
  'light/bsdf.c',
  'light/environment.c',
  'light/glow.c',
  'light/glow_list.c')
