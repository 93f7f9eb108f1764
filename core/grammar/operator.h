// The operators between braces, and what each does to a matrix.
#pragma once

#include "core/base/math/affine.h"
#include "core/grammar/color.h"

enum { OPERATOR_MAX_OPERANDS = 9 };

// With c = (0.5, 0.5, 0.5). Each multiplies the matrix on the right.
typedef enum {
    OP_MOVE,    // 1 operand: along `axis`
    OP_ROTATE,  // 1: degrees, right-handed, about `axis` through c
    OP_SCALE,   // 1 or 3: about c. `fx` is written as a scale of -1 1 1
    OP_MATRIX,  // 9: row by row, about c
    OP_REFLECT, // 3: in the plane through the origin with this normal, not yet normalised
    // The rest leave the matrix alone.
    OP_HUE,
    OP_SATURATION,
    OP_BRIGHTNESS,
    OP_ALPHA,
    OP_COLOR,        // 0: `color`
    OP_COLOR_RANDOM, // 0
    OP_BLEND,        // 1: the strength of `color`
    OP_KINDS,
} OperatorKind;

typedef struct {
    OperatorKind kind;
    int axis;
    uint32_t first_operand, operand_count;
    uint32_t uses; // USES_ flags of its operands
    Color color;
} Operator;

static inline bool operator_is_geometric(const Operator *op) {
    return op->kind < OP_HUE;
}

// Of a geometric operator whose operands have these values.
Affine operator_matrix(const Operator *op, const double *values);
