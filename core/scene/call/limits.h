// What counts as an object, and when a derivation ends.
#pragma once

#include "core/scene/call/call.h"

enum { DEFAULT_BUDGET = 2000000 }; // the most objects that are expanded one by one

typedef struct {
    uint64_t generations, objects; // `maxdepth` and `maxobjects`; each may be UNLIMITED
    double budget;                 // of objects, and of the calls of one generation
} Limits;

typedef enum {
    END_FINISHED,        // no call was left
    END_MAX_GENERATIONS, // `maxdepth`
    END_MAX_OBJECTS,     // `maxobjects`, reached by the objects or by the calls that waited
    END_OVER_BUDGET,     // the objects are only a part
} Ending;

// How far a derivation has come. Where it is counted and not run, these are expected values.
typedef struct {
    Ending end;
    uint64_t generations; // that ran in full
    double objects;
    double counted;            // toward `maxobjects`, which also counts some that draw nothing
    bool too_small, too_large; // which size limits dropped a call
} Derivation;

static inline bool primitive_is_drawn(Primitive primitive, bool has_previous) {
    return PRIMITIVES[primitive].drawn && (primitive != PRIMITIVE_MESH || has_previous);
}

static inline bool limit_is_reached(double count, uint64_t limit) {
    return limit != UNLIMITED && count >= (double)limit;
}

// Counts so many calls of a rule, which need not be a primitive.
// An imported scene counts as one toward `maxobjects`.
void derivation_count(Derivation *derivation, const Grammar *grammar, const Rule *rule,
                      bool has_previous, double calls);
void derivation_note_fate(Derivation *derivation, CallFate fate);
// Between generations: whether the derivation ends with so many calls waiting. It then sets `end`.
bool derivation_ends(Derivation *derivation, Limits limits, double waiting);
// Whether it was cut by a limit that the file did not set.
bool derivation_hit_default(const Derivation *derivation, const Settings *settings);
