// Settings of light that use t.
#include <glib.h>

#include "core/grammar/light.h"
#include "core/grammar/lighting/formula.h"
#include "tests/support/harness.h"
#include "tests/unit/grammar/parse.h"

static Light light_of(const char *text, double time, Error *err) {
    Grammar *grammar = parse_accepted("a.es", text, NULL);
    Light light = grammar->settings.light;
    CU_ASSERT_EQUAL(grammar->uses, 0);
    CU_ASSERT_EQUAL(light_at(grammar, time, &light, err), err == NULL);
    grammar_destroy(grammar);
    return light;
}

TEST(a_vector_of_light_is_read_as_people_write_it) {
    static const char *const FORMS[] = {"[(cos(t)) (2 - t) -1]",       "[cos(t) 2-t -1]",
                                        "[cos(t), 2 - t, -1]",         "[ cos( t )\t2 - t -1 ]",
                                        "[COS(T),max(2 - t, 0),-2/2]", "camera [cos(t) 2+-1*t -1]"};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        g_autofree char *text = g_strdup_printf("set sun %s box", FORMS[i]);
        CU_ASSERT(vec_equal(light_of(text, 0.5, NULL).sun.value, (Vec3){cos(0.5), 1.5, -1}));
    }
}

TEST(a_number_of_light_needs_no_parentheses) {
    static const char *const FORMS[] = {"(t/4)",    "t/4",       "0.25*t",
                                        "0.25 * t", "1 - t / 4", "(t / 4)"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(FORMS); i++) {
        // A blank in parentheses makes the file one that Structure Synth would refuse.
        g_autofree char *text =
            g_strdup_printf("set fog %s 3 * { x %s } box", FORMS[i / 2], i % 2 ? "(1 + 1)" : "2");
        CU_ASSERT_EQUAL(light_of(text, 2, NULL).fog.value, 0.5);
    }
}

TEST(every_setting_of_light_follows_the_time) {
    Light light = light_of("set fog distance 10*t set exposure -t set sun-size (t) set focus t+1\n"
                           "set raytracer::light [t 0 0] set raytracer::phong [0 t 0]\n"
                           "set raytracer::dof [0.3,t/10] set sun-color rgb(1, t/4, 0)\n"
                           "set background rgb(0,0,t/8) set sky blue, rgb(t/2,0,0) box",
                           2, NULL);
    CU_ASSERT(light.fog.distance == 20 && light.fog.value == 0 && light.exposure.value == -2);
    CU_ASSERT(light.sun_size.value == 2 && light.focus.value == 3 && light.dof.value.y == 0.2);
    CU_ASSERT(light.lamp.value.x == 2 && light.phong.value.y == 2);
    CU_ASSERT(light.sun_color.value.green == 0.5F && light.background.value.blue == 0.25F);
    CU_ASSERT(light.sky.zenith.blue == 1 && light.sky.horizon.red == 1 &&
              light.sky.ground.red == 1);
    CU_ASSERT_FALSE(light_moves(&light));
}

TEST(a_later_set_or_an_option_stops_a_light) {
    CU_ASSERT_EQUAL(light_of("set fog (t) set fog 0.5 box", -1, NULL).fog.value, 0.5);
    Grammar *grammar = parse_accepted("a.es", "set fog (t) set sun [t 1 0] box", NULL);
    Light light = grammar->settings.light;
    light_override(&light, &(Light){.fog = {.given = true}});
    CU_ASSERT(light_moves(&light));
    light_override(&light, &(Light){.lamp = {.given = true}});
    CU_ASSERT_FALSE(light_moves(&light));
    grammar_destroy(grammar);
}

TEST(a_call_after_a_fog_stays_a_call) {
    Light light = light_of("set fog 0.5 distance rule distance { box }", 0, NULL);
    CU_ASSERT(light.fog.value == 0.5 && light.fog.distance == 0);
    CU_ASSERT_EQUAL(light_of("set fog 0.5 / rule / { box }", 0, NULL).fog.value, 0.5);
}

TEST(a_light_that_fails_is_reported_with_its_place_and_time) {
    static const struct {
        const char *text, *message;
        int column;
    } CASES[] = {
        {"set fog (1-t)", "'fog' must be from 0 to 1000, not -1 at t = 2", 9},
        {"set fog distance 2-t", "'fog distance' must be above 0, not 0 at t = 2", 18},
        {"set sun [0 1/(2-t) 1]", "division by zero at t = 2", 12},
        {"set sun [2-t 0 0]", "'sun' needs a direction, not zero at t = 2", 10},
        {"set sky red,rgb(0,t,0)", "red, green and blue must be from 0 to 1, not 2 at t = 2", 19}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        Error err = {0};
        light_of(CASES[i].text, 2, &err);
        CU_ASSERT_STRING_EQUAL(err.message, CASES[i].message);
        CU_ASSERT_EQUAL(err.column, CASES[i].column);
    }
    parse_refused("a.es", "set fog (rand) box", "may use t, but not rand");
    parse_refused("a.es", "set raytracer::light [0 rand 0] box", "may use t, but not rand");
    parse_refused("a.es", "set exposure (px) box", "");
    parse_refused("a.es", "set sun-color rgb(t,255,0) box", "from 0 to 1, not 255");
    parse_refused("a.es", "set background rgb(1,0) box", "rgb(R,G,B)");
    parse_refused("a.es", "set fog 0,5 box", "decimal comma");
    parse_refused("a.es", "set eye [t 0 0] box", "");
}
