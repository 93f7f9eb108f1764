#include "core/grammar/turtle/organ.h"

#include "core/base/math/box.h"
#include "core/grammar/turtle/stem.h"

enum { RING_SIDES = 48, PATCH_DIVISIONS = 8, MOST_PATCHES = 1024 };
static const double DISC_THICKNESS = 2e-5; // in diameters

static void draw_ring(Turtle *turtle, const Affine *frame, double radius, Paint paint) {
    const Pen *pen = &turtle->top->pen;
    // The size of a pixel is not known yet.
    double half = turtle->style->pixel_widths ? radius / 20 : fabs(pen->width * pen->scale) / 2;
    for (int side = 0; side < RING_SIDES; side++) {
        Vec3 p[4];
        for (int i = 0; i < 4; i++) {
            double angle = 2 * M_PI * (side + (i & 1)) / RING_SIDES;
            double reach = radius + (i & 2 ? half : -half);
            p[i] = affine_point(frame, (Vec3){reach * cos(angle), 0, reach * sin(angle)});
        }
        sketch_add_triangle(turtle->sketch, p[0], p[1], p[3], &paint.color, paint.material);
        sketch_add_triangle(turtle->sketch, p[0], p[3], p[2], &paint.color, paint.material);
    }
}

static bool draw_round(Turtle *turtle, Action action, Order order) {
    const Stance *top = turtle->top;
    bool faces = action == ACT_FACING_DISC || action == ACT_FACING_RING;
    double diameter = fabs(order_argument(order, 0, top->pen.width) * top->pen.scale) * order.share;
    Paint paint = turtle_paint(turtle, top->pen.color);
    Affine frame = frame_along(
        top->frame.origin, faces ? turtle->style->viewer : top->frame.axis[2], top->frame.axis[0]);
    if (action == ACT_SPHERE) {
        sketch_add_ball(turtle->sketch, PRIMITIVE_SPHERE, &top->frame, diameter, paint);
    } else if (action == ACT_RING || action == ACT_FACING_RING) {
        draw_ring(turtle, &frame, diameter / 2, paint);
    } else {
        double thickness = DISC_THICKNESS * diameter;
        frame.origin = vec_sub(frame.origin, vec_scale(frame.axis[1], thickness / 2));
        sketch_add_tube(turtle->sketch, PRIMITIVE_TUBE, &frame, thickness,
                        (double[]){diameter, diameter}, paint);
    }
    return !faces || turtle_needs_world(turtle, "@o");
}

static void add_facets(Sketch *sketch, const Facet *facets, uint32_t material) {
    FOR_EACH_OF (const Facet, facet, facets, 0, arrlenu(facets))
        sketch_add_triangle(sketch, facet->corners[0], facet->corners[1], facet->corners[2],
                            facet->color.alpha > 0 ? &facet->color : NULL, material);
}

// All its uses in one material share a rule.
static uint32_t rule_of_surface(Sketch *sketch, const Surface *surface, uint32_t material) {
    uint32_t *rule = &sketch->rules[material].surfaces[surface->symbol];
    uint32_t first = arrcount(sketch->calls);
    if (!*rule) {
        add_facets(sketch, surface->facets, material);
        *rule = arrcount(sketch->calls) > first ? sketch_close_rule(sketch, first, surface->symbol)
                                                : GRAMMAR_NONE;
    }
    return *rule;
}

static void draw_surface(Turtle *turtle, Order order) {
    Stance *top = turtle->top;
    const Surface *surface = style_surface(turtle->style, order.module.symbol);
    if (!surface) {
        machine_warn(turtle->machine, turtle_place(turtle, order),
                     "the view file names no surface '%c'", order.module.symbol);
        return;
    }
    Affine matrix = top->frame;
    bool uneven = turtle_is_cpfg(turtle) && order.module.count >= 3;
    for (int i = 0; i < 3; i++)
        matrix.axis[i] =
            vec_scale(matrix.axis[i], order_argument(order, uneven ? i : 0, 1) * top->pen.step *
                                          top->pen.scale * order.share);
    Paint paint = turtle_paint(turtle, top->pen.color);
    uint32_t rule =
        turtle->sketch ? rule_of_surface(turtle->sketch, surface, paint.material) : GRAMMAR_NONE;
    if (rule != GRAMMAR_NONE && affine_largest_axis_entry(&matrix) > 0)
        sketch_add(turtle->sketch, rule, &matrix, &paint.color);
    if (vec_largest(surface->end) > 0) {
        stem_leave(turtle);
        top->pen.joint = JOINT_FREE;
        top->frame.origin = affine_point(&matrix, surface->end);
    }
}

static bool build_patch(Turtle *turtle, Action action, Order order) {
    double id = order_argument(order, 0, 0);
    double row = order_argument(order, 1, 1), column = order_argument(order, 2, 0);
    if (!(id >= 0 && id < MOST_PATCHES) ||
        (action == ACT_PATCH_POINT && !(row >= 0 && row < 4 && column >= 0 && column < 4)))
        return machine_fail(turtle->machine, turtle_place(turtle, order),
                            "a surface has a number below %d, and rows and columns from 0 to 3",
                            MOST_PATCHES);
    while (arrlen(turtle->patches) <= (int)id)
        arrput(turtle->patches, (BicubicPatch){.basis = BASIS_BEZIER});
    BicubicPatch *patch = &turtle->patches[(int)id];
    if (action == ACT_START_PATCH) {
        *patch = (BicubicPatch){.basis = row >= 2 && row < 4 ? (Basis)row : BASIS_BEZIER};
    } else if (action == ACT_PATCH_POINT) {
        patch->controls[(int)row][(int)column] = turtle->top->frame.origin;
    } else {
        AUTO_ARRAY Facet *facets = NULL;
        Paint paint = turtle_paint(turtle, turtle->top->pen.color);
        surface_add_patch(&facets, patch, (int)fmin(fmax(fmax(row, column), PATCH_DIVISIONS), 64),
                          paint.color);
        add_facets(turtle->sketch, facets, paint.material);
    }
    return turtle_needs_world(turtle, "@PS");
}

bool organ_obey(Turtle *turtle, Action action, Order order) {
    if (action == ACT_SURFACE) {
        draw_surface(turtle, order);
        return true;
    }
    return !turtle->sketch ||
           (action < ACT_SURFACE ? draw_round : build_patch)(turtle, action, order);
}
