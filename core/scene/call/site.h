// The grammar's statements, call by call, as the rule table needs them.
#pragma once

#include "core/grammar/grammar.h"
#include "core/scene/table/tint.h"

// Call `n` of a statement. seed_input() of the seed gives its `rand`.
typedef struct {
    uint32_t statement, seed;
    uint64_t n;
} CallSite;

// `seed` is that of the body; see BodySource.
CallSite site_in_body(const Grammar *grammar, uint32_t statement, uint64_t n, uint32_t seed);
CallSite site_of_ordinal(const Grammar *grammar, uint32_t definition, uint64_t ordinal,
                         uint32_t seed);

// These fail where an expression does.
bool site_frame(const Grammar *grammar, CallSite site, double time, Affine *frame, Error *err);
// With `still`, leaves out all that a motion does to the colour. See tint_compose() for `exact`.
bool site_tint(const Grammar *grammar, CallSite site, double time, bool still, Tint *tint,
               bool *exact, Error *err);

// The last loop of a statement that sets the colour outright, or 0: none before it has any effect.
uint32_t statement_first_painting_loop(const Grammar *grammar, const Call *call);
bool loop_sets_color(const Grammar *grammar, const Loop *loop);
// Its `color` is out of range, as after `color red b 2`, and is inherited. A tint clamps it at
// once.
bool statement_passes_excess_color(const Grammar *grammar, const Call *call);
