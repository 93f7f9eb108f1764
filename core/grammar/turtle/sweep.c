#include "core/grammar/turtle/sweep.h"

#include "core/base/math/box.h"

// Triangles are shaded flat, so there are more of them than a model asks for.
enum { SIDES = 32, MOST_STRIPS = 64 };
static const double MOST_BEND = 0.12; // radians between two strips

typedef struct {
    Affine frame;
    double radius, share; // of the way from one knot to the next
} Section;

// From its second knot to its third. Only a B-spline has the others.
typedef struct {
    const Knot *knots[4];
    bool hermite;
} Stretch;

static double radius_of(const Knot *knot) {
    return fabs(knot->pen.width * knot->pen.scale) / 2;
}

static Vec3 hermite(Vec3 from, Vec3 leaving, Vec3 arriving, Vec3 to, double t) {
    double s = 1 - t;
    return vec_add(vec_mix(from, to, t * t * (3 - 2 * t)),
                   vec_sub(vec_scale(leaving, t * s * s), vec_scale(arriving, t * t * s)));
}

static Vec3 axis_point(const Stretch *stretch, double t) {
    const Knot *const *k = stretch->knots;
    if (!stretch->hermite)
        return spline_point((Vec3[]){k[0]->frame.origin, k[1]->frame.origin, k[2]->frame.origin,
                                     k[3]->frame.origin},
                            t);
    double length = vec_length(vec_sub(k[2]->frame.origin, k[1]->frame.origin));
    return hermite(
        k[1]->frame.origin, vec_scale(k[1]->frame.axis[1], length * k[2]->pen.tangents[0]),
        vec_scale(k[2]->frame.axis[1], length * k[2]->pen.tangents[1]), k[2]->frame.origin, t);
}

static double radius_at(const Stretch *stretch, double t) {
    const Knot *const *k = stretch->knots;
    Vec3 from = {radius_of(k[1]), 0, 0}, to = {radius_of(k[2]), 0, 0};
    if (!stretch->hermite)
        return spline_point((Vec3[]){{radius_of(k[0]), 0, 0}, from, to, {radius_of(k[3]), 0, 0}}, t)
            .x;
    Vec3 slopes[2] = {{k[1]->pen.flares[1], 0, 0}, {k[2]->pen.flares[0], 0, 0}};
    for (int i = 0; i < 2; i++)
        slopes[i].x = isnan(slopes[i].x) ? to.x - from.x : slopes[i].x * fabs(k[2]->pen.scale);
    return fabs(hermite(from, slopes[0], slopes[1], to, t).x);
}

// Unless it twists, each section turns as little as it can from the one before.
static Section section_at(const Turtle *turtle, const Stretch *stretch, double t, Vec3 right) {
    const Affine *from = &stretch->knots[1]->frame, *to = &stretch->knots[2]->frame;
    Vec3 heading = vec_sub(axis_point(stretch, t + 1e-4), axis_point(stretch, t - 1e-4));
    if (!(vec_length(heading) > 1e-7 * vec_length(vec_sub(to->origin, from->origin))))
        heading = t < 0.5 ? from->axis[1] : to->axis[1];
    if (turtle->style->twists)
        right = vec_mix(from->axis[0], to->axis[0], t);
    return (Section){frame_along(axis_point(stretch, t), vec_unit(heading), right),
                     radius_at(stretch, t), t};
}

static Vec3 outline_point(const Contour *contour, int side) {
    double angle = 2 * M_PI * side / SIDES;
    return contour ? contour_point(contour, (double)side / SIDES)
                   : (Vec3){cos(angle), sin(angle), 0};
}

static void draw_walls(Turtle *turtle, const Section ends[2], const Contour *const contours[2],
                       Paint paint) {
    Vec3 before[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int side = 0; side <= SIDES; side++) {
        Vec3 from = outline_point(contours[0], side), to = outline_point(contours[1], side);
        Vec3 now[2];
        for (int i = 0; i < 2; i++) {
            Vec3 p = vec_scale(vec_mix(from, to, ends[i].share), ends[i].radius);
            now[i] = affine_point(&ends[i].frame, (Vec3){-p.y, p.z, p.x});
        }
        if (side > 0) {
            sketch_add_triangle(turtle->sketch, before[0], now[0], now[1], &paint.color,
                                paint.material);
            sketch_add_triangle(turtle->sketch, before[0], now[1], before[1], &paint.color,
                                paint.material);
        }
        before[0] = now[0];
        before[1] = now[1];
    }
}

static void draw_tube(Turtle *turtle, const Section ends[2], bool starts, Paint paint) {
    Vec3 base = ends[0].frame.origin;
    Vec3 along = vec_sub(ends[1].frame.origin, base);
    double length = vec_length(along);
    if (!(length > 0))
        return;
    Affine frame = frame_along(base, vec_unit(along), ends[0].frame.axis[0]);
    // A ball would bulge out of a steep cone.
    if (!starts && !turtle->omits_joints && fabs(ends[1].radius - ends[0].radius) < length / 4)
        sketch_add_ball(turtle->sketch, PRIMITIVE_JOINT, &frame, 2 * ends[0].radius, paint);
    sketch_add_tube(turtle->sketch, PRIMITIVE_TUBE, &frame, length,
                    (double[]){2 * ends[0].radius, 2 * ends[1].radius}, paint);
}

static double angle_between(Vec3 a, Vec3 b) {
    return atan2(vec_length(vec_cross(a, b)), vec_dot(a, b));
}

// Returns the right of its last section.
static Vec3 draw_stretch(Turtle *turtle, const Stretch *stretch, double strips) {
    const Knot *from = stretch->knots[1], *to = stretch->knots[2];
    const Contour *contours[2] = {lsystem_contour(turtle->machine->lsystem, from->pen.contour),
                                  lsystem_contour(turtle->machine->lsystem, to->pen.contour)};
    Section ends[2] = {section_at(turtle, stretch, 0, from->frame.axis[0]),
                       section_at(turtle, stretch, 1, from->frame.axis[0])};
    Vec3 chord = vec_sub(ends[1].frame.origin, ends[0].frame.origin);
    // One strip is a model's way to ask for a straight piece.
    if (strips >= 2)
        strips = fmax(strips, (angle_between(ends[0].frame.axis[1], chord) +
                               angle_between(chord, ends[1].frame.axis[1])) /
                                  MOST_BEND);
    int count = (int)fmin(fmax(strips, 1), MOST_STRIPS);
    Paint paint = turtle_paint(turtle, to->pen.color);
    for (int i = 1; i <= count; i++) {
        ends[1] = section_at(turtle, stretch, (double)i / count, ends[0].frame.axis[0]);
        if (contours[0] || contours[1])
            draw_walls(turtle, ends, contours, paint);
        else
            draw_tube(turtle, ends, i == 1 && !from->previous, paint);
        ends[0] = ends[1];
    }
    return ends[1].frame.axis[0];
}

static void add_knot(Turtle *turtle, Knot knot, double strips) {
    Sweep *sweep = &turtle->top->sweep;
    knot.previous = sweep->last;
    arrput(turtle->knots, knot);
    sweep->last = arrcount(turtle->knots);
    Stretch stretch = {.hermite = sweep->type <= 2};
    int slot = stretch.hermite ? 2 : 3;
    for (uint32_t at = sweep->last; at && slot >= 0; at = turtle->knots[at - 1].previous)
        stretch.knots[slot--] = &turtle->knots[at - 1];
    if (!stretch.knots[stretch.hermite])
        return;
    Vec3 right = draw_stretch(turtle, &stretch, strips);
    if (!turtle->style->twists)
        turtle->knots[stretch.knots[2] - turtle->knots].frame.axis[0] = right;
}

void sweep_start(Turtle *turtle, double type, bool follows) {
    Sweep *sweep = &turtle->top->sweep;
    *sweep = (Sweep){type >= 1 && type < 5 ? (int)type : 1, follows, 0, sweep->floor};
    arrsetlen(turtle->knots, sweep->floor);
}

void sweep_add_knot(Turtle *turtle, double strips) {
    if (turtle->top->sweep.type && turtle->sketch)
        add_knot(turtle, (Knot){turtle->top->frame, turtle->top->pen, 0}, strips);
}

void sweep_end(Turtle *turtle) {
    enum { CLOSING_STRIPS = 4 };
    Sweep *sweep = &turtle->top->sweep;
    uint32_t firsts[3] = {0};
    for (uint32_t at = sweep->type % 2 ? 0 : sweep->last; at; at = turtle->knots[at - 1].previous) {
        firsts[2] = firsts[1];
        firsts[1] = firsts[0];
        firsts[0] = at;
    }
    for (int i = 0; i < sweep->type - 1 && firsts[i]; i++)
        add_knot(turtle, turtle->knots[firsts[i] - 1], CLOSING_STRIPS);
    *sweep = (Sweep){.floor = sweep->floor};
}
