// What a call site takes from its caller, and what can be told from the site alone.
#pragma once

#include "core/base/math/interval.h"
#include "core/grammar/parameters/instances.h"

// A call of the scene, or of one that it imports.
typedef struct {
    const Grammar *grammar;
    CallSite site;
    uint32_t definition; // that makes it
} SceneSite;

// The call whose body makes a call.
typedef struct {
    uint32_t seed;
    Spot spot;
} Caller;

enum { MOST_LEVEL = 4096 }; // as the longest address; deeper calls count as this deep

// Of a call with this matrix to the world.
static inline Spot spot_of(const Affine *frame, uint64_t level) {
    return (Spot){affine_point(frame, BOX_UNIT_CENTER), lesser((double)level, MOST_LEVEL)};
}

// What call `n` of a statement adds to its caller's seed; see Seeding.
uint32_t site_seed_step(const Grammar *grammar, uint32_t statement, uint64_t n);
CallSite site_in_body(const Grammar *grammar, uint32_t statement, uint64_t n, Caller caller);
CallSite site_of_ordinal(const Grammar *grammar, uint32_t definition, uint64_t ordinal,
                         Caller caller);
// The same call with this seed and some position nearby or far off, to see what may change.
CallSite site_trial(CallSite site, uint32_t seed);
Vec3 seed_point(uint32_t seed); // in the unit cube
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

// The variables of the expressions in a call. See also lineage_rand() in shaders/lib/lineage.glsl.
ExprInput site_input(CallSite site, double time);

// A loop's last `color` alone: all of its change of colour that does not move with time.
ColorChange loop_set_color(const Grammar *grammar, const Loop *loop);
uint32_t loop_alpha_uses(const Grammar *grammar, const Loop *loop); // USES_ flags
bool loop_sets_color(const Grammar *grammar, const Loop *loop);
// The last loop of a statement that sets the colour, or 0. None before it has any effect on colour.
uint32_t statement_last_color_set(const Grammar *grammar, const Statement *call);
// The USES_ flags of the changes of colour that do have an effect.
uint32_t statement_color_uses(const Grammar *grammar, const Statement *call);
