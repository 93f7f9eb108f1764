// The scene as one camera sees it: the nodes where the engines start, in view space. They are the
// leaves of the node tree, and depend on the pose alone.
#pragma once

#include <stddef.h>

#include "core/scene/animated_table.h"
#include "core/view/zoom/node_tree.h"

typedef struct {
    const Root *roots;
    size_t root_count;
    const uint32_t *opened_ids; // the ancestors of the roots
    size_t opened_count;

    // From the view space of the pose before to this one's; exactly the identity for the same
    // camera. Unset after a `cut`: the first pose, or one too far from the last to relate.
    Affine camera_move;
    bool cut;
    // The same, but as the camera's address sees it: without the motion of the call there.
    Affine own_move;
    // Where each root was at the time of the pose before, in this view space. NULL if that is where
    // it is now, and after a cut.
    const Scaled *earlier;
    // If the scene has moved: the nodes of the pose before that now lie below a root, parents
    // first, where they were then. They join what an engine has kept below them to the new roots.
    const Root *closed;
    size_t closed_count;

    // `to_world` times 2^world_exponent takes a vector in view space to the world. Its origin is 0.
    Affine to_world;
    int world_exponent;
    Vec3 eye; // in the world
} ViewRoots;

typedef struct {
    NodeTree tree;
    Root *roots, *closed, *last_nodes; // these five are stb_ds arrays
    uint32_t *opened_ids;
    Scaled *earlier;
    struct {
        uint32_t key; // an id
        Scaled value;
    } * moving; // an stb_ds map of the last pose's nodes that move
    Pose last;  // owns its address
    bool has_last;
} RootFinder;

void root_finder_init(RootFinder *finder, const AnimatedTable *animated); // which must outlive it
void root_finder_finish(RootFinder *finder);

// The table's bounds must hold at the pose's time.
// Fails for a wrong address or a camera with no direction. `view` lasts until the next call.
bool roots_find(RootFinder *finder, const Pose *pose, ViewRoots *view, Error *err);
