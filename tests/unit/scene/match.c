#include "tests/unit/scene/match.h"

#include <stdio.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/export/objects.h"
#include "core/scene/table/shape.h"
#include "tests/support/harness.h"

static bool same_shape(const Table *one, const Leaf *a, const Table *other, const Leaf *b,
                       bool colors) {
    const Vec3 slant = {0.3, -0.5, 0.8};
    if (one->rows[a->row].kind != other->rows[b->row].kind)
        return false;
    Box p = shape_box(&one->rows[a->row], &a->matrix);
    Box q = shape_box(&other->rows[b->row], &b->matrix);
    if (fabs(p.low.x - q.low.x) > 1e-4 * (1 + vec_largest(p.low))) // the usual case, made quick
        return false;
    double reach = shape_support(&one->rows[a->row], affine_pull_back(&a->matrix, slant)) -
                   shape_support(&other->rows[b->row], affine_pull_back(&b->matrix, slant)) +
                   vec_dot(slant, vec_sub(a->matrix.origin, b->matrix.origin));
    Rgb c = hsva_to_rgb(a->color);
    Rgb d = hsva_to_rgb(b->color);
    double color = vec_largest((Vec3){c.red - d.red, c.green - d.green, c.blue - d.blue}) +
                   fabsf(a->color.alpha - b->color.alpha);
    return vec_largest(vec_sub(p.low, q.low)) + vec_largest(vec_sub(p.high, q.high)) + fabs(reach) <
               1e-4 * (1 + vec_largest(p.low)) &&
           (!colors || color < 0.005);
}

bool match_tables(const Scene *exact, const Scene *unrolled, double time) {
    g_auto(AnimatedTable) animated = leaves_table_at(unrolled, time);
    const Table *one = exact->table;
    const Table *other = &animated.table;
    Leaf *wanted = leaves_below(one, leaves_top(one), 1000, true);
    Leaf *found = leaves_below(other, leaves_top(other), 1000, true);
    bool colors = scene_check_drawable(unrolled, &(Error){0});
    bool same = arrlen(wanted) == arrlen(found);
    for (size_t i = 0; same && i < arrlenu(wanted); i++) {
        size_t j = 0;
        while (j < arrlenu(found) && !same_shape(one, &wanted[i], other, &found[j], colors))
            j++;
        same = j < arrlenu(found);
        if (same)
            arrdelswap(found, j);
    }
    arrfree(wanted);
    arrfree(found);
    return same;
}

static bool collect(void *context, const SceneObject *object, Error *err) {
    (void)err;
    arrput(*(Placement **)context, object->here);
    return true;
}

Placement *match_export(const Scene *scene, double time) {
    Placement *found = NULL;
    CU_ASSERT(scene_each_object(scene, &(ObjectsDesc){time, 100000, &found, collect}, &(Error){0}));
    return found;
}

bool match_exports(const Scene *exact, const Scene *unrolled, double time) {
    AUTO_ARRAY Placement *wanted = match_export(exact, 0);
    AUTO_ARRAY Placement *found = match_export(unrolled, time);
    bool same = arrlen(wanted) == arrlen(found);
    for (size_t i = 0; same && i < arrlenu(wanted); i++) {
        size_t j = 0;
        while (j < arrlenu(found) && !(affine_equal(&wanted[i].matrix, &found[j].matrix) &&
                                       color_same(wanted[i].color, found[j].color)))
            j++;
        same = j < arrlenu(found);
        if (same)
            arrdelswap(found, j);
    }
    return same;
}

bool some_call_varies(const Scene *scene) {
    for (uint32_t i = 0; i < scene->table->call_count; i++)
        if (scene->table->calls[i].varies)
            return true;
    return false;
}

void expect_refusal(const char *text, int line, const char *words) {
    Error err = {0};
    Scene *scene = scene_parse("a.es", text, strlen(text), &(SceneDesc){.exact_budget = 1}, &err);
    bool refused = !scene && err.line == line && strstr(err.message, words);
    if (!refused)
        printf("\n%s\n%d: %s\n", text, err.line, err.message);
    CU_ASSERT(refused);
    scene_destroy(scene);
}
