#include <stdlib.h>
#include <string.h>

#include "core/base/math/box.h"
#include "core/view/framing.h"
#include "core/view/zoom/anchor.h"
#include "tests/support/harness.h"

typedef struct {
    Scene *scene;
    AnimatedTable animated;
    RootFinder finder;
    Shot shot;
    Error err;
} Fixture;

// `text` is NULL for the sponge.
static void start(Fixture *f, const char *text, const char *at) {
    *f = (Fixture){.shot.pose.camera = {{1.5, 1.25, 2}, {0.5, 0.5, 0.5}, {0, 1, 0}, {0}}};
    f->scene = text ? scene_parse("a.es", text, strlen(text), &(SceneDesc){0}, &f->err)
                    : scene_load("sponge", &(SceneDesc){0}, &f->err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(f->scene);
    f->animated = animated_table_of(f->scene);
    root_finder_init(&f->finder, &f->animated);
    CU_ASSERT_FATAL(address_parse(&f->shot.pose.camera.at, at, (SourcePos){0}, &f->err));
}

static void finish(Fixture *f) {
    address_finish(&f->shot.pose.camera.at);
    root_finder_finish(&f->finder);
    animated_table_finish(&f->animated);
    scene_destroy(f->scene);
}

TEST(an_address_is_printed_as_it_is_read) {
    Address address;
    Error err;
    CU_ASSERT_FATAL(
        address_parse(&address, "0.0.19^40.19.7.Town.row:0.row:12^3", (SourcePos){0}, &err));
    char *text = address_format(&address);
    CU_ASSERT_STRING_EQUAL(text, "0.0.19^41.7.town.row.row:12^3");
    free(text);
    address_finish(&address);
    static const char *const WRONG[] = {"1.", ".1",  "1^", "-1", "1,2", "1^99999999999",
                                        "a:", "a:b", "a-b"};
    for (size_t i = 0; i < sizeof WRONG / sizeof *WRONG; i++)
        CU_ASSERT(!address_parse(&address, WRONG[i], (SourcePos){0}, &err));
}

TEST(a_wrong_index_is_named_with_what_was_allowed) {
    Fixture f;
    start(&f, NULL, "0.3.20");
    CU_ASSERT(!anchor_check(&f.finder.tree.chains, &f.shot.pose.camera.at, &f.err));
    CU_ASSERT_PTR_NOT_NULL(strstr(f.err.message, "number 3"));
    CU_ASSERT_PTR_NOT_NULL(strstr(f.err.message, "0 to 19"));
    finish(&f);
}

TEST(a_distant_eye_gets_the_top_node_alone) {
    Fixture f;
    ViewRoots view;
    start(&f, NULL, "");
    CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
    CU_ASSERT(view.root_count == 1 && view.opened_count == 0 && view.cut);
    CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
    CU_ASSERT(!view.cut && vec_largest(view.camera_move.origin) == 0);
    finish(&f);
}

TEST(cells_that_meet_a_hundred_levels_down_touch) {
    Fixture f;
    ViewRoots view;
    start(&f, NULL, "0.0.19^100");
    f.shot.pose.camera.eye = (Vec3){1.5, 1.5, 1.5};
    f.shot.pose.camera.target = (Vec3){1.5, 1.5, 0};
    CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
    int touching = 0;
    int farthest = 0;
    for (const Root *root = view.roots; root < view.roots + view.root_count; root++) {
        Affine matrix = affine_times(&root->matrix, ldexp(1, root->exponent));
        Box box = box_transform(&matrix, BOX_UNIT);
        Vec3 corner = {-0.5, -0.5, 0.5}; // the anchor's (1, 1, 1) in view space
        Vec3 gap = vec_sub(vec_greater(box.low, vec_lesser(corner, box.high)), corner);
        touching += root->exponent < 8 && vec_largest(gap) < 1e-12;
        farthest = root->exponent > farthest ? root->exponent : farthest;
    }
    CU_ASSERT_EQUAL(touching, 4);
    CU_ASSERT(farthest >= 100 * log2(3));
    finish(&f);
}

TEST(an_eye_inside_a_solid_rule_opens_a_bounded_number_of_nodes) {
    Fixture f;
    ViewRoots view;
    start(&f, "r rule r md unlimited > box { 8 * { ry 45 rx 9 } 1 * { x 0.1 s 0.8 } r }", "");
    f.shot.pose.camera.eye = (Vec3){0.5, 0.5, 0.6};
    CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
    CU_ASSERT(view.root_count > 1 && view.root_count + view.opened_count <= MAX_ROOTS);
    finish(&f);
}

TEST(a_flight_has_no_floor_and_its_view_never_jumps) {
    Fixture f;
    ViewRoots view;
    start(&f, NULL, "");
    Camera *camera = &f.shot.pose.camera;
    camera->target = (Vec3){1, 1, 1};
    for (int step = 0; step < 400; step++) {
        Vec3 back = vec_scale(vec_sub(camera->eye, camera->target), step < 200 ? 0.7 : 1 / 0.7);
        camera->eye = vec_add(camera->target, back);
        double scale = 0;
        CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
        CU_ASSERT_FATAL(anchor_follow(&f.finder, camera, 0, vec_length(back), &scale, &f.err));
        CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
        CU_ASSERT(!view.cut && vec_length(view.camera_move.origin) < 1e-12);
        CU_ASSERT_DOUBLE_EQUAL(view.camera_move.axis[2].z, scale, 1e-9 * scale);
        if (step == 199)
            CU_ASSERT(camera->at.length > 58);
    }
    CU_ASSERT(camera->at.length <= 1);
    finish(&f);
}

// The roots that are within a hundred units of the eye, and the sum of their distances.
static void sum_near_roots(const char *at, int *count, double *sum) {
    Fixture f;
    ViewRoots view;
    start(&f,
          "r rule r md unlimited { 8 * { y 0.3 s 0.96 } sphere\n"
          "3 * { ry 120 } 1 * { y 2.2 rz 38 y 0.4 s 0.6 } r }",
          at);
    f.shot.pose.camera = (Camera){{5, 3, 10}, {0.5, 3.5, 0.5}, {0, 1, 0}, f.shot.pose.camera.at};
    CU_ASSERT_FATAL(roots_find(&f.finder, &f.shot.pose, &view, &f.err));
    CU_ASSERT(view.root_count + view.opened_count <= MAX_ROOTS);
    for (const Root *root = view.roots; root < view.roots + view.root_count; root++) {
        double distance = ldexp(vec_length(root->matrix.origin), root->exponent);
        *count += distance < 100;
        *sum += distance < 100 ? distance : 0;
    }
    finish(&f);
}

TEST(a_self_similar_scene_has_the_same_surroundings_at_any_depth) {
    int shallow = 0, deep = 0;
    double shallow_sum = 0, deep_sum = 0;
    sum_near_roots("0.8^100", &shallow, &shallow_sum);
    sum_near_roots("0.8^700", &deep, &deep_sum);
    CU_ASSERT(shallow > 50);
    CU_ASSERT_EQUAL(deep, shallow);
    CU_ASSERT_DOUBLE_EQUAL(deep_sum, shallow_sum, 1e-6);
}

TEST(following_time_and_placing_a_camera_leave_the_scene_as_it_is) {
    Fixture f;
    ViewRoots view;
    start(&f, "box { x (3 * t) } box", "");
    const Table *shared = f.scene->table;
    const Table *own = &f.animated.table;
    double reach = shared->rows[shared->top_row].bounds.high.x;
    CU_ASSERT_FATAL(animated_table_move_calls(&f.animated, 100, &f.err));
    CU_ASSERT(own->rows[own->top_row].bounds.high.x >= 301);
    CU_ASSERT_DOUBLE_EQUAL(own->calls[1].matrix.origin.x, 300, 1e-9);
    CU_ASSERT_EQUAL(shared->rows[shared->top_row].bounds.high.x, reach);
    CU_ASSERT_EQUAL(shared->calls[1].matrix.origin.x, 0);
    uint32_t revision = own->revision;
    Shot shot;
    CU_ASSERT(
        framing_shot(f.scene, &(FramingDesc){.width = 8, .height = 8, .time = 100}, &shot, &f.err));
    CU_ASSERT(roots_find(&f.finder, &shot.pose, &view, &f.err));
    CU_ASSERT(animated_table_seek(&f.animated, 100.5, &f.err));
    CU_ASSERT_EQUAL(own->revision, revision);
    finish(&f);
}

TEST(an_address_has_the_same_frame_on_the_exact_route) {
    Fixture f;
    Affine map;
    start(&f, "box r rule r md 5 { box 2 * { x 1 s 1/2 } r }", "1.2.1");
    CU_ASSERT_FATAL(anchor_relate(&f.finder.tree.chains, &f.shot.pose.camera.at, &(Address){0}, 0,
                                  &map, &f.err));
    CU_ASSERT_DOUBLE_EQUAL(affine_point(&map, BOX_UNIT_CENTER).x, 0.5 + 1.5 + 0.25, 1e-15);
    CU_ASSERT_DOUBLE_EQUAL(map.axis[1].y, 0.125, 1e-15);
    finish(&f);
}

TEST(a_subject_on_a_huge_floor_fills_the_picture) {
    Fixture f;
    Shot shot;
    start(&f, "{ y -1 s 600 0.1 600 } box { x 7 } sphere", "");
    CU_ASSERT_FATAL(
        framing_shot(f.scene, &(FramingDesc){.width = 64, .height = 48}, &shot, &f.err));
    double distance = vec_length(vec_sub(shot.pose.camera.eye, (Vec3){7.5, 0.5, 0.5}));
    CU_ASSERT_DOUBLE_EQUAL(tan(asin(0.5 / distance)) / tan(M_PI / 6), 0.9, 0.01);
    finish(&f);
}

static Vec3 framed_eye(const char *text) {
    Fixture f;
    Shot shot;
    start(&f, text, "");
    CU_ASSERT_FATAL(
        framing_shot(f.scene, &(FramingDesc){.width = 64, .height = 48}, &shot, &f.err));
    finish(&f);
    return shot.pose.camera.eye;
}

TEST(a_framed_cube_shows_three_faces) {
    Vec3 beyond_corner = vec_sub(framed_eye("box"), (Vec3){1, 1, 1});
    CU_ASSERT(lesser(beyond_corner.x, lesser(beyond_corner.y, beyond_corner.z)) > 0.25);
}

TEST(a_subject_is_framed_from_its_own_side_of_a_wall) {
    CU_ASSERT(framed_eye("{ s 200 200 0.1 } box { z -0.55 } sphere").z < 0);
    CU_ASSERT(framed_eye("{ s 200 200 0.1 } box { z 0.55 } sphere").z > 1);
    CU_ASSERT(framed_eye("{ s 0.1 200 200 } box { x -0.55 } sphere").x < 0);
    CU_ASSERT(framed_eye("{ s 200 0.1 200 } box 4 * { x 1 } 1 * { y -0.55 } sphere").y < 0);
}

TEST(what_is_half_sunk_in_a_beam_is_framed_from_its_open_side) {
    CU_ASSERT(
        framed_eye("{ y 0.5 s 5 1 1 } box 1 * { x -2 } 9 * { x 0.4 } 1 * { s 0.3 } sphere").y <
        0.5);
    CU_ASSERT(
        framed_eye("{ y -0.5 s 5 1 1 } box 1 * { x -2 } 9 * { x 0.4 } 1 * { s 0.3 } sphere").y >
        0.5);
}

TEST(a_slanting_sheet_is_not_framed_edge_on) {
    Vec3 eye = vec_sub(framed_eye("1 * { ry -58 x -10 y -10 } 19 * { x 1 } 19 * { y 1 } box"),
                       BOX_UNIT_CENTER);
    Affine turn = affine_rotation(1, -58);
    CU_ASSERT(fabs(vec_dot(vec_unit(eye), turn.axis[2])) > 0.5);
}
