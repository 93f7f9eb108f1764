// The compiler: from a grammar to the table that the engines draw.
//
//     grammar -> plan -> objects ---------------------------------> hierarchy    (exact route)
//                     -> state graph -> rule table -> bounds ----> hierarchy    (table route)
#pragma once

#include "core/scene/bounds/bounds.h"
#include "core/scene/compile/census/caps.h"
#include "core/scene/compile/plan.h"
#include "core/scene/compile/rule_table.h"

typedef struct Compiled {
    const Grammar *grammar;
    const struct Compiled **pieces; // an stb_ds array, with one for each of its imports
    Plan plan;
    Derivation derivation; // how the derivation ends
    Settings settings;     // with the sets that rules reached
    Notes notes;           // the grammar's, and then the compiler's
    Subtree count;         // of the whole scene
    TableBuilder built;
    Box box;              // around all that is drawn; empty if nothing is
    Interval bounds_hold; // the span of time in which the rows' bounds hold

    // Why a scene that can be counted cannot be drawn as its file says. Its kind is ERROR_NONE if
    // it can.
    Error undrawable;

    // Of the table route.
    StateGraph graph;
    RowMap rows;
    bool mixed;           // the top level has so many calls that they hang in a hierarchy
    bool counted_in_full; // every call was made, so `count` is exact
    CapEffect cap_effect; // the greatest of the plan's caps
} Compiled;

typedef struct {
    uint64_t budget;         // as in ExpandDesc
    bool count_only;         // the exact route measures its objects but keeps none
    bool as_piece;           // the table is for another scene, which may start it in any colour
    const Compiled **pieces; // an stb_ds array, with one for each of the grammar's imports
} CompileDesc;

// The grammar and the pieces must outlive the result. The grammar's settings may gain a `set` from
// a rule.
bool compile(Grammar *grammar, const CompileDesc *desc, Compiled *compiled, Error *err);
void compiled_finish(Compiled *compiled); // accepts a zeroed one

// Where a call of the rule table is written.
SceneSite compiled_call_site(const Compiled *compiled, uint32_t call);
// Reports why a call that moves has no matrix at a time. Returns false.
bool compiled_blame_motion(const Compiled *compiled, uint32_t call, double time, Error *err);
