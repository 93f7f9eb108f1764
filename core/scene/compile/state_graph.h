// A derivation with equal subtrees merged. A state is a rule together with all that its subtree
// depends on: depth counters, and size, shape, seed or transparency where those matter.
#pragma once

#include "core/base/graph.h"
#include "core/scene/call/site.h"

#define NO_STATE UINT32_MAX // also the target of a call that a size limit drops

// Compared as bytes, so it has no padding.
typedef struct {
    uint32_t rule;
    uint32_t counters; // the head of a list in `counters`; 0 for none
    uint32_t shape;    // into `shapes`; 0 is the identity
    uint32_t seed;     // where `seeded`
    CallSite trail;    // where `trailed`: the latest transformed call, from which a mesh starts
    uint16_t seeded, trailed;
    uint32_t clear; // its alpha is 0
} Situation;

// Consecutive calls of one statement that lead to the same state.
typedef struct {
    uint32_t statement; // GRAMMAR_NONE for the primitive that a rule retires to
    uint32_t target;
    uint64_t first, count;
} Run;

typedef struct {
    uint32_t definition; // GRAMMAR_NONE if the rule retires to a primitive, which is the one run
    uint32_t seed;       // see BodySource
    uint32_t threshold;  // see TableBody
    uint32_t first_run, run_count;
    uint32_t limit; // the state that `md unlimited >` names, or NO_STATE
    double chance;
} Branch;

typedef struct {
    Situation situation;
    uint32_t first_branch, branch_count; // none for a primitive, or until it is expanded
} State;

typedef struct {
    const Grammar *grammar;
    double time;          // at which moving calls are sized
    uint32_t most_states; // past which expansion stops, with `overflowed` set
    bool coarse;          // follows sizes roughly and shapes not at all, for far fewer states
    const uint32_t *caps; // for each definition, an `md` in place of none or `unlimited`, or 0
} OutlineDesc;

typedef struct Unrolling Unrolling;

// The arrays are stb_ds arrays, and move as states are expanded.
typedef struct {
    OutlineDesc desc;
    State *states;
    Branch *branches;
    Run *runs;
    Affine *shapes; // from a state's frame to the world, without the origin
    uint32_t start;
    bool overflowed;
    bool random;               // some state has a choice
    bool too_small, too_large; // which size limits dropped a call
    uint32_t misshapen;        // a statement whose unevenness is not followed, or GRAMMAR_NONE
    Unrolling *unrolling;
} Outline;

void outline_init(Outline *outline, const OutlineDesc *desc);
void outline_finish(Outline *outline); // accepts a zeroed outline

// These fail where an expression does. The first does nothing to a state that has branches.
bool outline_expand(Outline *outline, uint32_t state, Error *err);
bool outline_expand_all(Outline *outline, Error *err);

// Of the states, by their calls and limits.
Components outline_components(const Outline *outline);

static inline const Rule *outline_rule(const Outline *outline, uint32_t state) {
    return &outline->desc.grammar->rules[outline->states[state].situation.rule];
}
