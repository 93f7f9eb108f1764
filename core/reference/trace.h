// Walks the whole tree with a bundle of rays, front to back.
#pragma once

#include "core/reference/bundle.h"
#include "core/view/zoom/roots.h"

typedef struct TraceNode TraceNode;

// What all threads share.
typedef struct {
    const Table *table;
    const ViewRoots *view;
    Lens lens;
    bool opaque;      // stop at the first surface whose alpha is above 0
    TraceNode *roots; // nearest first
} Tracer;

// Call with the first four fields set; what they point to must outlive the tracer.
void tracer_init(Tracer *tracer);
void tracer_finish(Tracer *tracer);

// What one thread keeps from bundle to bundle. Start zeroed.
typedef struct {
    Bundle bundle;
    TraceNode *stack;
} Walk;

void walk_finish(Walk *walk);

// Finds the hits of the walk's bundle. False if it had to give up, as it does on a rule that calls
// itself for ever and never shrinks to a point.
bool trace_bundle(const Tracer *tracer, Walk *walk);
