# It is in the GPU's suite too, so that it runs on the second driver. At this size llvmpipe's time
# goes to compiling, so that is done without optimising.
test('golden', thicket,
  args: ['check', '--failures', meson.project_build_root() / 'failures', files('scenes.check')],
  env: {'GALLIVM_PERF': 'nopt'}, suite: ['golden', 'gpu'], timeout: 600)
