// Follows rays through a stage.
#pragma once

#include "core/path/ray/walk.h"

// The more rays, the quicker each is. No ray's result depends on the others.
typedef void TraceFunction(Tracer *tracer, PathRay *const *rays, size_t count, Finding finding);

// One function, compiled for each kind of processor. They give the same bits.
TraceFunction trace_portable, trace_avx2, trace_avx512;

// The quickest that this processor has, or what THICKET_VECTORS names. NULL if it lacks that.
TraceFunction *trace_choose(Error *err);
