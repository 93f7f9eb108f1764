#include "core/grammar/sketch/sketch.h"

#include <glib.h>
#include <string.h>

#include "core/base/math/box.h"

static uint32_t add_rule(Grammar *grammar, const char *name, Rule rule) {
    rule.name = arrcount(grammar->texts);
    size_t size = strlen(name) + 1;
    memcpy(arraddnptr(grammar->texts, size), name, size);
    arrput(grammar->rules, rule);
    return arrcount(grammar->rules) - 1;
}

void sketch_start(Sketch *sketch, Grammar *grammar) {
    *sketch =
        (Sketch){grammar, .rules = g_new0(MaterialRules, MAX(arrcount(grammar->materials), 1))};
    arrfree(grammar->rules);
    arrfree(grammar->definitions);
    arrfree(grammar->statements);
    arrfree(grammar->loops);
    (void)add_rule(grammar, "the axiom", (Rule){0});
    arrput(grammar->definitions, (Definition){0});
}

void sketch_finish(Sketch *sketch) {
    arrfree(sketch->calls);
    g_clear_pointer(&sketch->rules, g_free);
}

void sketch_add(Sketch *sketch, uint32_t rule, const Affine *matrix, const Color *color) {
    Loop loop = {.count = 1, .matrix = *matrix, .color = COLOR_UNCHANGED};
    if (color)
        loop.color = (ColorChange){.mode = COLOR_ABSOLUTE, .by = *color};
    Statement call = {.rule = rule,
                      .first_loop = arrcount(sketch->grammar->loops),
                      .loop_count = 1,
                      .product = 1};
    arrput(sketch->grammar->loops, loop);
    arrput(sketch->calls, call);
}

static uint32_t shape_rule(Sketch *sketch, Primitive primitive, int taper, uint32_t material) {
    MaterialRules *known = &sketch->rules[material];
    uint32_t *rule = taper ? &known->tapered[primitive == PRIMITIVE_TUBE][TAPER_STEPS + taper]
                           : &known->shapes[primitive];
    if (!*rule)
        *rule = add_rule(sketch->grammar, PRIMITIVES[primitive].name,
                         (Rule){.primitive = primitive,
                                .corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                .taper = (double)taper / TAPER_STEPS,
                                .material = material});
    return *rule;
}

void sketch_add_shape(Sketch *sketch, Primitive primitive, const Affine *matrix, Paint paint) {
    sketch_add(sketch, shape_rule(sketch, primitive, 0, paint.material), matrix, &paint.color);
}

void sketch_add_tube(Sketch *sketch, Primitive primitive, const Affine *frame, double length,
                     const double widths[2], Paint paint) {
    double w = greater(widths[0], widths[1]);
    double taper = (widths[0] - widths[1]) / w;
    Affine rod = {{{w, 0, 0}, {0, length, 0}, {0, 0, w}}, {-w / 2, 0, -w / 2}};
    rod = affine_compose(frame, &rod);
    int steps = fabs(taper) <= 1 ? (int)lround(taper * TAPER_STEPS) : 0;
    sketch_add(sketch, shape_rule(sketch, primitive, steps, paint.material), &rod, &paint.color);
}

void sketch_add_ball(Sketch *sketch, Primitive primitive, const Affine *frame, double diameter,
                     Paint paint) {
    double d = diameter;
    Affine ball = {{{d, 0, 0}, {0, d, 0}, {0, 0, d}}, {-d / 2, -d / 2, -d / 2}};
    ball = affine_compose(frame, &ball);
    sketch_add_shape(sketch, primitive, &ball, paint);
}

void sketch_add_triangle(Sketch *sketch, Vec3 a, Vec3 b, Vec3 c, const Color *color,
                         uint32_t material) {
    Vec3 x = vec_sub(b, a), y = vec_sub(c, a), z = vec_cross(x, y);
    double side = greater(vec_length(x), vec_length(y));
    // Its thickness is a step, unless that would dwarf it or be lost beside it.
    double thickness = side > 1e-3 && side < 1e5 ? 1 : side;
    if (vec_length(z) > 1e-12 * side * side)
        sketch_add(sketch, shape_rule(sketch, PRIMITIVE_TRIANGLE, 0, material),
                   &(Affine){{x, y, vec_scale(vec_unit(z), thickness)}, a}, color);
}

static void define(Sketch *sketch, uint32_t first, uint32_t rule, uint32_t index) {
    Grammar *grammar = sketch->grammar;
    uint32_t count = arrcount(sketch->calls) - first;
    grammar->rules[rule].first_definition = index;
    grammar->rules[rule].definition_count = 1;
    grammar->rules[rule].total_weight = 1;
    grammar->definitions[index] = (Definition){.rule = rule,
                                               .weight = 1,
                                               .weight_sum = 1,
                                               .successor = GRAMMAR_NONE,
                                               .first_statement = arrcount(grammar->statements),
                                               .statement_count = count,
                                               .product = count};
    for (uint32_t i = 0; i < count; i++) {
        sketch->calls[first + i].first_ordinal = i;
        arrput(grammar->statements, sketch->calls[first + i]);
    }
    arrsetlen(sketch->calls, first);
}

uint32_t sketch_close_rule(Sketch *sketch, uint32_t first, uint8_t symbol) {
    Grammar *grammar = sketch->grammar;
    uint32_t rule = add_rule(grammar, (char[]){(char)symbol, '\0'}, (Rule){0});
    arrput(grammar->definitions, (Definition){0});
    define(sketch, first, rule, arrcount(grammar->definitions) - 1);
    return rule;
}

void sketch_close_top(Sketch *sketch) {
    define(sketch, 0, GRAMMAR_START, GRAMMAR_START);
    sketch->grammar->definitions[GRAMMAR_START].set_count = arrcount(sketch->grammar->sets);
}

Affine frame_along(Vec3 origin, Vec3 heading, Vec3 right) {
    Vec3 back = vec_cross(right, heading);
    if (!(vec_length(back) > 1e-9))
        back = vec_cross(vec_along(fabs(heading.x) < 0.6 ? 0 : 2, 1), heading);
    back = vec_unit(back);
    return (Affine){{vec_cross(heading, back), heading, back}, origin};
}
