// A table's impostors on the GPU, as shaders/impostor_layout.h lays them out.
#pragma once

#include "core/gl/passes.h"
#include "core/impostor/bake.h"

enum { GPU_IMPOSTORS, GPU_CALLEE_IMPOSTORS, GPU_IMPOSTOR_BUFFERS };

typedef struct {
    Impostors sets[POINT_STYLES];
    Buffer buffers[GPU_IMPOSTOR_BUFFERS];
    Scope scope;
    const Impostors *sent;
    uint32_t sent_edition;
    int point_colors;  // of those that were sent
    float least_cover; // likewise
} GpuImpostors;

// It must not move afterwards, and `outer` must outlive it.
void gpu_impostors_init(GpuImpostors *gpu, const Scope *outer);
void gpu_impostors_finish(GpuImpostors *gpu); // accepts a zeroed one

// For the passes that follow. The table's bounds must hold at `time`.
bool gpu_impostors_send(GpuImpostors *gpu, const AnimatedTable *animated, double time,
                        PointStyle style, Error *err);

// Whether the table has any row that can be a point.
static inline bool gpu_impostors_any(const GpuImpostors *gpu) {
    return gpu->sent->lineup.impostor_count > 0;
}
