# The real shaders, through EGL with no display.
foreach topic : ['tree', 'frame', 'tiers', 'motion', 'rand', 'light', 'edges', 'channels', 'taper',
                 'material', 'shadow', 'temporal']
  test(topic,
    executable('gpu-' + topic, topic + '_test.c', 'take.c', build_by_default: false,
      dependencies: [harness_dep, render_dep]),
    suite: 'gpu', timeout: 900)
endforeach
