#include "core/grammar/turtle/turtle.h"

#include "core/base/math/box.h"
#include "core/grammar/turtle/organ.h"
#include "core/grammar/turtle/polygon.h"
#include "core/grammar/turtle/steering.h"
#include "core/grammar/turtle/stem.h"
#include "core/grammar/turtle/sweep.h"

enum { MOST_THINNED = 200, MOST_OPEN_BRANCHES = 1000000, STRIPS_OF_A_STEP = 4 };
static const double FARTHEST = 1e100;

Turtle turtle_create(Machine *machine, const Style *style, Sketch *sketch, double pixel) {
    Turtle turtle = {machine, style, sketch, .pixel = pixel};
    Stance start = {.frame = AFFINE_IDENTITY,
                    .pen = {.step = style->step,
                            .width = style->width,
                            .angle = style->angle,
                            .scale = style->scale,
                            .tangents = {1.2, 1.2},
                            .flares = {NAN, NAN},
                            .color = style->color,
                            .tapers = style->tapers && machine->lsystem->notation != NOTATION_BOOK},
                    .holder = -1};
    for (int i = 0; i < style->tropism_count; i++)
        start.elasticities[i] = style->tropisms[i].elasticity;
    arrput(turtle.stack, start);
    turtle.top = turtle.stack;
    return turtle;
}

void turtle_finish(Turtle *turtle) {
    arrfree(turtle->stack);
    arrfree(turtle->outlines);
    arrfree(turtle->corners);
    arrfree(turtle->knots);
    arrfree(turtle->patches);
    arrfree(turtle->scales);
}

void turtle_push(Turtle *turtle) {
    turtle->top = arraddnptr(turtle->stack, 1);
    *turtle->top = turtle->top[-1];
    turtle->top->stem.waits = false;
    turtle->top->sweep.floor = arrcount(turtle->knots);
}

void turtle_pop(Turtle *turtle) {
    arrsetlen(turtle->knots, turtle->top->sweep.floor);
    arrsetlen(turtle->stack, arrlenu(turtle->stack) - 1);
    turtle->top--;
}

void turtle_end_word(Turtle *turtle) {
    for (stem_leave(turtle); turtle->top > turtle->stack; stem_leave(turtle))
        turtle_pop(turtle);
}

bool turtle_check_reach(Turtle *turtle, Module module) {
    const Stance *top = turtle->top;
    Vec3 origin = top->frame.origin;
    return fabs(origin.x) + fabs(origin.y) + fabs(origin.z) + fabs(top->pen.scale) < FARTHEST ||
           machine_fail(turtle->machine, lsystem_place(turtle->machine->lsystem, module),
                        "past the limit of 1e100 steps from the origin; use fewer iterations");
}

static bool branch(Turtle *turtle, Action action, Order order) {
    if (action == ACT_POP || turtle_is_cpfg(turtle))
        stem_leave(turtle);
    if (action == ACT_PUSH)
        turtle_push(turtle);
    else if (turtle->top > turtle->stack)
        turtle_pop(turtle);
    else
        machine_warn(turtle->machine, turtle_place(turtle, order), "this ']' closes nothing");
    return arrlen(turtle->stack) <= MOST_OPEN_BRANCHES ||
           machine_fail(turtle->machine, turtle_place(turtle, order),
                        "past the limit of %d branches within each other", MOST_OPEN_BRANCHES);
}

static bool advance(Turtle *turtle, Action action, Order order) {
    Stance *top = turtle->top;
    Notation notation = turtle->machine->lsystem->notation;
    bool draws = action == ACT_DRAW || action == ACT_DRAW_HALF || action == ACT_DRAW_ASIDE;
    bool marked = arrlen(turtle->outlines) > 0 && arrlast(turtle->outlines).marked;
    if (action == ACT_DRAW_ASIDE && notation == NOTATION_BOOK && !marked && !order.module.count)
        return true;
    if (notation == NOTATION_HOUDINI && order.module.count >= 2)
        top->pen.width = order.arguments[1];
    double length = order_argument(order, 0, top->pen.step) * top->pen.scale * order.share *
                    (action == ACT_DRAW_HALF || action == ACT_MOVE_HALF ? 0.5 : 1);
    if (!steering_bend(turtle, false))
        return false;
    if (draws) {
        stem_draw(turtle, length, order.module.count > 0);
    } else {
        stem_leave(turtle);
        top->pen.joint = JOINT_FREE;
    }
    top->frame.origin = vec_add(top->frame.origin, vec_scale(top->frame.axis[1], length));
    bool makes_corner = action < ACT_DRAW_ASIDE && !(marked && notation == NOTATION_HOUDINI);
    if (!turtle_check_reach(turtle, order.module) ||
        ((draws || notation == NOTATION_CPFG) && !steering_bend(turtle, true)))
        return false;
    if (makes_corner && top->sweep.follows)
        sweep_add_knot(turtle, STRIPS_OF_A_STEP);
    return !makes_corner || polygon_add_corner(turtle, order);
}

static bool go_to(Turtle *turtle, Order order) {
    stem_leave(turtle);
    turtle->top->pen.joint = JOINT_FREE;
    turtle->top->frame.origin = (Vec3){order_argument(order, 0, 0), order_argument(order, 1, 0),
                                       order_argument(order, 2, 0)};
    return turtle_needs_world(turtle, "@M");
}

static bool outline(Turtle *turtle, Action action, Order order) {
    bool sweeps = turtle_is_cpfg(turtle) && order.module.count > 0;
    bool in_polygon = arrlen(turtle->outlines) > 0;
    if (action == ACT_OPEN && !sweeps) {
        polygon_open(turtle, order.module.symbol == SYMBOL_MARKED_BRACE);
    } else if (action == ACT_OPEN || action == ACT_START_SWEEP) {
        sweep_start(turtle, sweeps && action == ACT_OPEN ? order.arguments[0] : 1,
                    action == ACT_OPEN);
        if (action == ACT_START_SWEEP)
            sweep_add_knot(turtle, 1);
    } else if (action == ACT_CLOSE && !sweeps) {
        return polygon_close(turtle, order);
    } else if (action == ACT_MARK && !sweeps && in_polygon) {
        arrlast(turtle->outlines).marked = true;
        return polygon_add_corner(turtle, order);
    } else {
        if (action != ACT_CLOSE)
            sweep_add_knot(turtle, order_argument(order, 0, STRIPS_OF_A_STEP));
        if (action == ACT_CLOSE || action == ACT_END_SWEEP)
            sweep_end(turtle);
    }
    return true;
}

static void change_color(Turtle *turtle, Order order, int sign) {
    const Style *style = turtle->style;
    Pen *pen = &turtle->top->pen;
    double color = order_argument(order, 0, pen->color + sign * style->color_increment);
    pen->color = (int)fmin(fmax(color, 0), (double)arrlen(style->palette) - 1);
}

static void multiply(Turtle *turtle, Action action, Order order) {
    const Style *style = turtle->style;
    Pen *pen = &turtle->top->pen;
    int index = (int)action - ACT_TIMES_STEP;
    double *value = (double *[]){&pen->step, &pen->width, &pen->angle, &pen->scale}[index / 2];
    double factor = order_argument(order, 0,
                                   (double[]){style->step_factor, style->width_factor,
                                              style->angle_factor, style->scale_factor}[index / 2]);
    double result = index % 2 ? *value / factor : *value * factor;
    *value = fabs(result) < FARTHEST ? result : *value;
}

// Each tangent is an angle from the axis, which is negative outward, and a length.
static void set_flares(Pen *pen, Order order) {
    for (int i = 0; i < 2 && order.module.count >= 2; i++) {
        int first = order.module.count >= 4 ? 2 * i : 0;
        double length = order.arguments[first + 1];
        pen->flares[i] = length == 0 ? NAN : -length * sin(order.arguments[first] * M_PI / 180);
    }
}

static void change_pen(Turtle *turtle, Action action, Order order) {
    const Style *style = turtle->style;
    Pen *pen = &turtle->top->pen;
    bool given = order.module.count > 0;
    double value = order_argument(order, 0, 0);
    switch (action) {
    case ACT_THIN:
        pen->width =
            given ? value : pen->width * (pen->thinned < MOST_THINNED ? style->width_factor : 1);
        pen->thinned = given ? 0 : MIN(pen->thinned + 1, MOST_THINNED);
        pen->tapers |= given;
        break;
    case ACT_WIDER:
    case ACT_NARROWER:
        pen->width =
            given ? value : pen->width + (action == ACT_WIDER ? 1 : -1) * style->width_increment;
        break;
    case ACT_NEXT_COLOR:
    case ACT_PREVIOUS_COLOR:
        change_color(turtle, order, action == ACT_NEXT_COLOR ? 1 : -1);
        break;
    case ACT_SET_SCALE:
        pen->scale = given ? value : pen->scale;
        break;
    case ACT_CALL:
        if (given)
            arrput(turtle->scales, pen->scale);
        pen->scale *= order_argument(order, 1, 1);
        break;
    case ACT_RETURN:
        pen->scale = arrlen(turtle->scales) > 0 ? arrpop(turtle->scales) : pen->scale;
        break;
    case ACT_CONTOUR:
        pen->contour = value;
        if (value != 0 && !lsystem_contour(turtle->machine->lsystem, value))
            machine_warn(turtle->machine, turtle_place(turtle, order),
                         "the view file names no contour %g, so a circle is drawn", value);
        break;
    case ACT_TANGENTS:
        for (int i = 0; i < 2; i++)
            pen->tangents[i] = order_argument(order, i, pen->tangents[i]);
        break;
    case ACT_FLARE:
        set_flares(pen, order);
        break;
    default:
        multiply(turtle, action, order);
    }
}

bool turtle_obey(Turtle *turtle, Order order) {
    Prefix *prefix = &turtle->top->pen.prefix;
    Action action = (Action)turtle->style->actions[order.module.symbol];
    if (action == ACT_PREFIX || prefix->symbols[0])
        action = commands_follow(turtle->machine->lsystem->notation, turtle->style->actions, prefix,
                                 order.module.symbol, order.module.count > 0);
    if (action < ACT_PUSH)
        return true;
    if (action < ACT_MOVES)
        return branch(turtle, action, order);
    // The formula that failed has had its warning.
    for (int i = 0; i < order.module.count; i++)
        if (!isfinite(order.arguments[i]))
            return true;
    if (action < ACT_TURNS)
        return action == ACT_GO_TO ? go_to(turtle, order) : advance(turtle, action, order);
    if (action < ACT_PEN)
        return steering_obey(turtle, action, order);
    if (action >= ACT_OUTLINES)
        return (action < ACT_ORGANS ? outline : organ_obey)(turtle, action, order);
    change_pen(turtle, action, order);
    return (action != ACT_CALL && action != ACT_RETURN) || turtle_needs_world(turtle, "? and $");
}

void turtle_answer(const Turtle *turtle, uint8_t query, double *arguments, int count) {
    const Affine *frame = &turtle->top->frame;
    Vec3 answer = query == 'P'   ? frame->origin
                  : query == 'L' ? vec_scale(frame->axis[0], -1)
                                 : frame->axis[query == 'H' ? 1 : 2];
    for (int i = 0; i < MIN(count, 3); i++)
        arguments[i] = machine_round(turtle->machine, vec_get(answer, i));
}
