// A scene's table on the GPU.
#pragma once

#include "core/gl/passes.h"
#include "core/visibility/table/varied_code.h"

enum {
    GPU_CALLS,
    GPU_CALL_BOXES,
    GPU_BODY_TRAITS,
    GPU_TIERS,
    GPU_BODIES,
    GPU_COLORS,
    GPU_TINTS,
    GPU_POOL,
    GPU_MATERIALS,
    GPU_DIAGONALS,
    GPU_MOTIONS,
    GPU_STEPS,
    GPU_FIXED_MATRICES,
    GPU_VARIED,
    GPU_TERMS,
    GPU_TABLE_BUFFERS
};

typedef struct {
    Passes *passes;
    const Table *table;
    Buffer buffers[GPU_TABLE_BUFFERS];
    Scope scope;
    uint32_t *row_flags; // see record_row_flags()
    VariedCode varied;
    uint32_t animated_count; // the motions that do not vary
    uint32_t revision;
    double time;
    bool aligned; // every call keeps its caller's axes
    bool has_primitives, has_lines, has_tiers;
    bool translucent; // some primitive may have an alpha below 1, or be glass
    bool wrong_transform;
} GpuTable;

// It must not move afterwards. `passes` and `table` must outlive it. It sets the macros that
// specialise the passes for this table. With `wrong_transform`, children are misplaced on purpose.
bool gpu_table_init(GpuTable *gpu, Passes *passes, const Table *table, bool wrong_transform,
                    Error *err);
// Sets how many of a leaf's children are held at a time. A `wide` GPU has few registers for each
// invocation, while a software driver gains from every pixel loop that it is spared.
void gpu_table_size_batches(const GpuTable *gpu, bool wide);
void gpu_table_finish(GpuTable *gpu); // accepts a zeroed or half-built table

// Sends all that depends on the rows' bounds. gpu_motion_upload() must follow this, and the init.
bool gpu_table_send_calls(GpuTable *gpu, Error *err);
