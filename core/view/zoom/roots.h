// The scene as one camera sees it: roots in view space, where the engines start.
//
// A frame's rounding error is a share of its size, which is too much for a node that is far larger
// than its distance from the eye. The finder opens those few nodes itself, in as many digits as it
// takes, and hands out what lies under them as roots. The roots depend on the shot alone.
#pragma once

#include <stddef.h>

#include "core/scene/animated_table.h"
#include "core/view/shot.h"
#include "core/view/zoom/chain.h"

enum { MAX_ROOTS = 16384 }; // roots and opened nodes together

typedef struct RootFinder RootFinder;

// `frame` times 2^exponent takes the row's frame to view space, in the units of the camera's
// address. Its largest entry is near 1, so no zoom overflows it.
typedef struct {
    Affine frame;
    int exponent;
    uint32_t row, seed, id;
    Hsva color;
    uint32_t parent_id, call; // how it was made; call is UINT32_MAX for the top node
} Root;

typedef struct {
    const Root *roots;
    size_t root_count;
    const uint32_t *opened_ids; // the ancestors of the roots
    size_t opened_count;

    // From the view space of the shot before to this one's; exactly the identity for the same
    // camera. Unset after a `cut`: the first shot, or one too far from the last to relate.
    Affine motion;
    bool cut;

    // `to_world` times 2^world_exponent takes a vector in view space to the world. Its origin is 0.
    Affine to_world;
    int world_exponent;
} ViewRoots;

RootFinder *root_finder_create(const AnimatedTable *animated, Error *err); // which must outlive it
void root_finder_destroy(RootFinder *finder);                              // accepts NULL

// The frames of the addresses that it has met, for anchor.h.
Chains *root_finder_chains(RootFinder *finder);

// The table's bounds must hold at the pose's time.
// Fails for a wrong address or a camera with no direction. `view` lasts until the next call.
bool roots_find(RootFinder *finder, const Pose *pose, ViewRoots *view, Error *err);
