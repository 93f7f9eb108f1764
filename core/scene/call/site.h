// A call site: one of the calls that a statement makes, such as the third of `8 * { x 1 } box`.
#pragma once

#include "core/base/math/interval.h"
#include "core/grammar/parameters/instances.h"

typedef struct {
    uint32_t statement; // into the grammar's `calls`
    uint32_t seed;      // which gives the call's `rand`
    uint64_t n;         // from 0 up to the statement's product
} CallSite;

// `seed` is that of the body that makes the call.
CallSite site_in_body(const Grammar *grammar, uint32_t statement, uint64_t n, uint32_t seed);
CallSite site_of_ordinal(const Grammar *grammar, uint32_t definition, uint64_t ordinal,
                         uint32_t seed);
// Its index among the calls of its body, as an address has it.
uint64_t site_ordinal(const Grammar *grammar, CallSite site);
// The rule that it runs, or GRAMMAR_NONE; see instance_of_call().
uint32_t site_callee(const Grammar *grammar, CallSite site);
// How many times it repeats a `color random`.
uint64_t site_color_draws(const Grammar *grammar, CallSite site);

static inline bool statement_draws_color(const Grammar *grammar, uint32_t statement) {
    return site_color_draws(grammar, (CallSite){.statement = statement}) > 0;
}

// `rand` is never 0, so that log(rand) has a value, and a bound, in every call.
#define RAND_VALUES ((Interval){0x1p-24, 1 - 0x1p-24})

// The variables of the expressions in the call that has this seed. See also lineage_rand() in
// shaders/lib/lineage.glsl.
ExprInput seed_input(uint32_t seed, double time);

// A loop's last `color` alone: all of its change of colour that does not move with time.
ColorChange loop_set_color(const Grammar *grammar, const Loop *loop);
uint32_t loop_alpha_uses(const Grammar *grammar, const Loop *loop); // USES_ flags
bool loop_sets_color(const Grammar *grammar, const Loop *loop);
// The last loop of a statement that sets the colour, or 0. None before it has any effect on colour.
uint32_t statement_last_color_set(const Grammar *grammar, const Statement *call);
// The USES_ flags of the changes of colour that do have an effect.
uint32_t statement_color_uses(const Grammar *grammar, const Statement *call);
