#include "core/gpu/flight/motion.h"

#include "core/visibility/table/gpu_varied.h"

void scene_motion_init(SceneMotion *motion, const Scope *store) {
    *motion = (SceneMotion){
        .buffers =
            {
                [MOTION_EARLIER_CALLS] = {.name = "earlier_calls", .format = GL_RGBA32UI},
                [MOTION_DISPLACEMENTS] = {.name = "displacements", .format = GL_RGBA32UI},
            },
        .scope = {store->passes, motion->buffers, MOTION_BUFFERS, store},
        .time = NAN,
    };
}

// New bounds change the frames of calls that have not moved.
bool scene_motion_is_known(const SceneMotion *motion, const GpuTable *table, const LiveTree *live) {
    return live->followed && !isnan(motion->time) && motion->time != table->time &&
           motion->revision == table->revision;
}

bool scene_motion_find(SceneMotion *motion, Pipeline *pipeline, Error *err) {
    size_t size = visbuffer_pixels(&pipeline->visbuffer) * sizeof(vec4);
    if (!buffer_reserve(&motion->buffers[MOTION_DISPLACEMENTS], size, err))
        return false;
    lists_run(&pipeline->lists, &motion->scope, &SHADING_PASSES[PASS_FIND_MOTION], LIST_SHADED,
              (uvec4){0});
    return true;
}

bool scene_motion_keep(SceneMotion *motion, const GpuTable *table, Error *err) {
    const Buffer *calls = &table->buffers[GPU_CALLS];
    if (!buffer_reserve(&motion->buffers[MOTION_EARLIER_CALLS], calls->size, err))
        return false;
    buffer_copy(&motion->buffers[MOTION_EARLIER_CALLS], 0, calls, 0, calls->size);
    gpu_varied_keep(&table->varied, &table->buffers[GPU_TERMS]);
    motion->time = table->time;
    motion->revision = table->revision;
    return true;
}
