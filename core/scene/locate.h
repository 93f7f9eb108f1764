// From addresses and the table's calls back to the statements that they come from.
#pragma once

#include "core/scene/call/site.h"
#include "core/scene/scene.h"

// The node of the table that an address leads to.
typedef struct {
    uint32_t row; // NO_ROW for a primitive, for a call that draws nothing, and on the exact route
    uint32_t seed;
} NodeRef;

// Gives a site for each index. An index that names no call is an error that says what was allowed.
bool scene_locate(const Scene *scene, const uint32_t *indices, uint32_t length, CallSite *sites,
                  NodeRef *end, Error *err);

// Where a body's call of a rule row is written. False for a call that no statement made.
bool scene_site(const Scene *scene, uint32_t body, uint32_t call, uint32_t caller_seed,
                CallSite *site);
