#include "core/gpu/shadows/settled_shadows.h"

#include <glib.h>

#include "core/base/containers.h"

// Returns an stb_ds array.
static Receiver *read_receivers(VisBuffer *overview) {
    size_t size = visbuffer_pixels(overview) * sizeof(uint32_t);
    uint32_t *keys = g_malloc(size);
    buffer_read(&overview->buffers[VISBUFFER_DEPTH], 0, size, keys);
    Receiver *receivers =
        receivers_of_depths(&overview->viewport.lens, keys, overview->view.stride);
    g_free(keys);
    return receivers;
}

bool settled_shadows_plan(Pipeline *pipeline, const Surroundings *around, ShadowPlan *plan,
                          Error *err) {
    const Shot *shot = around->shot;
    AUTO_ARRAY Receiver *receivers = read_receivers(&pipeline->visbuffer);
    *plan = shadows_plan(&(ShadowNeeds){.shot = shot,
                                        .key = around->key,
                                        .key_casts = pipeline_has_key(pipeline, shot),
                                        .receivers = receivers,
                                        .margin = 4,
                                        .key_side = shadows_key_side(&shot->lens),
                                        .sky_side = shadows_sky_side(&shot->lens)});
    shadows_pack(plan);
    for (int i = 0; i < LIGHT_VIEWS; i++)
        beyond_find(around, i, &plan->views[i]);
    return buffer_reserve(&pipeline->buffers[PIPELINE_SHADOWS],
                          shadows_texels(plan) * SHADOW_TEXEL_SIZE, err);
}
