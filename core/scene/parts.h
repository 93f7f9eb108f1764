// What a Scene is made of. For this layer alone.
#pragma once

#include "core/scene/builtin.h"
#include "core/scene/compile/rows.h"
#include "core/scene/scene.h"

struct Scene {
    Grammar *grammar;
    Settings settings;
    Notes notes;
    SceneSummary summary;
    const Builtin *builtin; // NULL for a file
    bool undrawn;           // see SceneDesc
    TableBuilder builder;
    DeriveDesc derivation; // as the exact route ran it

    // Of the table route.
    Outline outline;
    RowMap rows;
    const Definition *crowded; // one that piles its objects up, or NULL
    double first_time;         // at which the calls were placed and grouped
    double from, to;           // the span of time in which the bounds hold
};

// Picks the route and fills in everything but the grammar.
bool scene_build(Scene *scene, uint64_t exact_budget, Error *err);
// The table route, within these limits. `census` says how the derivation ends.
bool scene_unroll(Scene *scene, CensusLimits limits, Census *census, Error *err);
// Says how many objects there are, if it is known.
void summary_count(SceneSummary *summary, const Tally *tally);
// Reports why a moving call has no frame at a time. Returns false.
bool scene_blame_motion(const Scene *scene, uint32_t call, double time, Error *err);
// The site of a call of a rule's body, or of a group below one.
CallSite scene_call_site(const Scene *scene, uint32_t call);
