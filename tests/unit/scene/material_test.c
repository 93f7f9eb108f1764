// The material that each primitive of a table has.
#include <glib.h>

#include <glib/gstdio.h>

#include "tests/support/harness.h"
#include "tests/unit/scene/leaves.h"

static const Material MATTE = {0}, BRASS = {MATERIAL_METAL, .roughness = 0.25F};

static size_t count_made_of(const Scene *scene, Material material) {
    const Table *table = scene->table;
    AUTO_ARRAY Leaf *leaves = leaves_below(table, leaves_top(table), 40, true);
    size_t count = 0;
    FOR_EACH_OF (const Leaf, leaf, leaves, 0, arrlenu(leaves))
        count += material_same(table_material(table, table->rows[leaf->row].material), material);
    return count;
}

// On both routes.
static void expect(const char *text, Material material, size_t count) {
    for (size_t budget = 0; budget < 2; budget++) {
        Scene *scene = leaves_parse(text, budget);
        if (count_made_of(scene, material) != count)
            printf("%s\nhas %zu, not %zu\n", text, count_made_of(scene, material), count);
        CU_ASSERT_EQUAL(count_made_of(scene, material), count);
        scene_destroy(scene);
    }
}

TEST(every_primitive_has_the_material_of_its_tag) {
    static const struct {
        const char *name;
        size_t shapes;
    } CASES[] = {{"box", 1},  {"sphere", 1}, {"tube", 1},
                 {"cone", 1}, {"line", 1},   {"dot", 1},
                 {"mesh", 8}, {"grid", 12},  {"triangle[0,0,0;1,0,0;0,1,0]", 1}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strdup_printf("{ z 1 } %s::Brass 2 * { z 2 } %s set material bRASS metal 1/4",
                            CASES[i].name, CASES[i].name);
        expect(text, BRASS, CASES[i].shapes);
        expect(text, MATTE, 2 * CASES[i].shapes);
    }
}

TEST(a_rule_with_parameters_keeps_its_tags) {
    expect("#define R 0.5\nset material a metal (R / 2) post(2) post(3)\n"
           "rule post(n) { (n) * { y 1 } box::a sphere }",
           BRASS, 5);
}

TEST(a_tag_with_no_setting_means_what_it_says_or_is_the_default) {
    const char *text = "set material default metal 0.25 box box::other box::SHINY box::glass";
    expect(text, BRASS, 2);
    expect(text, (Material){MATERIAL_GLOSS, .roughness = 0.1F}, 1);
    expect(text, (Material){MATERIAL_GLASS, .index = 1.5F}, 1);
    expect("set material glass light 3 set material glass matte box::glass", MATTE, 1);
}

TEST(a_copy_in_another_material_is_not_spare) {
    expect("set material a metal 0.25 100 * { x 0 } box box::a", BRASS, 1);
}

TEST(tags_that_change_nothing_leave_the_table_as_it_was) {
    Scene *scene = leaves_parse("set material unused light 2 box::a { x 2 } box", 0);
    CU_ASSERT_PTR_NULL(scene->table->materials);
    CU_ASSERT_EQUAL(scene->table->row_count, 2);
    scene_destroy(scene);
}

TEST(structure_synth_s_settings_give_mirrors_dimming_and_gloss) {
    const char *text = "set raytracer::A::phong [0.25 0.25 0.9] set raytracer::reflection 0.5\n"
                       "set raytracer::shiny::reflection 0.25 set raytracer::phong [0.5 0.5 0.2]\n"
                       "set raytracer::b::reflection 7 box box::a box::b box::shiny";
    expect(text, (Material){.mirror = 0.5F}, 2);
    expect(text, (Material){MATERIAL_GLOSS, .roughness = 0.3F, .mirror = 0.5F, .dimming = 0.5F}, 1);
    expect(text, (Material){MATERIAL_GLOSS, .roughness = 0.1F, .mirror = 0.25F}, 1);
    Scene *scene = leaves_parse(text, 0);
    CU_ASSERT(leaves_warned(scene, "'reflection' must be from 0 to 1"));
    scene_destroy(scene);
}

static Scene *parse_plant(const char *name, const char *text, const SceneDesc *desc) {
    Error err = {0};
    Scene *scene = scene_parse(name, text, strlen(text), desc, &err);
    CU_ASSERT_STRING_EQUAL_FATAL(err.message, "");
    return scene;
}

TEST(a_turtle_s_colours_have_materials_at_every_stage) {
    const char *text = "material 1 light 2 * k # a lamp\nmaterial default metal 0.25\ndefine k 2\n"
                       "colors red red\niterations 3\naxiom A\nA -> [F]f['F]fA";
    Scene *grown = parse_plant("a.lsys", text, &(SceneDesc){0});
    Scene *young = scene_stage(grown, 2, &(SceneDesc){0}, &(Error){0});
    CU_ASSERT_EQUAL(count_made_of(grown, BRASS), 3);
    CU_ASSERT_EQUAL(count_made_of(grown, (Material){MATERIAL_LIGHT, .strength = 4}), 3);
    CU_ASSERT_EQUAL(count_made_of(young, (Material){MATERIAL_LIGHT, .strength = 4}), 2);
    scene_destroy(young);
    scene_destroy(grown);
}

TEST(a_surface_has_the_material_of_each_turtle_that_draws_it) {
    Scene *scene = parse_plant("a.lsys", "premise: J'JJ\nmaterial 1 metal 0.25", &(SceneDesc){0});
    CU_ASSERT(count_made_of(scene, MATTE) > 0);
    CU_ASSERT_EQUAL(count_made_of(scene, BRASS), 2 * count_made_of(scene, MATTE));
    scene_destroy(scene);
}

TEST(cpfg_s_highlights_are_gloss_and_only_strong_emission_is_light) {
    // The index and transparency; ambient, diffuse, emission and specular; the shininess.
    static const uint8_t RECORDS[][15] = {{1, 0, 0, 0, 0, 99, 99, 99, 0, 0, 0, 200, 200, 200, 30},
                                          {2, 0, 0, 0, 0, 20, 20, 20, 0, 200, 0, 0, 0, 0, 0},
                                          {3, 0, 0, 0, 0, 99, 99, 99, 0, 120, 0, 20, 20, 20, 30}};
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    CU_ASSERT_FATAL(g_file_set_contents(path, (const char *)RECORDS, sizeof RECORDS, NULL));
    Scene *scene = parse_plant(
        "a.l", "lsystem: 1\nderivation length: 0\naxiom: [;(1)F]f[;(2)F]f[;(3)F]\nendlsystem\n",
        &(SceneDesc){.grammar.materials = path});
    CU_ASSERT_EQUAL(count_made_of(scene, (Material){MATERIAL_GLOSS, .roughness = 0.5F}), 1);
    CU_ASSERT_EQUAL(count_made_of(scene, (Material){MATERIAL_LIGHT, .strength = 1}), 1);
    CU_ASSERT_EQUAL(count_made_of(scene, MATTE), 1);
    scene_destroy(scene);
    (void)g_remove(path);
}
