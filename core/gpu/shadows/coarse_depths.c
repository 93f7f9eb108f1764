#include "core/gpu/shadows/coarse_depths.h"

#include <glib.h>

enum { TEXELS = 900, MOST_TEXELS = 2 * TEXELS };

static Lens coarse_lens(Lens lens) {
    double aspect = (double)lens.width / lens.height;
    lens.height = CLAMP((int)sqrt(TEXELS / aspect), 1, MIN(lens.height, TEXELS));
    lens.width = CLAMP((int)lround(aspect * lens.height), 1, MOST_TEXELS / lens.height);
    return lens;
}

bool coarse_depths_exchange(CoarseDepths *depths, Pipeline *pipeline, const Affine *camera_move,
                            bool wait, Receiver **receivers, Error *err) {
    uint32_t keys[MOST_TEXELS];
    Lens *lens = &depths->lens;
    depths->buffer.name = "coarse_depths";
    if (!buffer_reserve(&depths->buffer, sizeof keys, err))
        return false;
    if (!wait && lens->width && buffer_collect(&depths->buffer, sizeof keys, keys)) {
        *receivers = receivers_of_depths(lens, keys, lens->width);
        receivers_move(*receivers, camera_move);
    }
    *lens = coarse_lens(pipeline->visbuffer.viewport.lens);
    passes_run(&(Scope){pipeline->scope.passes, &depths->buffer, 1, &pipeline->scope},
               &SHADING_PASSES[PASS_GATHER_DEPTHS], (uint32_t)(lens->width * lens->height),
               (uvec4){.x = (uint32_t)lens->width, .y = (uint32_t)lens->height});
    if (wait) {
        buffer_read(&depths->buffer, 0, sizeof keys, keys);
        *receivers = receivers_of_depths(lens, keys, lens->width);
    } else {
        buffer_stage(&depths->buffer, 0, sizeof keys);
    }
    return true;
}
