#include "core/scene/motion/motion.h"

#include "core/base/math/box.h"

typedef struct {
    double stack[MOTION_MAX_STACK];
    int depth;
    Affine frame, saved;
    uint32_t count;
} Machine;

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

static double pop(Machine *machine) {
    return machine->stack[--machine->depth];
}

static Vec3 pop_vector(Machine *machine) {
    machine->depth -= 3;
    const double *top = &machine->stack[machine->depth];
    return (Vec3){top[0], top[1], top[2]};
}

static double calculate(Machine *machine, MotionOp op) {
    double y = pop(machine);
    if (op <= MOTION_SQRT)
        return op == MOTION_SIN ? sin(y) : op == MOTION_ABS ? fabs(y) : sqrt(y);
    double x = pop(machine);
    return op == MOTION_ADD        ? x + y
           : op == MOTION_MULTIPLY ? x * y
           : op == MOTION_DIVIDE   ? x / y
           : op == MOTION_POWER    ? pow(x, y)
           : op == MOTION_MIN      ? fmin(x, y)
                                   : fmax(x, y);
}

static void change_tint(Tint *tint, const MotionStep *step, double x, uint32_t count) {
    if (step->op == MOTION_HUE) {
        *(tint->hue_scale == 0 ? &tint->hue_offset : &tint->hue_shift) += (float)fmod(count * x, 1);
    } else if (step->op == MOTION_GAIN) {
        tint->scale[step->index] *= (float)pow(x, count);
        tint->offset[step->index] *= (float)pow(x, count);
    } else {
        float own = (float)pow(1 + x, -(double)count);
        tint->hue_scale *= own;
        tint->hue_offset = own * tint->hue_offset + (1 - own) * (float)step->a;
        for (int i = 0; i < 2; i++) {
            float other = (1 - own) * (float)(i ? step->c : step->b);
            tint->scale[i] *= own;
            tint->offset[i] = own * tint->offset[i] + other;
            tint->low[i] = own * tint->low[i] + other;
            tint->high[i] = own * tint->high[i] + other;
        }
    }
}

static Affine rotation(int axis, double angle) {
    int u = (axis + 1) % 3;
    int v = (axis + 2) % 3;
    Affine turn = AFFINE_IDENTITY;
    turn.axis[u] = vec_add(vec_along(u, cos(angle)), vec_along(v, sin(angle)));
    turn.axis[v] = vec_add(vec_along(u, -sin(angle)), vec_along(v, cos(angle)));
    return turn;
}

static Affine pop_frame(Machine *machine, const MotionStep *step) {
    Affine frame = AFFINE_IDENTITY;
    if (step->op == MOTION_MOVE) {
        frame.origin = vec_along((int)step->index, pop(machine));
        return frame;
    }
    if (step->op == MOTION_REFLECT) {
        Vec3 normal = vec_unit(pop_vector(machine));
        for (int i = 0; i < 3; i++)
            frame.axis[i] = vec_sub(frame.axis[i], vec_scale(normal, 2 * vec_get(normal, i)));
        return frame;
    }
    if (step->op == MOTION_ROTATE) {
        frame = rotation((int)step->index, pop(machine));
    } else if (step->op == MOTION_SCALE) {
        double scale = pop(machine);
        for (int i = 0; i < 3; i++)
            frame.axis[i] = vec_along(i, step->index >> i & 1 ? scale : 1);
    } else {
        Affine rows = {0};
        for (int i = 2; i >= 0; i--)
            rows.axis[i] = pop_vector(machine);
        for (int i = 0; i < 3; i++)
            frame.axis[i] = affine_pull_back(&rows, frame.axis[i]);
    }
    return affine_centered(frame.axis[0], frame.axis[1], frame.axis[2], BOX_UNIT_CENTER);
}

static void repeat(Machine *machine) {
    Affine power = machine->frame;
    machine->frame = machine->saved;
    for (uint32_t left = machine->count; left; left /= 2) {
        if (left % 2)
            machine->frame = affine_compose(&machine->frame, &power);
        power = affine_compose(&power, &power);
    }
    machine->count = 1;
}

void motion_run(const Motions *motions, const Motion *motion, double time, Affine *frame,
                Tint *tint) {
    Machine machine = {.frame = motion->before, .count = 1};
    for (uint32_t i = 0; i < motion->step_count; i++) {
        const MotionStep *step = &motions->steps[motion->first_step + i];
        if (step->op <= MOTION_MAX) {
            double value = step->op == MOTION_PUSH
                               ? step->a * time + step->b * motion->rand[step->index]
                               : step->a * calculate(&machine, step->op);
            machine.stack[machine.depth++] = value + step->c;
        } else if (step->op >= MOTION_HUE && step->op <= MOTION_BLEND) {
            change_tint(tint, step, pop(&machine), machine.count);
        } else if (step->op == MOTION_BEGIN) {
            machine.saved = machine.frame;
            machine.frame = AFFINE_IDENTITY;
            machine.count = motion->repetitions[step->index];
        } else if (step->op == MOTION_REPEAT) {
            repeat(&machine);
        } else {
            Affine by =
                step->op == MOTION_FRAME ? motions->frames[step->index] : pop_frame(&machine, step);
            machine.frame = affine_compose(&machine.frame, &by);
        }
    }
    *frame = affine_compose(&machine.frame, &motions->frames[motion->after]);
}
