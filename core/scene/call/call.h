// What a call does. Expanding a scene, finding its states and exporting it all go through these
// functions, and differ only in what they do with the result.
#pragma once

#include "core/scene/call/site.h"

typedef struct {
    Affine matrix; // to the world; it may be singular
    Color color;
    bool painted; // a `color` came on the way, so that of the top level does not show
} Placement;

// What a call hands down to the rule that it names.
typedef struct {
    uint32_t rule, seed;
    Placement here;
    // Before the latest call with braces. A `mesh` is four walls from the z = 0 unit square of
    // `previous` to that of `here`.
    Placement previous;
    bool has_previous;
} CallState;

CallState call_start(const Grammar *grammar); // the state of the top level

static inline bool settings_limit_size(const Settings *settings) {
    return settings->min_size.value != 0 || settings->max_size.value != 0;
}

enum { ALL_LOOPS = GRAMMAR_MAX_LOOPS };

typedef struct LoopCache LoopCache;

typedef struct {
    const Grammar *grammar;
    const Settings *settings; // for the size limits
    double time;
    // As the rule table stores a call: a flat matrix gets a little thickness, and a colour that
    // has one of the USES_ flags `moving` is left to the call's motion.
    bool for_table;
    uint32_t moving;
    LoopCache *cache; // from loop_cache_create()
    uint64_t work;    // goes up with the time spent, roughly in calls
} CallContext;

// Successive calls of a loop differ by one repetition, so each loop's latest result is kept. The
// caller ends it with g_free().
LoopCache *loop_cache_create(const Grammar *grammar);

typedef enum {
    CALL_RUNS,
    CALL_TOO_SMALL, // dropped by `minsize`
    CALL_TOO_LARGE, // dropped by `maxsize`
    CALL_OVERFLOWS, // dropped because its matrix is not finite
    CALL_FAILS,     // an expression failed, and the error says where
} CallFate;

// Turns the caller's state into the callee's, whose rule is the written one: see site_callee().
// `random` is the colour for a `color random`.
CallFate call_apply(CallContext *context, CallSite site, Color random, CallState *state,
                    Error *err);
// Only the matrix of the call's first `loops`, which may be ALL_LOOPS. Fails where an expression
// does.
bool site_matrix(const Grammar *grammar, CallSite site, uint32_t loops, double time, Affine *matrix,
                 Error *err);

// How often a definition with an `md` has run on the way down to a call. Its instances count
// together.
typedef struct {
    uint32_t definition, runs;
} DepthCounter;

// Counts a run of a definition that may run `limit` times, or without end if that is 0. False if
// it retires instead, and its successor is called in its place. `*counters` is an stb_ds array by
// ascending definition, and leaves out those that have not run.
bool call_count_depth(const Grammar *grammar, uint32_t definition, uint32_t limit,
                      DepthCounter **counters);

static inline uint32_t definition_depth_limit(const Definition *definition) {
    return definition->max_depth == DEPTH_UNLIMITED ? 0 : definition->max_depth;
}

// A primitive that a derivation draws.
typedef struct {
    const Rule *rule;
    Placement here, previous; // see CallState
    const Affine *piece; // the matrix of the imported scene that it is in, which `here` includes
} SceneObject;

// Pointers in `object` last until it returns. If it returns false, it has filled the error.
typedef bool ObjectVisitor(void *context, const SceneObject *object, Error *err);
