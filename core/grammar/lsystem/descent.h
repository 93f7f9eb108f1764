// Derives an L-system depth first, so that its word is never held. It must not need the word: see
// lsystem_needs_word().
#pragma once

#include "core/grammar/lsystem/machine.h"

enum { DESCENT_VARIANTS = 64 };

// What is next to happen to a module.
typedef struct {
    uint32_t step;    // how many are done, but for the rest of this one's stages
    uint32_t stage;   // a StageKind
    uint32_t depth;   // within the stage
    uint32_t variant; // which of its kind it is, where choices are made by variants; else 0
} Age;

// A module that is on the descent's stack.
typedef struct {
    uint32_t index;
    Age age;
} Bud;

typedef struct Descent Descent;

// Each returns false to end the descent, and has then filled the machine's error.
typedef struct Visitor {
    bool (*take)(struct Visitor *visitor, Descent *descent, uint32_t index); // a final module
    // May be NULL. Takes over a module that may change, and can leave it to descent_open().
    bool (*enter)(struct Visitor *visitor, Descent *descent, Bud bud);
    // May be NULL. Takes over a module that has come to the last step, before it is interpreted.
    bool (*ripen)(struct Visitor *visitor, Descent *descent, Bud bud);
    uint32_t steps;  // the last step
    bool interprets; // the homomorphism is applied
} Visitor;

struct Descent {
    Machine *machine;
    Word stack;        // the successors on the way to the module at hand
    double *snapshots; // of a timed L-system: its variables in each step, and after the last
    // Chance follows from a module's symbol, age and variant, and not from the order of work.
    bool by_variants;
    bool cutting; // the rest of the branch is dropped
    int nesting;
    Visitor *passer; // visits what is cut, so that it makes its choices too; may be NULL
};

// The machine has just started. Call descent_finish() even after a failure.
bool descent_start(Descent *descent, Machine *machine, bool by_variants);
void descent_finish(Descent *descent);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Descent, descent_finish)

bool descent_run(Descent *descent, Visitor *visitor); // from the axiom
bool descent_visit(Descent *descent, Visitor *visitor, Bud bud);
bool descent_open(Descent *descent, Visitor *visitor, Bud bud); // the same, without `enter`
// Visits what a module looks like as it is.
bool descent_interpret(Descent *descent, Visitor *visitor, Bud bud);
// Visits it in another way, from which no cut reaches what follows it.
bool descent_visit_aside(Descent *descent, Visitor *visitor, Bud bud);
