#include "core/grammar/turtle/measure.h"

#include <glib.h>

#include "core/base/math/box.h"

static const double LARGEST_RADIUS = 1e16;     // of a rule, in its own unit
static const double SHORTEST_LISTED = 0.00316; // the root of 1e-5

// Callees first.
static const Definition *definition_in_order(const Grammar *grammar, size_t i) {
    return &grammar->definitions[(i + 1) % arrlenu(grammar->definitions)];
}

#define FOR_EACH_TURTLE_CALL(call, grammar, definition)                                            \
    FOR_EACH_OF (const Statement, call, (grammar)->statements, (definition)->first_statement,      \
                 (definition)->statement_count)

// Its outermost points along each axis, either way.
typedef struct {
    Vec3 points[8];
    int count;
} Hull;

static Hull hull_of_shape(Primitive primitive, bool thin) {
    if (primitive == PRIMITIVE_TRIANGLE)
        return (Hull){{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, 3};
    if (primitive == PRIMITIVE_NONE || primitive == PRIMITIVE_JOINT)
        return (Hull){0};
    if (primitive == PRIMITIVE_SEGMENT && thin)
        return (Hull){{{0.5, 0, 0.5}, {0.5, 1, 0.5}}, 2};
    Hull cube = {.count = 8};
    for (int i = 0; i < 8; i++)
        cube.points[i] = (Vec3){i & 1, i >> 1 & 1, i >> 2};
    return cube;
}

static void hull_add(Hull *hull, Vec3 point) {
    for (int i = 0; i < 6; i++)
        if (hull->count == 0 || (vec_get(point, i / 2) > vec_get(hull->points[i], i / 2)) == i % 2)
            hull->points[i] = point;
    hull->count = 6;
}

Box measure_box(const Grammar *grammar, bool thin) {
    g_autofree Hull *hulls = g_new0(Hull, arrlenu(grammar->rules) + 1);
    for (size_t i = 0; i < arrlenu(grammar->rules); i++)
        hulls[i] = hull_of_shape(grammar->rules[i].primitive, thin);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL(call, grammar, definition) {
            for (int k = 0; k < hulls[call->rule].count; k++)
                hull_add(&hulls[definition->rule],
                         affine_point(&grammar->loops[call->first_loop].matrix,
                                      hulls[call->rule].points[k]));
        }
    }
    Box box = BOX_EMPTY;
    const Hull *top = &hulls[GRAMMAR_START];
    for (int k = 0; k < top->count; k++)
        box = box_join(box, (Box){top->points[k], top->points[k]});
    return box;
}

double measure_objects(const Grammar *grammar) {
    g_autofree double *counts = g_new0(double, arrlenu(grammar->rules) + 1);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL(call, grammar, definition) {
            counts[definition->rule] +=
                counts[call->rule] + PRIMITIVES[grammar->rules[call->rule].primitive].counted;
        }
    }
    return counts[GRAMMAR_START];
}

double measure_area(const Grammar *grammar) {
    g_autofree double *areas = g_new0(double, arrlenu(grammar->rules) + 1);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL(call, grammar, definition) {
            const Vec3 *axes = grammar->loops[call->first_loop].matrix.axis;
            areas[definition->rule] +=
                vec_length(axes[0]) * vec_length(axes[1]) *
                (areas[call->rule] + PRIMITIVES[grammar->rules[call->rule].primitive].counted);
        }
    }
    return areas[GRAMMAR_START];
}

static void widen(Affine *matrix, Primitive primitive, double factor) {
    for (int k = 0; k < 3; k++) {
        if (primitive != PRIMITIVE_JOINT && (primitive != PRIMITIVE_SEGMENT || k == 1))
            continue;
        matrix->origin = vec_add(matrix->origin, vec_scale(matrix->axis[k], (1 - factor) / 2));
        matrix->axis[k] = vec_scale(matrix->axis[k], factor);
    }
}

void measure_widen(Grammar *grammar, double factor) {
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements))
        widen(&grammar->loops[call->first_loop].matrix, grammar->rules[call->rule].primitive,
              factor);
}

void measure_slim(Grammar *grammar) {
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements)) {
        Affine *matrix = &grammar->loops[call->first_loop].matrix;
        Primitive primitive = grammar->rules[call->rule].primitive;
        double room = vec_length(matrix->axis[1]) / vec_length(matrix->axis[0]);
        widen(matrix, primitive, primitive == PRIMITIVE_JOINT ? 0 : fmin(room, 1));
    }
}

static double stem_length(const Grammar *grammar, const Statement *call) {
    return grammar->rules[call->rule].primitive == PRIMITIVE_SEGMENT
               ? vec_length(grammar->loops[call->first_loop].matrix.axis[1])
               : NAN;
}

void measure_unlist_slivers(Grammar *grammar) {
    const Definition *top = &grammar->definitions[GRAMMAR_START];
    double longest = 0;
    FOR_EACH_TURTLE_CALL(call, grammar, top) {
        longest = fmax(longest, stem_length(grammar, call));
    }
    g_autofree uint32_t *tubes = g_new0(uint32_t, arrlenu(grammar->rules) + 1); // for each rule
    FOR_EACH_OF (Statement, call, grammar->statements, top->first_statement, top->statement_count) {
        if (!(stem_length(grammar, call) < fmin(SHORTEST_LISTED, longest / 10)))
            continue;
        if (!tubes[call->rule]) {
            Rule tube = grammar->rules[call->rule];
            tube.primitive = PRIMITIVE_TUBE;
            tubes[call->rule] = arrcount(grammar->rules);
            arrput(grammar->rules, tube);
        }
        call->rule = tubes[call->rule];
    }
}

// Shapes of one colour that follow each other stay level.
static int lift_layers(Grammar *grammar, Vec3 step) {
    int layer = 0;
    Color last = {0};
    FOR_EACH_TURTLE_CALL(call, grammar, &grammar->definitions[GRAMMAR_START]) {
        Primitive primitive = grammar->rules[call->rule].primitive;
        Loop *loop = &grammar->loops[call->first_loop];
        if (primitive != PRIMITIVE_TRIANGLE && primitive != PRIMITIVE_TUBE)
            continue;
        layer += !color_same(last, loop->color.by);
        last = loop->color.by;
        loop->matrix.origin = vec_add(loop->matrix.origin, vec_scale(step, layer));
    }
    return layer;
}

void measure_overlay(Grammar *grammar, Vec3 lift) {
    int layers = lift_layers(grammar, (Vec3){0, 0, 0});
    if (layers > 1)
        (void)lift_layers(grammar, vec_scale(lift, 1.0 / layers));
}

typedef struct {
    double radius, unit; // in steps
} Measure;

static void fit_definition(Grammar *grammar, const Definition *definition, Measure *measures,
                           double least_unit) {
    double radius = 0;
    FOR_EACH_TURTLE_CALL(call, grammar, definition) {
        const Affine *matrix = &grammar->loops[call->first_loop].matrix;
        radius =
            fmax(radius, vec_length(matrix->origin) +
                             measures[call->rule].radius * fmax(vec_length(matrix->axis[1]), 1));
    }
    double unit = fmax(pow(10, ceil(log10(fmax(radius / LARGEST_RADIUS, 1)))), least_unit);
    measures[definition->rule] = (Measure){radius, unit};
    FOR_EACH_TURTLE_CALL(call, grammar, definition) {
        Affine *matrix = &grammar->loops[call->first_loop].matrix;
        for (int k = 0; k < 3; k++)
            matrix->axis[k] = vec_scale(matrix->axis[k], measures[call->rule].unit / unit);
        matrix->origin = vec_scale(matrix->origin, 1 / unit);
    }
}

double measure_fit_units(Grammar *grammar, double least_unit) {
    AUTO_ARRAY Measure *measures = NULL;
    do
        arrput(measures, ((Measure){1, 1}));
    while (arrlenu(measures) < arrlenu(grammar->rules));
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        fit_definition(grammar, definition, measures,
                       definition->rule == GRAMMAR_START ? least_unit : 1);
    }
    return measures[GRAMMAR_START].unit;
}
