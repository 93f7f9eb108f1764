// All the values that an expression takes while its variables range over intervals.
#pragma once

#include "core/base/math/interval.h"
#include "core/grammar/expression/expr.h"

// Each holds every result that doubles give, and is INTERVAL_FAILED if one may be a failure. An
// infinite end stands for a number of any size.
Interval expr_bound_apply(ExprOp op, Interval x, Interval y); // y is 0 if it takes one value
Interval expr_bound(const ExprStep *steps, uint32_t count, const Interval *variables);
