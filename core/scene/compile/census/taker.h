// What the two orders of a census share. For this folder alone.
#pragma once

#include "core/scene/compile/census/inner_sets.h"
#include "core/scene/compile/census/real_call.h"
#include "core/scene/compile/count.h"

// Work is counted in calls. The default limits never need more than the most.
enum {
    CENSUS_FIRST_WORK = 4096,
    CENSUS_MOST_WORK = (DEFAULT_MAX_GENERATIONS + 2) * DEFAULT_MAX_OBJECTS,
    CENSUS_MATRIX_WORK = 8,
};

typedef struct {
    StateGraph *graph;
    InnerSets sets;
    Derivation derivation;
    bool rough;    // the graph keeps calls that a limit on size drops
    bool sized;    // calls carry their matrices
    bool complete; // as in Census
    uint64_t work, next_look;
    Error *err;
} Taker;

Limits taker_limits(const Taker *taker);
// Whether it is time to ask the expected counts again. It is at ever longer intervals.
bool taker_should_look(Taker *taker);

// What the expected counts say of the rest of a derivation.
typedef struct {
    Derivation derivation;
    const SetStatement *set_ahead; // that could change it
    bool sure;
} Outlook;

// From a derivation that has these calls waiting. It expands the states that it needs.
Obstacle taker_look(Taker *taker, const Generation *waiting, Derivation from, Outlook *outlook);

// Counts a call, and runs the sets of its body. `*body` is NULL if it makes no calls. `matrix` is
// read only if the taker is `sized`.
Obstacle taker_run(Taker *taker, RealCall call, const Affine *matrix, const Alternative **body);

// Refuses a scene whose calls are too many to make.
Obstacle taker_give_up(const Taker *taker, const Outlook *outlook);
