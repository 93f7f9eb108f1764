// From addresses and the table's calls back to the statements that they come from.
#pragma once

#include "core/scene/call/site.h"
#include "core/scene/scene.h"

// Where a line of calls has led, within the file that makes the last of them.
typedef struct {
    Affine frame; // is kept only if that file uses positions
    uint32_t level;
    const Grammar *grammar; // of that file; NULL at the start
} Trail;

#define TRAIL_START ((Trail){AFFINE_IDENTITY, 0, NULL})

// Gives the site its spot, and then moves the trail on to its callee.
void trail_follow(Trail *trail, SceneSite *site, double time);

// The node of the table that an address leads to.
typedef struct {
    uint32_t row; // NO_ROW for a primitive, for a call that draws nothing, and on the exact route
    uint32_t seed;
    Trail trail; // at time 0
} NodeRef;

// Gives a site for each index, with its spot at time 0. An index that names no call is an error
// that says what was allowed.
bool scene_locate(const Scene *scene, const uint32_t *indices, uint32_t length, SceneSite *sites,
                  NodeRef *end, Error *err);

// Where a body's call of a rule row is written, without its spot. `passed` is the sum of the
// ordinals of the groups and blocks that lead to the body. False for a call that no statement made.
bool scene_site(const Scene *scene, uint32_t body, uint32_t call, uint32_t passed,
                uint32_t callee_seed, SceneSite *site);
