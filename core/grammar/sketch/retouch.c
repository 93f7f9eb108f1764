#include "core/grammar/sketch/retouch.h"

#include "core/base/math/box.h"
#include "core/grammar/sketch/measure.h"

static const double LARGEST_RADIUS = 1e16;     // of a rule, in its own unit
static const double SHORTEST_LISTED = 0.00316; // the root of 1e-5

static void widen(Affine *matrix, Primitive primitive, double factor) {
    for (int k = 0; k < 3; k++) {
        if (primitive != PRIMITIVE_JOINT && (primitive != PRIMITIVE_SEGMENT || k == 1))
            continue;
        matrix->origin = vec_add(matrix->origin, vec_scale(matrix->axis[k], (1 - factor) / 2));
        matrix->axis[k] = vec_scale(matrix->axis[k], factor);
    }
}

void retouch_widen(Grammar *grammar, double factor) {
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements))
        widen(&grammar->loops[call->first_loop].matrix, grammar->rules[call->rule].primitive,
              factor);
}

void retouch_slim(Grammar *grammar) {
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

void retouch_unlist_slivers(Grammar *grammar) {
    const Definition *top = &grammar->definitions[GRAMMAR_START];
    double longest = 0;
    FOR_EACH_TURTLE_CALL (call, grammar, top) {
        longest = fmax(longest, stem_length(grammar, call));
    }
    AUTO_ARRAY uint32_t *tubes = NULL;
    PUT_FOR_RULES(tubes, grammar, 0);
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
    FOR_EACH_TURTLE_CALL (call, grammar, &grammar->definitions[GRAMMAR_START]) {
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

void retouch_overlay(Grammar *grammar, Vec3 lift) {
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
    FOR_EACH_TURTLE_CALL (call, grammar, definition) {
        const Affine *matrix = &grammar->loops[call->first_loop].matrix;
        radius =
            fmax(radius, vec_length(matrix->origin) +
                             measures[call->rule].radius * fmax(vec_length(matrix->axis[1]), 1));
    }
    double unit = fmax(pow(10, ceil(log10(fmax(radius / LARGEST_RADIUS, 1)))), least_unit);
    measures[definition->rule] = (Measure){radius, unit};
    FOR_EACH_TURTLE_CALL (call, grammar, definition) {
        Affine *matrix = &grammar->loops[call->first_loop].matrix;
        for (int k = 0; k < 3; k++)
            matrix->axis[k] = vec_scale(matrix->axis[k], measures[call->rule].unit / unit);
        matrix->origin = vec_scale(matrix->origin, 1 / unit);
    }
}

double retouch_fit_units(Grammar *grammar, double least_unit) {
    AUTO_ARRAY Measure *measures = NULL;
    PUT_FOR_RULES(measures, grammar, (Measure){1, 1});
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        fit_definition(grammar, definition, measures,
                       definition->rule == GRAMMAR_START ? least_unit : 1);
    }
    return measures[GRAMMAR_START].unit;
}
