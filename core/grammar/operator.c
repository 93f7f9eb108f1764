#include "core/grammar/operator.h"

#include "core/base/math/box.h"

Affine operator_matrix(const Operator *op, const double *values) {
    Affine matrix = op->kind == OP_ROTATE ? affine_rotation(op->axis, values[0]) : AFFINE_IDENTITY;
    Vec3 *axis = matrix.axis;
    if (op->kind == OP_MOVE) {
        matrix.origin = vec_scale(axis[op->axis], values[0]);
        return matrix;
    }
    if (op->kind == OP_REFLECT) {
        Vec3 normal = vec_unit((Vec3){values[0], values[1], values[2]});
        for (int i = 0; i < 3; i++)
            axis[i] = vec_sub(axis[i], vec_scale(normal, 2 * vec_get(normal, i)));
        return matrix;
    }
    for (int i = 0; op->kind == OP_SCALE && i < 3; i++)
        axis[i] = vec_scale(axis[i], values[op->operand_count == 3 ? i : 0]);
    for (int i = 0; op->kind == OP_MATRIX && i < 3; i++)
        axis[i] = (Vec3){values[i], values[3 + i], values[6 + i]};
    return affine_centered(axis[0], axis[1], axis[2], BOX_UNIT_CENTER);
}
