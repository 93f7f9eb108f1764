#include <stdio.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/leaves.h"

static Scene *parse_cubes(const char *settings, const char *depth) {
    char text[256];
    snprintf(text, sizeof text,
             "%s\nr\nrule r md %s > box {\n"
             "1 * { s 1/3 x -3 y -3 z -3 } 2 * { x 2 } 2 * { y 2 } 2 * { z 2 } r }",
             settings, depth);
    return leaves_parse(text, 0);
}

TEST(the_sponge_is_one_row_bounded_by_the_unit_cube) {
    Scene *scene = leaves_load("sponge");
    const Table *table = scene->table;
    const TableRow *row = &table->rows[table->calls[0].row];
    CU_ASSERT_EQUAL(table->row_count, 3); // with the top, and the box that its tips are
    CU_ASSERT_EQUAL(table->rows[row->successor].kind, ROW_BOX);
    CU_ASSERT(vec_largest(row->bounds.low) == 0);
    CU_ASSERT(vec_largest(vec_sub(row->bounds.high, (Vec3){1, 1, 1})) == 0);
    CU_ASSERT(row->cull_scale == 1);
    CU_ASSERT(scene->summary.endless);
    CU_ASSERT_STRING_EQUAL(scene->summary.ended_by, "nothing");
    scene_destroy(scene);
}

TEST(bounds_of_a_turning_rule_are_those_of_its_objects) {
    static const char TEXT[] = "r rule r md 7 > box { { x 0.3 rz 37 rx 20 s 0.55 } r "
                               "{ y -0.3 ry 71 s 0.6 } r { z 0.4 rx -50 s 0.5 } r }";
    Scene *exact = leaves_parse(TEXT, 0);
    Scene *unrolled = leaves_parse(TEXT, 1);
    Vec3 slack = vec_sub(box_half(unrolled->summary.bounds), box_half(exact->summary.bounds));
    CU_ASSERT(vec_largest(slack) < 0.003);
    scene_destroy(exact);
    scene_destroy(unrolled);
}

TEST(default_limits_are_lifted_only_if_they_leave_nothing) {
    Scene *scene = parse_cubes("", "15");
    CU_ASSERT(scene->summary.limits_lifted && scene->summary.counted);
    CU_ASSERT_EQUAL(scene->summary.objects, pow(8, 15));
    CU_ASSERT_EQUAL(scene->summary.route, ROUTE_TABLE);
    scene_destroy(scene);

    scene = parse_cubes("box", "15");
    CU_ASSERT_EQUAL(scene->summary.objects, 1);
    CU_ASSERT(leaves_warned(scene, "set maxobjects unlimited"));
    scene_destroy(scene);
}

TEST(a_limit_that_the_file_sets_always_holds) {
    static const char *const LIMITS[] = {"set maxobjects 1000000000", "set maxdepth 12"};
    for (int i = 0; i < 2; i++) {
        Scene *scene = parse_cubes(LIMITS[i], "unlimited");
        CU_ASSERT_EQUAL(scene->summary.objects, 0);
        CU_ASSERT_STRING_EQUAL(scene->summary.ended_by, i ? "maxdepth" : "maxobjects");
        scene_destroy(scene);
    }
}

TEST(a_count_too_large_for_a_double_has_a_logarithm) {
    Scene *scene = parse_cubes("", "500");
    CU_ASSERT(!scene->summary.counted && !scene->summary.endless);
    CU_ASSERT_DOUBLE_EQUAL(scene->summary.log10_objects, 500 * log10(8), 1e-6);
    scene_destroy(scene);
}

TEST(weights_share_out_the_calls_in_the_table) {
    Scene *scene = leaves_parse("4000 * { x 1 } r rule r w 3 { box } rule r { }", 1);
    const Table *table = scene->table;
    Leaf *leaves = leaves_below(table, leaves_top(table), 99, true);
    CU_ASSERT_EQUAL(scene->summary.route, ROUTE_MIXED);
    CU_ASSERT_DOUBLE_EQUAL(arrlen(leaves), 3000, 100);
    arrfree(leaves);
    scene_destroy(scene);
}

TEST(a_mesh_has_the_same_extent_by_either_route) {
    static const char TEXT[] = "r rule r md 9 { mesh { z 1 rx 20 s 0.9 } r }";
    Scene *exact = leaves_parse(TEXT, 0);
    Scene *unrolled = leaves_parse(TEXT, 1);
    Box a = exact->summary.bounds;
    Box b = unrolled->summary.bounds;
    CU_ASSERT(vec_largest(vec_sub(a.low, b.low)) + vec_largest(vec_sub(a.high, b.high)) < 0.01);
    scene_destroy(exact);
    scene_destroy(unrolled);
}

// The colours are those that Structure Synth 1.5 exports.
TEST(a_grey_or_an_excess_from_color_is_inherited_alike_on_both_routes) {
    static const struct {
        const char *text;
        Rgb wanted;
    } CASES[] = {
        {"{ color red h -20 } r rule r { { x 1 } box }", {1, 0, 0.333F}},
        {"{ color white h -90 } r rule r { { x 1 } box }", {1, 1, 1}},
        {"{ color blue b 2 } r rule r { { x 1 } q } rule q { { b 0.25 } box }", {0, 0, 0.25F}},
        {"{ color white } r rule r { { blend blue 1 } box }", {1, 0.5F, 1}},
        {"set colorpool list:white { color random } r rule r { { blend blue 1 } box }",
         {1, 0.5F, 1}},
        {"set colorpool list:white { color random blend blue 1 } box", {0.5F, 1, 0.5F}}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        for (size_t budget = 0; budget < 2; budget++) {
            char text[128];
            // The idle calls take the scene past a budget of 1.
            snprintf(text, sizeof text, "2 * { } all rule all { } %s", CASES[i].text);
            Scene *scene = leaves_parse(text, budget);
            CU_ASSERT_EQUAL(scene->summary.route, budget ? ROUTE_TABLE : ROUTE_EXACT);
            const Table *table = scene->table;
            Leaf *leaves = leaves_below(table, leaves_top(table), 9, true);
            CU_ASSERT_EQUAL_FATAL(arrlen(leaves), 1);
            Rgb a = hsva_to_rgb(leaves ? leaves->color : (Hsva){0});
            Rgb b = CASES[i].wanted;
            CU_ASSERT(vec_largest((Vec3){a.red - b.red, a.green - b.green, a.blue - b.blue}) <
                      0.01);
            arrfree(leaves);
            scene_destroy(scene);
        }
    }
}

TEST(flat_frames_are_invertible_on_both_routes) {
    for (size_t budget = 0; budget < 2; budget++) {
        Scene *scene = leaves_parse("{ s 1 0 1 } box { s 0 } box { s 0 } dot { s 0 0 2 } r "
                                    "{ matrix 1 1 0 1 1 0 0 0 1 } box rule r { box }",
                                    budget);
        const Table *table = scene->table;
        Leaf *leaves = leaves_below(table, leaves_top(table), 9, true);
        CU_ASSERT_EQUAL(arrlen(leaves), 4);
        for (size_t i = 0; i < arrlenu(leaves); i++)
            CU_ASSERT(affine_invert(&leaves[i].matrix, &(Affine){0}));
        arrfree(leaves);
        scene_destroy(scene);
    }
}

TEST(a_huge_loop_product_is_refused_at_its_place) {
    static const char TEXT[] = "\n99999 * { x 1 } 99999 * { y 1 } 99999 * { z 1 } box";
    Error err = {0};
    CU_ASSERT_PTR_NULL(scene_parse("a.es", TEXT, strlen(TEXT), &(SceneDesc){0}, &err));
    CU_ASSERT_EQUAL(err.line, 2);
    CU_ASSERT_PTR_NOT_NULL(strstr(err.message, "limit"));
}

TEST(an_expression_fails_at_its_place_and_only_at_its_time) {
    Scene *scene = leaves_parse("box\n{ x (1 / (t * (t - 3))) } box", 0);
    Error err = {0};
    CU_ASSERT(scene_check_time(scene, 2.9, &err));
    CU_ASSERT(!scene_check_time(scene, 3, &err));
    CU_ASSERT_EQUAL(err.line, 2);
    CU_ASSERT_PTR_NOT_NULL(strstr(err.message, "zero"));
    CU_ASSERT(scene_check_time(scene, 5, &err));
    scene_destroy(scene);
}

TEST(a_pile_is_counted_but_refused_for_drawing_at_its_rule) {
    Scene *scene = leaves_parse("r\nrule r md 40 > box { { x 1 rz 7 } r { y 1 rx 11 } r }", 0);
    Error err = {0};
    CU_ASSERT_EQUAL(scene->summary.objects, 0x1p40);
    CU_ASSERT(!scene_check_drawable(scene, &err));
    CU_ASSERT_EQUAL(err.line, 2);
    scene_destroy(scene);

    scene =
        leaves_parse("999 * { x 1 } p rule p { 999 * { y 1 } q } rule q { 999 * { z 1 } box }", 0);
    CU_ASSERT(scene_check_drawable(scene, &err));
    scene_destroy(scene);
}

static size_t shapes_in(const char *text) {
    Scene *scene = leaves_parse(text, 0);
    const Table *table = scene->table;
    Leaf *leaves = leaves_below(table, leaves_top(table), 99, true);
    size_t count = arrlenu(leaves);
    CU_ASSERT_EQUAL(scene->summary.objects, 1000);
    arrfree(leaves);
    scene_destroy(scene);
    return count;
}

TEST(only_opaque_and_equal_copies_are_spared) {
    CU_ASSERT_EQUAL(shapes_in("1000 * { } box"), 64);
    CU_ASSERT_EQUAL(shapes_in("1 * { a 0.01 } 1000 * { } box"), 1000);
    CU_ASSERT_EQUAL(shapes_in("1000 * { x 1e-9 } box"), 1000);
    CU_ASSERT_EQUAL(shapes_in("1000 * { sat 0.999 } box"), 1000);
}

static void expect_boxes_on_both_routes(const char *text, size_t wanted) {
    for (size_t budget = 0; budget < 2; budget++) {
        Scene *scene = leaves_parse(text, budget);
        const Table *table = scene->table;
        Leaf *boxes = leaves_below(table, leaves_top(table), 100, true);
        CU_ASSERT_EQUAL(scene->summary.route == ROUTE_EXACT, budget == 0);
        CU_ASSERT_EQUAL(arrlenu(boxes), wanted);
        arrfree(boxes);
        scene_destroy(scene);
    }
}

// The first rule runs once, and then retires on each of the four calls that the second makes.
TEST(a_rule_with_md_0_stays_retired_on_both_routes) {
    expect_boxes_on_both_routes(
        "once rule once md 0 > again { box { x 1 } once } rule again md 4 { box { y 1 } once }", 5);
}

// Whether a call is invisible must not be taken from the first of its loop.
TEST(a_random_alpha_hides_the_same_calls_on_both_routes) {
    const char *text = "100 * { x 1 } 1 * { a (max(0, rand - 0.5)) } box";
    Scene *scene = leaves_parse(text, 0);
    const Table *table = scene->table;
    Leaf *boxes = leaves_below(table, leaves_top(table), 100, true);
    CU_ASSERT(arrlen(boxes) > 30 && arrlen(boxes) < 70);
    expect_boxes_on_both_routes(text, arrlenu(boxes));
    arrfree(boxes);
    scene_destroy(scene);
}
