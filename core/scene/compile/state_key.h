// How a Situation passes from a caller to its callees. For outline.c alone.
#pragma once

#include "core/scene/compile/state_graph.h"

Unrolling *unrolling_create(const Grammar *grammar);
void unrolling_destroy(Unrolling *unrolling); // accepts NULL

// Whether calls of the first rule can lead to the second and back.
bool unrolling_same_cycle(const Unrolling *unrolling, uint32_t rule, uint32_t other);

// How often a definition has run on a path, and the counters with another such number.
uint32_t situation_runs(const Outline *outline, const Situation *situation, uint32_t definition);
void situation_set_runs(Outline *outline, Situation *situation, uint32_t definition, uint32_t runs);

// Hands a situation on to a rule, and forgets what cannot matter there.
void situation_enter(Outline *outline, Situation *situation, uint32_t rule);
// False if all calls of the statement lead to the same situation.
bool situation_varies(const Outline *outline, const Situation *caller, uint32_t statement);
// Hands it on through a call. The rule becomes GRAMMAR_NONE if a size limit drops the call.
bool situation_call(Outline *outline, Situation *situation, CallSite site, Error *err);

// The state that has this situation, which is added if it is new.
uint32_t situation_state(Outline *outline, const Situation *situation);
