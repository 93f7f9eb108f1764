// How far the tree below a row reaches in all but a negligible share of its nodes.
//
// A rule that calls itself at `s (rand)` could keep its size for ever, so the bounds that always
// hold are many times too large, or infinite. Its nodes would be opened long after they had become
// points.
#pragma once

#include "core/base/graph.h"
#include "core/scene/bounds/support.h"

typedef struct {
    const Support *support;
    double *stretches; // a high mean of each call's; NULL if no call's size is random
    double *reaches[EXTENTS];
} Likely;

// The support's sweeps and stretches must be filled in, for this span of time.
Likely likely_start(const Support *support, Interval time);
void likely_finish(Likely *likely);

// For the rows of one component, after those that they call. EXTENT_POINTS needs the rows' bounds.
void likely_measure(Likely *likely, Extent extent, const uint32_t *rows,
                    const Component *component);

// About the middle of the unit cube. It may be infinite.
double likely_radius(const Likely *likely, Extent extent, uint32_t row);
