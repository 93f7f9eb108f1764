// What a call does to the colour, as a tint: the form that the rule table and the GPU can apply.
#pragma once

#include "core/scene/call/site.h"
#include "core/scene/table/tint.h"

// With `still`, leaves out all that a motion does to the colour. See tint_compose() for `exact`.
// Fails where an expression does.
bool site_tint(const Grammar *grammar, CallSite site, double time, bool still, Tint *tint,
               bool *exact, Error *err);
