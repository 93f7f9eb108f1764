// Seeds and colour pools. Where a figure is not worked out here, Structure Synth 1.5 exported it.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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

static Leaf *objects_of(const char *name, const char *text, SceneDesc desc) {
    Error err = {0};
    Scene *scene = scene_parse(name, text, strlen(text), &desc, &err);
    CU_ASSERT_PTR_NOT_NULL_FATAL(scene);
    Leaf *found = NULL;
    CU_ASSERT(scene_each_object(scene, &(ObjectsDesc){0, 10000, &found, collect}, &err));
    scene_destroy(scene);
    return found;
}

// One letter for each of a row of choices between a red and a blue box.
static void expect_choices(const char *settings, SceneDesc desc, const char *wanted) {
    char text[200];
    snprintf(text, sizeof text, "%s 12 * { x 1 } r rule r { box } rule r { { color blue } box }",
             settings);
    Leaf *boxes = objects_of("a.es", text, desc);
    char got[13] = "";
    for (size_t i = 0; i < arrlenu(boxes) && i < 12; i++)
        got[i] = boxes[i].color.hue == 0 ? 'r' : 'b';
    CU_ASSERT_STRING_EQUAL(got, wanted);
    arrfree(boxes);
}

// The letters are the top bits of MT19937's draws from seed 1, less those that start a generation.
TEST(the_toolbar_seed_comes_one_draw_before_set_seed) {
    expect_choices("", (SceneDesc){0}, "bbbrrrbrrrrr");
    expect_choices("set seed 1", (SceneDesc){.grammar.seed_kind = SEED_TOOLBAR, .grammar.seed = 9},
                   "bbbrrrbrrrrr");
    expect_choices("set seed 1", (SceneDesc){.grammar.seed_kind = SEED_SET, .grammar.seed = 9},
                   "bbbrrrbrrrrr");
    expect_choices("", (SceneDesc){.grammar.seed_kind = SEED_TOOLBAR, .grammar.seed = 1},
                   "bbrrrbrrrrrr");
}

TEST(random_hues_are_those_of_structure_synth) {
    Leaf *boxes =
        objects_of("a.es", "{ color blue h 200 } box { color random } box { color random } box",
                   (SceneDesc){0});
    CU_ASSERT_EQUAL_FATAL(arrlen(boxes), 3);
    for (int i = 0; boxes && i < 3; i++)
        CU_ASSERT_DOUBLE_EQUAL(360 * boxes[i].color.hue, ((double[]){37, 235, 72})[i], 1e-3);
    arrfree(boxes);
}

// The pool holds red three times as often as blue.
static void expect_pool(const char *name, const char *pool) {
    char text[200];
    snprintf(text, sizeof text, "set colorpool %s 2000 * { x 1 } r rule r { { color random } box }",
             pool);
    for (size_t budget = 0; budget < 2; budget++) {
        Leaf *boxes = objects_of(name, text, (SceneDesc){.exact_budget = budget});
        int red = 0;
        int blue = 0;
        for (size_t i = 0; i < arrlenu(boxes); i++) {
            Rgb rgb = hsva_to_rgb(boxes[i].color);
            red += rgb.red > 0.99 && rgb.green + rgb.blue < 0.01;
            blue += rgb.blue > 0.99 && rgb.green + rgb.red < 0.01;
        }
        CU_ASSERT_EQUAL(red + blue, 2000);
        CU_ASSERT_DOUBLE_EQUAL(red, 1500, 150);
        arrfree(boxes);
    }
}

TEST(a_list_pool_weighs_its_repeats_on_both_routes) {
    expect_pool("a.es", "list:red,#f00,blue,RED");
}

TEST(an_image_pool_is_found_beside_the_scene_on_both_routes) {
    char folder[] = "/tmp/thicket-XXXXXX";
    CU_ASSERT_PTR_NOT_NULL_FATAL(mkdtemp(folder));
    char image[64];
    char scene[64];
    snprintf(image, sizeof image, "%s/Pool.ppm", folder);
    snprintf(scene, sizeof scene, "%s/a.es", folder);
    static const char PIXELS[] = "P6 2 2 255\n\xff\0\0\xff\0\0\0\0\xff\xff\0\0";
    FILE *out = fopen(image, "wb");
    fwrite(PIXELS, 1, sizeof PIXELS - 1, out);
    fclose(out);
    expect_pool(scene, "image:Pool.ppm");
    unlink(image);
    rmdir(folder);
}
