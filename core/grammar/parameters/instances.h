// Rules with parameters. A written rule and a value for each of its parameters make an *instance*:
// a plain rule, added to the grammar when a derivation first calls it. So only what is reached is
// worked out, whatever ends a recursion, and equal calls are one rule.
//
// Statements and successors always name written rules, and these functions give the instance. Each
// of them may move the grammar's arrays, unless it has been asked the same before. None fails: it
// gives an empty result, and instances_check() reports the first failure.
#pragma once

#include "core/grammar/grammar.h"

// For the parser, at its end. Binds the rules without parameters, where they need it.
bool instances_start(Grammar *grammar, Error *err);
// Takes all instances out of the grammar, with any failure.
void instances_forget(const Grammar *grammar);

// The rule that call `n` of a statement runs, or GRAMMAR_NONE. `draws` has that call's `rand`
// and spot.
uint32_t instance_of_call(const Grammar *grammar, uint32_t statement, uint64_t n,
                          const ExprInput *draws);
// These two take a definition.
uint32_t instance_of_successor(const Grammar *grammar, uint32_t index); // or GRAMMAR_NONE
void instance_open(const Grammar *grammar, uint32_t index); // before any use of its statements

typedef enum {
    INSTANCES_SOUND,
    INSTANCES_FULL, // past their limits, which another route may keep within
    INSTANCES_FAILED,
} InstancesState;

// Fills the error unless they are sound. `err` may be NULL.
InstancesState instances_check(const Grammar *grammar, Error *err);

// The first so many of each are not those of instances.
uint32_t grammar_written_definitions(const Grammar *grammar);
uint32_t grammar_written_loops(const Grammar *grammar);
