#include "core/scene/motion/sweep.h"

#include "core/scene/table/shape.h"

// motion.c's machine, on intervals.
typedef struct {
    Interval stack[MOTION_MAX_STACK];
    int depth;
    Sweep frame, saved;
    uint32_t count;
} Machine;

static Interval sine(Interval x) {
    if (!(x.high - x.low < 2 * M_PI))
        return (Interval){-1, 1};
    double crest = M_PI / 2 + 2 * M_PI * ceil((x.low - M_PI / 2) / (2 * M_PI));
    double trough = crest - M_PI >= x.low ? crest - M_PI : crest + M_PI;
    return (Interval){trough <= x.high ? -1 : lesser(sin(x.low), sin(x.high)),
                      crest <= x.high ? 1 : greater(sin(x.low), sin(x.high))};
}

static Interval magnitude(Interval x) {
    return (Interval){greater(0, greater(x.low, -x.high)), interval_size(x)};
}

static Interval reciprocal(Interval x) {
    return x.low > 0 || x.high < 0 ? (Interval){1 / x.high, 1 / x.low} : INTERVAL_FAILED;
}

static Interval power(Interval x, Interval y) {
    bool whole = y.low == y.high && y.low == floor(y.low);
    if ((x.low < 0 && !whole) || (y.low < 0 && magnitude(x).low == 0))
        return INTERVAL_FAILED;
    if (whole && fmod(y.low, 2) == 0)
        x = magnitude(x);
    double ends[4] = {pow(x.low, y.low), pow(x.low, y.high), pow(x.high, y.low),
                      pow(x.high, y.high)};
    return (Interval){lesser(lesser(ends[0], ends[1]), lesser(ends[2], ends[3])),
                      greater(greater(ends[0], ends[1]), greater(ends[2], ends[3]))};
}

static Interval pop(Machine *machine) {
    return machine->stack[--machine->depth];
}

static Interval calculate(Machine *machine, MotionOp op) {
    Interval y = pop(machine);
    if (op <= MOTION_SQRT)
        return op == MOTION_SIN   ? sine(y)
               : op == MOTION_ABS ? magnitude(y)
                                  : (Interval){sqrt(y.low), sqrt(y.high)};
    Interval x = pop(machine);
    if (op == MOTION_DIVIDE && interval_failed(reciprocal(y)))
        return INTERVAL_FAILED;
    return op == MOTION_ADD        ? interval_add(x, y)
           : op == MOTION_MULTIPLY ? interval_multiply(x, y)
           : op == MOTION_DIVIDE   ? interval_multiply(x, reciprocal(y))
           : op == MOTION_POWER    ? power(x, y)
           : op == MOTION_MIN      ? (Interval){lesser(x.low, y.low), lesser(x.high, y.high)}
                                   : (Interval){greater(x.low, y.low), greater(x.high, y.high)};
}

static Sweep sweep_of(const Affine *frame) {
    Vec3 shift = vec_sub(affine_point(frame, BOX_UNIT_CENTER), BOX_UNIT_CENTER);
    Sweep sweep = {.stretch = shape_stretch(frame), .travel = vec_length(shift)};
    for (int i = 0; i < 3; i++) {
        sweep.shift[i] = interval_of(vec_get(shift, i));
        for (int j = 0; j < 3; j++)
            sweep.linear[i][j] = interval_of(vec_get(frame->axis[j], i));
    }
    return sweep;
}

static Sweep standstill(void) {
    return (Sweep){.linear = {{{1, 1}}, {[1] = {1, 1}}, {[2] = {1, 1}}}, .stretch = 1};
}

static double longest(const Interval vector[3]) {
    return vec_length(
        (Vec3){interval_size(vector[0]), interval_size(vector[1]), interval_size(vector[2])});
}

// Intervals widen with every turn, which the bounds on length hold back.
static Sweep compose(const Sweep *outer, const Sweep *inner) {
    Sweep result = {.stretch = outer->stretch * inner->stretch,
                    .travel = outer->travel + outer->stretch * inner->travel};
    for (int i = 0; i < 3; i++) {
        Interval moved = {0, 0};
        for (int j = 0; j < 3; j++) {
            Interval sum = {0, 0};
            for (int k = 0; k < 3; k++)
                sum =
                    interval_add(sum, interval_multiply(outer->linear[i][k], inner->linear[k][j]));
            result.linear[i][j] = interval_within(sum, result.stretch * (1 + 1e-7));
            moved = interval_add(moved, interval_multiply(outer->linear[i][j], inner->shift[j]));
        }
        moved = interval_within(moved, outer->stretch * inner->travel * (1 + 1e-7));
        result.shift[i] =
            interval_within(interval_add(outer->shift[i], moved), result.travel * (1 + 1e-7));
    }
    result.travel = lesser(longest(result.shift), result.travel);
    return result;
}

static Sweep pop_matrix(Machine *machine) {
    Sweep sweep = standstill();
    Affine middle = {0};
    double spread = 0;
    for (int entry = 8; entry >= 0; entry--) {
        Interval x = sweep.linear[entry / 3][entry % 3] = pop(machine);
        Vec3 *axis = &middle.axis[entry % 3];
        *axis = vec_add(*axis, vec_along(entry / 3, (x.low + x.high) / 2));
        spread = hypot(spread, (x.high - x.low) / 2);
    }
    sweep.stretch = shape_stretch(&middle) + spread;
    return sweep;
}

static Sweep pop_reflection(Machine *machine) {
    machine->depth -= 3;
    const Interval *normal = &machine->stack[machine->depth];
    Interval square = {0, 0};
    for (int i = 0; i < 3; i++)
        square = interval_add(square, power(normal[i], interval_of(2)));
    Sweep sweep = standstill();
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            Interval share = interval_within(
                interval_multiply(interval_multiply(normal[i], normal[j]), reciprocal(square)), 1);
            sweep.linear[i][j] = interval_add(sweep.linear[i][j], interval_scale(share, -2));
            sweep.shift[i] = interval_add(sweep.shift[i], interval_scale(share, -1));
        }
    }
    sweep.travel = square.low > 0 ? sqrt(3) : INFINITY;
    return sweep;
}

static Sweep pop_frame(Machine *machine, const MotionStep *step) {
    if (step->op == MOTION_MATRIX || step->op == MOTION_REFLECT)
        return step->op == MOTION_MATRIX ? pop_matrix(machine) : pop_reflection(machine);
    Sweep sweep = standstill();
    Interval x = pop(machine);
    if (step->op == MOTION_MOVE) {
        sweep.shift[step->index] = x;
        sweep.travel = interval_size(x);
    } else if (step->op == MOTION_ROTATE) {
        uint32_t u = (step->index + 1) % 3;
        uint32_t v = (step->index + 2) % 3;
        sweep.linear[u][u] = sweep.linear[v][v] = sine(interval_add(x, interval_of(M_PI / 2)));
        sweep.linear[v][u] = sine(x);
        sweep.linear[u][v] = interval_scale(sine(x), -1);
    } else {
        for (int i = 0; i < 3; i++)
            sweep.linear[i][i] = step->index >> i & 1 ? x : interval_of(1);
        sweep.stretch = greater(step->index == 7 ? 0 : 1, interval_size(x));
    }
    return sweep;
}

// `s a b c` is three steps, which must be one sweep for its stretch to be the largest of the three.
static void gather_scale(Sweep *scale, const Sweep *part, uint32_t mask) {
    int axis = mask == 1 ? 0 : mask == 2 ? 1 : 2;
    scale->linear[axis][axis] = part->linear[axis][axis];
    scale->stretch = greater(axis ? scale->stretch : 0, interval_size(part->linear[axis][axis]));
}

static void repeat(Machine *machine) {
    Sweep power = machine->frame;
    machine->frame = machine->saved;
    for (uint32_t left = machine->count; left; left /= 2) {
        if (left % 2)
            machine->frame = compose(&machine->frame, &power);
        if (left > 1)
            power = compose(&power, &power);
    }
}

static bool push_value(Machine *machine, const Motion *motion, const MotionStep *step,
                       Interval time) {
    Interval x = step->op == MOTION_PUSH ? time : calculate(machine, step->op);
    double offset = step->c + (step->op == MOTION_PUSH ? step->b * motion->rand[step->index] : 0);
    Interval value = interval_add(interval_scale(x, step->a), interval_of(offset));
    machine->stack[machine->depth++] = value;
    bool overflows = isfinite(interval_size(time)) && !isfinite(interval_size(value));
    return !interval_failed(x) && !interval_failed(value) && !overflows;
}

bool sweep_motion(const Motions *motions, const Motion *motion, Interval time, Sweep *sweep) {
    Machine machine = {.frame = sweep_of(&motion->before)};
    Sweep scale = standstill();
    for (uint32_t i = 0; i < motion->step_count; i++) {
        const MotionStep *step = &motions->steps[motion->first_step + i];
        if (step->op <= MOTION_MAX) {
            if (!push_value(&machine, motion, step, time))
                return false;
        } else if (step->op >= MOTION_HUE && step->op <= MOTION_BLEND) {
            (void)pop(&machine);
        } else if (step->op == MOTION_BEGIN) {
            machine.saved = machine.frame;
            machine.frame = standstill();
            machine.count = motion->repetitions[step->index];
        } else if (step->op == MOTION_REPEAT) {
            repeat(&machine);
        } else {
            Sweep by = step->op == MOTION_FRAME ? sweep_of(&motions->frames[step->index])
                                                : pop_frame(&machine, step);
            bool partial = step->op == MOTION_SCALE && step->index != 7;
            if (!isfinite(by.stretch + by.travel))
                return false;
            if (partial)
                gather_scale(&scale, &by, step->index);
            if (!partial || step->index == 4)
                machine.frame = compose(&machine.frame, partial ? &scale : &by);
        }
    }
    *sweep = machine.frame;
    if (motion->after) {
        Sweep after = sweep_of(&motions->frames[motion->after]);
        *sweep = compose(&machine.frame, &after);
    }
    return sweep->stretch + sweep->travel < SHAPE_MAX_COORDINATE;
}

Box sweep_point(const Sweep *sweep, Vec3 point) {
    Vec3 offset = vec_sub(point, BOX_UNIT_CENTER);
    Interval image[3];
    for (int i = 0; i < 3; i++) {
        Interval turned = {0, 0};
        for (int j = 0; j < 3; j++)
            turned = interval_add(turned, interval_scale(sweep->linear[i][j], vec_get(offset, j)));
        turned = interval_within(turned, sweep->stretch * vec_length(offset) * (1 + 1e-7));
        image[i] = interval_add(interval_add(turned, sweep->shift[i]), interval_of(0.5));
    }
    return (Box){{image[0].low, image[1].low, image[2].low},
                 {image[0].high, image[1].high, image[2].high}};
}
