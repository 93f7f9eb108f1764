// Every call has its own `rand` on the table route. The truth is the exact route.
#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/crowd.h"
#include "tests/unit/scene/match.h"

TEST(a_crowd_has_the_objects_of_the_exact_route) {
    for (int i = 0; i < CROWD_CALL_COUNT; i++) {
        g_autofree char *moving_text = crowd_text(CROWD_CALLS[i], "t");
        g_autofree char *still_text = crowd_text(CROWD_CALLS[i], "1.75");
        Scene *moving = leaves_parse(moving_text, 0);
        Scene *still = leaves_parse(still_text, 0);
        CU_ASSERT(some_call_varies(moving) && still->summary.route == ROUTE_EXACT);
        CU_ASSERT(match_tables(still, moving, 1.75));
        CU_ASSERT(match_exports(still, moving, 1.75));
        scene_destroy(moving);
        scene_destroy(still);
    }
}

TEST(stars_do_not_share_places) {
    for (int count = 5000; count <= 50000; count *= 10) {
        g_autofree char *text = g_strdup_printf(
            "%d * { } star rule star { { x (100*rand) z (100*rand2) y (sin(t)) } box }", count);
        Scene *scene = leaves_parse(text, 0);
        g_auto(AnimatedTable) animated = leaves_table_at(scene, 1);
        AUTO_ARRAY Leaf *boxes = leaves_below(&animated.table, leaves_top(scene->table), 99, true);
        struct {
            Vec3 key;
        } *places = NULL;
        for (size_t i = 0; i < arrlenu(boxes); i++)
            (void)hmintern(places, boxes[i].matrix.origin);
        CU_ASSERT_EQUAL(hmlen(places), count);
        hmfree(places);
        scene_destroy(scene);
    }
}

TEST(an_endless_rule_with_rand_opens_and_its_bounds_hold) {
    Scene *scene = leaves_parse("r rule r md unlimited { box 3 * { ry 120 } "
                                "1 * { x (rand2) y 1 rz (40*rand3) s (0.4 + 0.3*rand) } r }",
                                0);
    const Table *table = scene->table;
    CU_ASSERT(scene->summary.endless && !scene->moves && some_call_varies(scene));
    CU_ASSERT_EQUAL(scene->notes->count, 0);
    for (uint32_t row = 0; row < table->row_count; row += 16) {
        Box bounds = table->rows[row].bounds;
        AUTO_ARRAY Leaf *boxes =
            leaves_below(table, (Leaf){AFFINE_IDENTITY, row, .seed = row}, 6, true);
        Box all = bounds;
        for (size_t i = 0; i < arrlenu(boxes); i++)
            all = box_join(all, box_transform(&boxes[i].matrix, BOX_UNIT));
        CU_ASSERT(vec_largest(vec_sub(box_half(all), box_half(bounds))) < 1e-6);
    }
    scene_destroy(scene);
}

// Were every `rand` 1, the rule would go on for ever in a line.
TEST(a_scale_that_may_reach_1_has_bounds_near_those_of_its_objects) {
    static const char *const SCALES[] = {"rand", "0.5 + 0.5*rand", "0.3 + 0.75*rand"};
    for (size_t i = 0; i < 2 * sizeof SCALES / sizeof *SCALES; i++) {
        g_autofree char *text = g_strdup_printf(
            "set maxobjects unlimited 5000 * { ry (t) } r rule r md %s { box { x 1 s (%s) } r }",
            i % 2 ? "300" : "unlimited", SCALES[i / 2]);
        Scene *scene = leaves_parse(text, 0);
        g_auto(AnimatedTable) animated = leaves_table_at(scene, 0);
        AUTO_ARRAY Leaf *boxes = leaves_below(&animated.table, leaves_top(scene->table), 40, true);
        double farthest = 0, bound = scene->summary.bounds.high.x;
        for (size_t k = 0; k < arrlenu(boxes); k++)
            farthest = fmax(farthest, box_transform(&boxes[k].matrix, BOX_UNIT).high.x);
        CU_ASSERT(scene->notes->count == 0 && arrlen(boxes) > 100000);
        CU_ASSERT(bound > farthest && bound < 3 * farthest);
        scene_destroy(scene);
    }
}

TEST(an_operand_without_a_useful_bound_is_refused_at_its_place) {
    static const char *const OPERANDS[] = {"1/rand", "1/(rand - 0.5)", "tan(pi*rand)"};
    for (size_t i = 0; i < sizeof OPERANDS / sizeof *OPERANDS; i++) {
        g_autofree char *call = g_strdup_printf("\n{ x (%s) } box", OPERANDS[i]);
        g_autofree char *text = crowd_text(call, "t");
        expect_refusal(text, 5, "min()");
    }
}
