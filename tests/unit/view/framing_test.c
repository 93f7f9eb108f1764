// Automatic framing, against where the exported objects land in the picture.
#include <stdio.h>

#include "core/base/math/box.h"
#include "core/scene/export/objects.h"
#include "core/view/framing.h"
#include "core/view/subject/subject.h"
#include "tests/support/harness.h"

#define STRAND                                                                                     \
    "rule strand { box { x 1 rz 9 ry 3 } strand } rule strand { box { x 1 rx 50 rz -9 } strand }"
#define WANDERERS "set maxdepth 602 set maxobjects unlimited "

static Scene *parse(const char *text, size_t budget) {
    Scene *scene =
        scene_parse("a.es", text, strlen(text), &(SceneDesc){.exact_budget = budget}, &(Error){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    return scene;
}

typedef struct {
    Affine view; // from the world
    double slope;
    Box seen; // the picture runs from -1 to 1
} Picture;

// Floors are left out.
static bool project(void *context, const SceneObject *object, Error *err) {
    (void)err;
    Picture *picture = context;
    Vec3 at = affine_point(&picture->view, affine_point(&object->here.matrix, BOX_UNIT_CENTER));
    Vec3 spot = {at.x / (at.z * picture->slope), at.y / (at.z * picture->slope), 0};
    if (affine_largest_axis_entry(&object->here.matrix) < 100)
        picture->seen = box_join(picture->seen, (Box){spot, spot});
    return true;
}

// The call at the address is moved by `shift`, and holds all the objects.
static void expect_framed(const char *text, size_t budget, const char *at, Vec3 shift) {
    Scene *scene = parse(text, budget);
    Error err = {0};
    Address address;
    Shot shot;
    Picture picture = {.seen = BOX_EMPTY};
    CU_ASSERT_FATAL(address_parse(&address, at, (SourcePos){0}, &err));
    CU_ASSERT_FATAL(framing_shot(scene, &(FramingDesc){100, 100, .at = &address}, &shot, &err));
    Camera camera = {.eye = vec_add(shot.pose.camera.eye, shift),
                     .target = vec_add(shot.pose.camera.target, shift),
                     .up = shot.pose.camera.up};
    CU_ASSERT(camera_view(&camera, &picture.view, &err));
    picture.slope = tan(shot.lens.fov * M_PI / 360);
    CU_ASSERT(scene_each_object(scene, &(ObjectsDesc){0, 10000000, &picture, project}, &err));
    double fill = box_longest(picture.seen) / 2;
    double reach = greater(vec_largest(picture.seen.low), vec_largest(picture.seen.high));
    if (!(fill > 0.75 && reach < 1))
        printf("\n%s\nfills %g and reaches %g\n", text, fill, reach);
    CU_ASSERT(fill > 0.75 && reach < 1);
    address_finish(&shot.pose.camera.at);
    address_finish(&address);
    scene_destroy(scene);
}

TEST(random_walks_fill_the_picture_on_every_route) {
    static const Vec3 NONE = {0, 0, 0};
    for (size_t budget = 0; budget < 2; budget++) {
        expect_framed(WANDERERS "200 * { ry 1.7 } strand " STRAND, budget, "", NONE);
        expect_framed(WANDERERS "{ y -300 s 4000 1 4000 } box 200 * { ry 1.7 } strand " STRAND,
                      budget, "", NONE);
        expect_framed(WANDERERS "{ x 5000 } all rule all { 200 * { ry 1.7 } strand } " STRAND,
                      budget, "0", (Vec3){5000, 0, 0});
    }
    expect_framed(WANDERERS "1 * { y (sin(t)) } 200 * { ry 1.7 } strand " STRAND, 0, "", NONE);
    expect_framed("set maxobjects unlimited 200 * { } r "
                  "rule r md 300 { box { x 1 rz (360*rand) rx (360*rand2) } r }",
                  1, "", NONE);
}

TEST(a_rare_far_object_stays_in_the_picture) {
    expect_framed(WANDERERS "200 * { ry 1.7 } strand { x 2000 } r " STRAND
                            " rule r md 500 > box { { y 2 } r }",
                  1, "", (Vec3){0, 0, 0});
}

TEST(bounds_are_tight_only_where_objects_reach_them) {
    static const struct {
        const char *text;
        size_t budget;
        bool tight;
    } CASES[] = {{WANDERERS "9 * { ry 40 } strand " STRAND, 0, true},
                 {WANDERERS "9 * { ry 40 } strand " STRAND, 1, false},
                 {"9 * { x 1 } r rule r { box } rule r { sphere }", 1, true},
                 {"r rule r md unlimited { box { x 1 rz 37 s 0.7 } r { y 1 s 0.5 } r }", 0, true},
                 {"{ y (sin(t)) } box", 0, false},
                 {"rule r { box }", 0, false}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        Scene *scene = parse(CASES[i].text, CASES[i].budget);
        CU_ASSERT_EQUAL(subject_fills_bounds(scene), CASES[i].tight);
        scene_destroy(scene);
    }
}
