// What a RootFinder is made of. For finder.c and anchor.c alone.
#pragma once

#include "core/base/heap.h"
#include "core/view/zoom/chain.h"
#include "core/view/zoom/roots.h"

#define STAGE_NONE UINT32_MAX

// A node whose frame has been worked out in many digits.
typedef struct {
    Precise frame;  // to the anchor
    Scaled rounded; // the same
    uint32_t basis; // the rule whose body makes its calls: itself, unless it is a group
    uint64_t stamp; // of the anchor, or of the moment if it moves, that it was made for
    bool moves;     // against the anchor
} Pinned;

// How a node of the latest placing was made.
typedef struct {
    uint32_t parent, body;
    uint32_t pinned; // STAGE_NONE if doubles were enough
    bool opened;
    bool moves;
} Kinship;

// The arrays are stb_ds arrays.
struct RootFinder {
    const Scene *scene;
    const Table *table;
    Chains chains;

    // The anchor, and the nodes that are pinned to it. A key is the parent's index and the call.
    Chain anchor; // owns its address, and has no sites
    double time;
    Precise from_world;
    Scaled to_world; // axes alone
    uint64_t anchor_stamp, moment_stamp;
    Pinned *pinned;
    struct {
        uint64_t key;
        uint32_t value;
    } * pinned_index;

    // The latest placing: every node that it met, and the roots among them.
    Root *nodes;
    Kinship *kin;
    HeapEntry *wanted;
    Root *roots;
    uint32_t *opened_ids;

    Pose last; // owns its address
    bool has_last;
};

// Fills `nodes` and `kin`, and leaves the shot before as it is.
bool stage_open(RootFinder *finder, const Camera *camera, double time, Error *err);

// The length of the diagonal of all that lies below a node, and how far that is from the eye, both
// in units of 2^exponent.
void stage_measure(const Table *table, const Root *node, double *size, double *distance);
