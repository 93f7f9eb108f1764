// The calls of a table that change with time, evaluated on the GPU.
#pragma once

#include "core/visibility/table/gpu_table.h"

// Sends the programs, for the rows' present bounds, and specialises the pass for them.
bool gpu_motion_upload(GpuTable *gpu, Error *err);

// Rewrites the matrices and tints of those calls.
void gpu_motion_run(const GpuTable *gpu, double time);
