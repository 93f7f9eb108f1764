// The materials that a rule has as a point.
#include "core/impostor/bake.h"
#include "core/impostor/palette.h"
#include "tests/support/harness.h"

static const Hsva WHITE = {0, 0, 1, 1};

// Of the green light that its surfaces give.
static double mean_glow(const Impostor *impostor, const Table *table) {
    double glow = 0;
    FOR_EACH_OF (const Swatch, swatch, impostor->swatches, 0, impostor->swatch_count)
        glow += (double)swatch->share * material_glow(table_material(table, swatch->material)) *
                linear_light(tint_apply(&swatch->tint, WHITE, table->pool, 0)).y;
    return glow;
}

// Of the last rule to be baked, which is the highest.
static double glow_as_a_point(const char *text) {
    Scene *scene =
        scene_parse("a.es", text, strlen(text), &(SceneDesc){.exact_budget = 1}, &(Error){0});
    if (!scene)
        return NAN;
    AnimatedTable animated = animated_table_of(scene);
    Impostors impostors = {0};
    impostors_update(&impostors, &animated, 0, POINTS_POROUS);
    double glow = mean_glow(&impostors.list[impostors.lineup.impostor_count - 1], scene->table);
    impostors_finish(&impostors);
    animated_table_finish(&animated);
    scene_destroy(scene);
    return glow;
}

TEST(a_small_light_beside_a_matte_ball_of_its_colour_keeps_its_share) {
    // It has a ten thousandth of the area.
    double glow = glow_as_a_point("set material lamp light 10000 { color white } pair\n"
                                  "rule pair { sphere { x 4 s 0.01 } sphere::lamp }");
    CU_ASSERT_DOUBLE_EQUAL(glow, 1, 0.1);
}

TEST(the_tips_of_an_endless_rule_are_of_what_it_draws) {
    const char *texts[] = {"rule r md unlimited > box::lamp { 2 * { ry 180 } 1 * { x 1 s 0.6 } r }",
                           "rule r md unlimited { box::lamp 4 * { ry 90 } 1 * { x 1 s 0.6 } r }"};
    for (int i = 0; i < 2; i++) {
        char text[200];
        (void)snprintf(text, sizeof text, "set material lamp light 3 { color white } r %s",
                       texts[i]);
        CU_ASSERT_DOUBLE_EQUAL(glow_as_a_point(text), 3, 1e-3);
    }
}

TEST(more_materials_than_swatches_keep_the_mean_light_and_the_share_of_lights) {
    enum { COUNT = 24 };
    Material materials[COUNT];
    Shade shades[COUNT];
    double glow = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        materials[i] = i % 2 ? (Material){MATERIAL_LIGHT, .strength = (float)i}
                             : (Material){MATERIAL_METAL, .roughness = (float)i / COUNT};
        shades[i] = (Shade){TINT_UNCHANGED, i, 1, 0};
        glow += material_glow(materials[i]) / COUNT;
    }
    Table table = {.materials = materials, .material_count = COUNT};
    Impostor impostor = {0};
    palette_choose(shades, COUNT, WHITE, &table, &impostor);
    CU_ASSERT_DOUBLE_EQUAL(mean_glow(&impostor, &table), glow, 1e-3);
    for (uint32_t i = 0; i < COUNT; i++)
        CU_ASSERT_EQUAL(materials[impostor.swatches[shades[i].swatch].material].kind,
                        materials[i].kind);
}
