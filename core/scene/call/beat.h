// Choices that calls share, on the table route.
//
// Below a `set seed initial`, Structure Synth gives all calls that are equally many generations
// from it the same random numbers, and `set syncrandom true` does that from the top. A call's beat
// is that number of generations, or 0 where it chooses by its own seed. `rand` knows nothing of
// beats.
#pragma once

#include "core/scene/call/site.h"

// Beats then start again, so that an endless rule has only so many states.
enum { BEAT_PERIOD = 1024 };

// Whether a `set seed initial` comes before a statement in its body.
bool statement_follows_seed_initial(const Grammar *grammar, uint32_t definition,
                                    uint32_t statement);

// The beat of the calls that a statement makes.
uint32_t beat_of_callee(const Grammar *grammar, uint32_t beat, uint32_t definition,
                        uint32_t statement);
// The definition that a rule runs, for a call that has already retired so often.
uint32_t beat_choose(const Grammar *grammar, uint32_t beat, const Rule *rule, uint32_t retirements);
// The entry of the pool for a call's `color random`. `beat` is the caller's, and may be 0.
uint32_t beat_pool_index(const Grammar *grammar, uint32_t beat, uint32_t definition, CallSite site);
