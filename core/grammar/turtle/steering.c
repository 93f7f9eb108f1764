#include "core/grammar/turtle/steering.h"

#include "core/base/math/box.h"

static const Vec3 UP = {0, 1, 0};
static const double DEGREE = M_PI / 180;

static void mark_bend(Stance *stance) {
    if (stance->pen.joint == JOINT_STRAIGHT)
        stance->pen.joint = JOINT_BENT;
}

static void turn(Stance *stance, int axis, double degrees) {
    Vec3 angle = affine_rotation(2, degrees).axis[0]; // its cosine and sine
    Vec3 *u = &stance->frame.axis[(axis + 1) % 3], *v = &stance->frame.axis[(axis + 2) % 3];
    Vec3 turned = vec_add(vec_scale(*u, angle.x), vec_scale(*v, angle.y));
    *v = vec_sub(vec_scale(*v, angle.x), vec_scale(*u, angle.y));
    *u = turned;
    if (axis != 1)
        mark_bend(stance);
}

// The shortest way round. `toward` need not be a unit vector, and is not along the heading.
static void swing(Stance *stance, Vec3 toward, double radians) {
    Vec3 *axes = stance->frame.axis;
    Vec3 pivot = vec_cross(axes[1], toward);
    if (!(vec_length(pivot) > 1e-12 * vec_length(toward)) || radians == 0 || !isfinite(radians))
        return;
    pivot = vec_unit(pivot);
    stance->frame = frame_along(stance->frame.origin, vec_unit(vec_rotate(axes[1], pivot, radians)),
                                vec_rotate(axes[0], pivot, radians));
    mark_bend(stance);
}

static double angle_to(const Stance *stance, Vec3 direction) {
    Vec3 heading = stance->frame.axis[1];
    return atan2(vec_length(vec_cross(heading, direction)), vec_dot(heading, direction));
}

static void roll_right_to(Stance *stance, Vec3 right) {
    if (vec_length(vec_cross(right, stance->frame.axis[1])) > 1e-9)
        stance->frame = frame_along(stance->frame.origin, stance->frame.axis[1], right);
}

static Vec3 vector_at(Order order, int first) {
    return (Vec3){order_argument(order, first, 0), order_argument(order, first + 1, 0),
                  order_argument(order, first + 2, 0)};
}

static void head(Stance *stance, Vec3 heading, Vec3 back) {
    if (!(vec_largest(heading) > 0))
        return;
    heading = vec_direction(heading);
    swing(stance, heading, angle_to(stance, heading));
    stance->frame = frame_along(stance->frame.origin, heading, stance->frame.axis[0]);
    if (vec_largest(back) > 0)
        roll_right_to(stance, vec_cross(heading, vec_direction(back)));
}

// Houdini's $ takes a point to head for.
static void level(Stance *stance, Order order, Notation notation) {
    if (order.module.count >= 3 && notation == NOTATION_HOUDINI)
        head(stance, vec_sub(vector_at(order, 0), stance->frame.origin), (Vec3){0, 0, 0});
    roll_right_to(stance, vec_cross(stance->frame.axis[1], UP));
}

// _ acts on the first tropism, and the others on the one that they name.
static bool change_elasticity(Turtle *turtle, Action action, Order order) {
    bool named = action != ACT_ELASTICITY;
    double id = named ? order_argument(order, 0, 1) : 1;
    if (!(id >= 1 && id < turtle->style->tropism_count + 1))
        return true;
    double *elasticity = &turtle->top->elasticities[(int)id - 1];
    double before = *elasticity;
    double value = order_argument(order, named, turtle->style->tropisms[(int)id - 1].increment);
    if (action == ACT_SET_ELASTICITY || (!named && order.module.count > 0))
        *elasticity = value;
    else
        *elasticity += action == ACT_LESS_ELASTIC ? -value : value;
    return *elasticity == before || turtle_needs_world(turtle, "tropism");
}

bool steering_obey(Turtle *turtle, Action action, Order order) {
    static const int AXES[] = {2, 0, 1};
    Stance *top = turtle->top;
    int pair = (int)action - ACT_TURN_LEFT;
    switch (action) {
    case ACT_TURN_AROUND:
    case ACT_ROLL_OVER:
        turn(top, action == ACT_ROLL_OVER ? 1 : 2, 180);
        return true;
    case ACT_WANDER: // its reader has added three numbers from -1 to 1
        for (int axis = 0; axis < 3; axis++)
            turn(top, axis, order_argument(order, 0, 0) * order_argument(order, 1 + axis, 0));
        return true;
    case ACT_LEVEL:
        level(top, order, turtle->machine->lsystem->notation);
        return turtle_needs_world(turtle, "a roll to the horizontal");
    case ACT_HEAD:
        head(top, vector_at(order, 0), vector_at(order, 3));
        return turtle_needs_world(turtle, "@R");
    case ACT_SAG:
        swing(top, vec_scale(UP, -1),
              order_argument(order, 0, turtle->style->gravity) * DEGREE * sin(angle_to(top, UP)));
        return turtle_needs_world(turtle, "gravity");
    case ACT_UNTWIST:
        roll_right_to(top, top->last_right);
        return turtle_needs_world(turtle, "@Tp");
    case ACT_KEEP_TWIST:
        top->last_right = (Vec3){0, 0, 0};
        return true;
    default:
        if (action >= ACT_ELASTICITY)
            return change_elasticity(turtle, action, order);
        turn(top, AXES[pair / 2], order_argument(order, 0, top->pen.angle) * (pair % 2 ? -1 : 1));
        return true;
    }
}

bool steering_is_elastic(const Turtle *turtle) {
    for (int i = 0; i < turtle->style->tropism_count; i++)
        if (turtle->top->elasticities[i] != 0)
            return true;
    return false;
}

bool steering_bend(Turtle *turtle, bool after) {
    Stance *top = turtle->top;
    for (int i = 0; i < turtle->style->tropism_count; i++) {
        const Tropism *tropism = &turtle->style->tropisms[i];
        double strength = top->elasticities[i] * tropism->intensity;
        if (strength == 0 || (tropism->kind == TROPISM_AFTER) != after)
            continue;
        if (!turtle_needs_world(turtle, "tropism"))
            return false;
        if (tropism->kind == TROPISM_TORQUE) {
            turn(top, 1, strength * vec_dot(top->frame.axis[0], tropism->direction) / DEGREE);
            continue;
        }
        swing(top, tropism->direction,
              strength * vec_length(tropism->direction) *
                  sin(angle_to(top, tropism->direction) - tropism->angle * DEGREE));
        if (tropism->kind == TROPISM_BEFORE)
            roll_right_to(top, top->last_right);
    }
    if (after)
        top->last_right = top->frame.axis[0];
    return true;
}
