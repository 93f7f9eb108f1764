// All the values that an expression takes while its variables range over intervals.
#pragma once

#include "core/base/math/interval.h"
#include "core/grammar/expression/expr.h"

// Each holds every result that doubles give, and is INTERVAL_FAILED if one may be a failure. An
// infinite end stands for a number of any size.
Interval interval_apply(ExprOp op, Interval x, Interval y, Interval z); // those not taken are 0
// With `in_floats` it also holds the other side of any jump that the GPU may take by rounding, and
// fails where the GPU's floats cannot be trusted.
Interval interval_evaluate(const ExprStep *steps, uint32_t count, const Interval *variables,
                           bool in_floats);
