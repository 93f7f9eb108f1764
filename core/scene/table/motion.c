#include "core/scene/table/motion.h"

uint32_t motion_index(const Motions *motions, uint32_t call) {
    uint32_t low = 0;
    for (uint32_t high = motions->record_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (motions->records[middle].call < call)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The operator, `count` times over, after what the tint does already.
static void change_tint(Tint *tint, const Operator *op, double x, uint32_t count) {
    if (op->kind == OP_HUE) {
        float *hue = tint->hue_scale == 0 ? &tint->hue_offset : &tint->hue_shift;
        *hue += (float)fmod(count * x / 360, 1);
    } else if (op->kind != OP_BLEND) {
        tint->scale[op->kind - OP_SATURATION] *= (float)pow(x, count);
        tint->offset[op->kind - OP_SATURATION] *= (float)pow(x, count);
    } else {
        float own = (float)pow(1 + x, -(double)count);
        tint->hue_scale *= own;
        tint->hue_offset = own * tint->hue_offset + (1 - own) * (op->color.hue / 360);
        for (int i = 0; i < 2; i++) {
            float other = (1 - own) * (i ? op->color.value : op->color.saturation);
            tint->scale[i] *= own;
            tint->offset[i] = own * tint->offset[i] + other;
            tint->low[i] = own * tint->low[i] + other;
            tint->high[i] = own * tint->high[i] + other;
        }
    }
}

void motion_run(const Motions *motions, const Motion *motion, const ExprInput *input,
                Affine *matrix, Tint *tint) {
    Affine saved = *matrix = motion->before;
    uint32_t count = 1;
    for (uint32_t i = 0; i < motion->step_count; i++) {
        MotionStep step = motions->steps[motion->first_step + i];
        if (step.kind == MOTION_BEGIN) {
            saved = *matrix;
            *matrix = AFFINE_IDENTITY;
            count = motion->repetitions[step.index];
        } else if (step.kind == MOTION_REPEAT) {
            Affine power = affine_power(matrix, count);
            *matrix = affine_compose(&saved, &power);
            count = 1;
        } else if (step.kind == MOTION_MATRIX) {
            *matrix = affine_compose(matrix, &motions->matrices[step.index]);
        } else {
            const Operator *op = &step.grammar->operators[step.index];
            double values[OPERATOR_MAX_OPERANDS];
            operator_evaluate(step.grammar, op, input, values, NULL);
            if (operator_is_geometric(op)) {
                Affine by = operator_matrix(op, values);
                *matrix = affine_compose(matrix, &by);
            } else {
                change_tint(tint, op, values[0], count);
            }
        }
    }
    *matrix = affine_compose(matrix, &motions->matrices[motion->after]);
}

uint32_t statement_still_loops(const Grammar *grammar, const Statement *call, uint32_t moving) {
    uint32_t count = 0;
    while (count < call->loop_count &&
           !(grammar->loops[call->first_loop + count].matrix_uses & moving))
        count++;
    return count;
}

bool motion_has_random_size(const Motion *motion) {
    const Grammar *grammar = motion->grammar;
    const Statement *call = motion_statement(motion);
    uint32_t uses = 0;
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            uses |= op->kind == OP_SCALE || op->kind == OP_MATRIX ? op->uses : 0;
    return motion->varies && (uses & (USES_NODE | USES_POSITION)) == USES_NODE;
}
