#include "core/grammar/sketch/measure.h"

#include "core/base/math/box.h"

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
    AUTO_ARRAY Hull *hulls = NULL;
    PUT_FOR_RULES(hulls, grammar, (Hull){0});
    for (size_t i = 0; i < arrlenu(grammar->rules); i++)
        hulls[i] = hull_of_shape(grammar->rules[i].primitive, thin);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL (call, grammar, definition) {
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
    AUTO_ARRAY double *counts = NULL;
    PUT_FOR_RULES(counts, grammar, 0);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL (call, grammar, definition) {
            counts[definition->rule] +=
                counts[call->rule] + PRIMITIVES[grammar->rules[call->rule].primitive].counted;
        }
    }
    return counts[GRAMMAR_START];
}

double measure_area(const Grammar *grammar) {
    AUTO_ARRAY double *areas = NULL;
    PUT_FOR_RULES(areas, grammar, 0);
    for (size_t i = 0; i < arrlenu(grammar->definitions); i++) {
        const Definition *definition = definition_in_order(grammar, i);
        FOR_EACH_TURTLE_CALL (call, grammar, definition) {
            const Vec3 *axes = grammar->loops[call->first_loop].matrix.axis;
            areas[definition->rule] +=
                vec_length(axes[0]) * vec_length(axes[1]) *
                (areas[call->rule] + PRIMITIVES[grammar->rules[call->rule].primitive].counted);
        }
    }
    return areas[GRAMMAR_START];
}
