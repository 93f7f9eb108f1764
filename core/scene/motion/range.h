// The values that an operand takes when each node has its own `rand` or position.
#pragma once

#include "core/base/math/interval.h"
#include "core/grammar/grammar.h"

// Holds every value of an operand, or is INTERVAL_FAILED if it may have none. It also holds the
// other side of any jump that the GPU may take by rounding.
Interval operand_interval(const Grammar *grammar, const Operand *operand,
                          const Interval variables[VARIABLES]);

// The same, but it stays tight where a `rand` comes twice, as in rand / (rand + rand2).
Interval operand_range(const Grammar *grammar, const Operand *operand,
                       const Interval variables[VARIABLES]);
