#include "core/base/containers.h"
#include "core/scene/export/objects.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/leaves.h"

static bool collect(void *context, const SceneObject *object, Error *err) {
    (void)err;
    Leaf **found = context;
    arrput(*found,
           ((Leaf){.matrix = object->here.matrix, .color = color_to_hsva(object->here.color)}));
    return true;
}

static bool is_among(const Leaf *leaves, const Leaf *wanted) {
    for (size_t i = 0; i < arrlenu(leaves); i++)
        if (vec_length(vec_sub(leaves[i].matrix.origin, wanted->matrix.origin)) < 1e-6 &&
            fabsf(leaves[i].color.hue - wanted->color.hue) < 1e-4F)
            return true;
    return false;
}

static void expect_the_drawn_objects(const char *text, double time) {
    Scene *scene = leaves_parse(text, 1);
    Error err = {0};
    CU_ASSERT_NOT_EQUAL(scene->summary.route, ROUTE_EXACT);
    AnimatedTable animated = leaves_table_at(scene, time);
    const Table *table = &animated.table;
    Leaf *drawn = leaves_below(table, leaves_top(table), 100, true);
    Leaf *listed = NULL;
    CU_ASSERT(scene_each_object(scene, &(ObjectsDesc){time, 10000, &listed, collect}, &err));
    CU_ASSERT(arrlen(drawn) > 20);
    CU_ASSERT_EQUAL(arrlen(listed), arrlen(drawn));
    for (size_t i = 0; i < arrlenu(drawn); i++)
        CU_ASSERT(is_among(listed, &drawn[i]));
    animated_table_finish(&animated);
    arrfree(drawn);
    arrfree(listed);
    scene_destroy(scene);
}

#define WEIGHTED                                                                                   \
    "rule r md 4 > box { { color random } box { y 1 rz 20 s 0.7 hue 9 } r { z 1 s 0.6 } r }\n"     \
    "rule r w 2 md 2 { { x (rand) hue 31 } box { y 2 s 0.8 } r }\n"

TEST(a_weighted_table_lists_the_objects_that_it_draws) {
    expect_the_drawn_objects("3 * { x 5 } r " WEIGHTED, 0);
    expect_the_drawn_objects("set maxobjects 200 3 * { x 5 } r " WEIGHTED, 0);
    expect_the_drawn_objects("set minsize 0.5 set seed 4 9 * { x 5 } r " WEIGHTED, 0);
}

TEST(moving_roots_list_the_objects_that_they_draw) {
    expect_the_drawn_objects("set maxdepth 5 40 * { x 5 } 1 * { y (t*rand) } r " WEIGHTED, 2.5);
}
