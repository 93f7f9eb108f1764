// `set seed initial` and `set syncrandom true`. The routes choose differently, but must agree on
// which calls choose alike.
#include <glib.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/match.h"

static const char *const SETTINGS[] = {"set seed initial", "set syncrandom true"};

TEST(six_arms_are_alike) {
    for (int i = 0; i < 2; i++) {
        g_autofree char *text =
            g_strdup_printf("6 * { ry 60 } 1 * { x (2 + 0*t) } arm rule arm { %s walk }\n"
                            "rule walk md 30 { box { y 1 rz 15 s 0.95 } walk }\n"
                            "rule walk md 30 { box { y 1 rz -15 s 0.95 } walk }",
                            SETTINGS[i]);
        Scene *scene = leaves_parse(text, 0);
        AUTO_ARRAY Placement *boxes = match_export(scene, 0);
        size_t arm = arrlenu(boxes) / 6;
        CU_ASSERT(arm > 30 && arrlenu(boxes) == 6 * arm);
        for (size_t k = arm; k < arrlenu(boxes); k++) {
            Affine turn = affine_rotation(1, 60);
            Vec3 before = affine_point(&boxes[k - arm].matrix, BOX_UNIT_CENTER);
            Vec3 turned = affine_vector(&turn, vec_sub(before, BOX_UNIT_CENTER));
            Vec3 here = vec_sub(affine_point(&boxes[k].matrix, BOX_UNIT_CENTER), BOX_UNIT_CENTER);
            CU_ASSERT(vec_length(vec_sub(turned, here)) < 1e-9);
        }
        for (size_t k = 0; k < scene->notes->count; k++)
            CU_ASSERT(scene->notes->items[k].kind != NOTE_WARNING);
        scene_destroy(scene);
    }
}

enum { COLUMNS = 4, ROWS = 24, BOXES = COLUMNS * ROWS };

// What a box shows: its hue, whether it is tall, and its `rand`.
typedef struct {
    int hues[COLUMNS][ROWS];
    bool tall[COLUMNS][ROWS];
    double rand[COLUMNS][ROWS];
} Columns;

static void note_box(Columns *columns, const Affine *matrix, float hue) {
    Vec3 middle = affine_point(matrix, BOX_UNIT_CENTER);
    size_t x = (size_t)middle.x % COLUMNS;
    size_t y = (size_t)middle.y % ROWS;
    columns->hues[x][y] = (int)lroundf(hue);
    columns->tall[x][y] = matrix->axis[1].y > 0.75;
    columns->rand[x][y] = middle.z;
}

// The first column is called before the setting, and the last a generation later than the others.
static Columns columns_of(const char *setting, size_t budget) {
    g_autofree char *text = g_strdup_printf(
        "up %s 2 * { x 1 } up { x 3 } late rule late { up } rule up md %d { cell { y 1 } up }\n"
        "rule cell { { z (rand) color random } box }\n"
        "rule cell { { z (rand) color random s 1 0.5 1 } box }",
        setting, ROWS);
    Scene *scene = leaves_parse(text, budget);
    Columns exported = {0};
    Columns drawn = {0};
    AUTO_ARRAY Placement *boxes = match_export(scene, 0);
    AUTO_ARRAY Leaf *leaves = leaves_below(scene->table, leaves_top(scene->table), 99, true);
    CU_ASSERT_FATAL(arrlen(boxes) == BOXES && arrlen(leaves) == BOXES);
    for (size_t i = 0; i < arrlenu(boxes) && i < arrlenu(leaves); i++) {
        note_box(&exported, &boxes[i].matrix, boxes[i].color.hue);
        note_box(&drawn, &leaves[i].matrix, 360 * leaves[i].color.hue);
    }
    CU_ASSERT(memcmp(exported.hues, drawn.hues, sizeof drawn.hues) == 0);
    CU_ASSERT(memcmp(exported.tall, drawn.tall, sizeof drawn.tall) == 0);
    scene_destroy(scene);
    return exported;
}

// Whether a column is the same as column 1 from row `shift` on.
static bool repeats(const Columns *columns, int x, size_t shift) {
    bool hues =
        memcmp(columns->hues[x], columns->hues[1] + shift, (ROWS - shift) * sizeof(int)) == 0;
    bool tall = memcmp(columns->tall[x], columns->tall[1] + shift, ROWS - shift) == 0;
    CU_ASSERT_EQUAL(hues, tall);
    return hues;
}

TEST(both_routes_share_the_same_choices_and_colours_but_no_rand) {
    for (int i = 0; i < 2; i++) {
        Columns routes[] = {columns_of(SETTINGS[i], 0), columns_of(SETTINGS[i], 1)};
        for (int route = 0; route < 2; route++) {
            CU_ASSERT(repeats(&routes[route], 2, 0));
            CU_ASSERT(repeats(&routes[route], 3, 1) && !repeats(&routes[route], 3, 0));
            CU_ASSERT(i == 0 || repeats(&routes[route], 0, 0));
        }
        CU_ASSERT(i == 1 || !repeats(&routes[1], 0, 0));
        for (int k = 0; k < BOXES; k++)
            CU_ASSERT_DOUBLE_EQUAL(routes[0].rand[k / ROWS][k % ROWS],
                                   routes[1].rand[k / ROWS][k % ROWS], 1e-9);
    }
}

TEST(an_endless_rule_keeps_in_step) {
    Scene *scene =
        leaves_parse("set syncrandom true r\n"
                     "rule r md unlimited { box 2 * { ry 180 } 1 * { x 1 s 0.5 } r }\n"
                     "rule r md unlimited { box 2 * { ry 180 } 1 * { x 1 y 1 s 0.4 } r }",
                     0);
    AUTO_ARRAY Leaf *boxes = leaves_below(scene->table, leaves_top(scene->table), 9, true);
    struct {
        long key;
    } *heights = NULL;
    for (size_t i = 0; i < arrlenu(boxes); i++)
        (void)hmintern(heights, lround(1e9 * boxes[i].matrix.origin.y));
    CU_ASSERT(scene->summary.endless);
    CU_ASSERT(arrlen(boxes) == 255 && hmlen(heights) == 8);
    hmfree(heights);
    scene_destroy(scene);
}
