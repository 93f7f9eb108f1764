// How far chance can take a derivation from its expected counts.
#pragma once

#include "core/scene/compile/count.h"

// Whether chance could make `maxobjects` end the derivation in another generation than it does in
// the log, which began with the calls of `waiting`. `reached` says that it ended the log.
bool ending_is_in_doubt(const StateGraph *graph, const Generation *waiting, const CountLog *log,
                        uint64_t max_objects, bool reached);
