// A rule that never ends and does not shrink has no bounds, so the plan gives it an `md`: a cap.
// This tells whether that changes the scene.
#pragma once

#include "core/scene/compile/state_graph.h"

typedef enum {
    CAP_IDLE,   // chance ends the rule sooner
    CAP_UNSEEN, // it ends only calls that are too small for any picture
    CAP_SHOWS,
} CapEffect;

CapEffect cap_effect(const StateGraph *graph, DepthCap cap);
CapEffect horizon_effect(const StateGraph *graph); // likewise; see StateOptions
// One with no `md` that has led to ever new instances as far as the horizon, or GRAMMAR_NONE.
uint32_t horizon_definition(const StateGraph *graph);
