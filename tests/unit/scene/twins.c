#include "tests/unit/scene/twins.h"

#include <stdio.h>

#include "core/base/math/box.h"
#include "tests/support/harness.h"

enum { ALL_LEVELS = 5000 };

static bool is_same(const Leaf *a, const Leaf *b) {
    Rgb p = hsva_to_rgb(a->color);
    Rgb q = hsva_to_rgb(b->color);
    return vec_largest(vec_sub(a->matrix.origin, b->matrix.origin)) < 1e-6 &&
           vec_largest((Vec3){p.red - q.red, p.green - q.green, p.blue - q.blue}) < 0.01 &&
           fabsf(a->color.alpha - b->color.alpha) < 0.01;
}

static bool same_boxes(const Table *one, const Table *other) {
    AUTO_ARRAY Leaf *wanted = leaves_below(one, leaves_top(one), ALL_LEVELS, true);
    AUTO_ARRAY Leaf *found = leaves_below(other, leaves_top(other), ALL_LEVELS, true);
    if (arrlen(wanted) != arrlen(found))
        return false;
    for (size_t i = 0; i < arrlenu(wanted); i++) {
        size_t j = 0;
        while (j < arrlenu(found) && !is_same(&wanted[i], &found[j]))
            j++;
        if (j == arrlenu(found))
            return false;
        arrdelswap(found, j);
    }
    return true;
}

static char *with_time(const char *text, const char *time) {
    g_auto(GStrv) parts = g_strsplit(text, "T", 0);
    return g_strjoinv(time, parts);
}

// The idle call takes any text to the table route.
bool twins_agree(const char *text) {
    g_autofree char *idling = g_strconcat(text, "\n{ x (T) } idle rule idle { }", NULL);
    g_autofree char *still = with_time(idling, "1.75");
    g_autofree char *moving = with_time(idling, "t");
    Scene *exact = leaves_parse(still, 0);
    Scene *table = leaves_parse(moving, 0);
    CU_ASSERT(exact->summary.route == ROUTE_EXACT && table->summary.route != ROUTE_EXACT);
    AnimatedTable animated = leaves_table_at(table, 1.75);
    Error err = {0};
    Rgb sky = exact->settings->light.background.value;
    Rgb other = table->settings->light.background.value;
    bool same = scene_check_drawable(table, &err) && same_boxes(exact->table, &animated.table) &&
                sky.red == other.red && sky.green == other.green && sky.blue == other.blue;
    if (!same)
        printf("\n%s\n%g objects, but %g. %s\n", text, exact->summary.objects,
               table->summary.objects, err.message);
    animated_table_finish(&animated);
    scene_destroy(exact);
    scene_destroy(table);
    return same;
}

int twins_refusal(const char *text, const char *words) {
    g_autofree char *idling = g_strconcat(text, "\n{ x (t) } idle rule idle { }", NULL);
    Error err = {0};
    Scene *scene = scene_parse("a.es", idling, strlen(idling), &(SceneDesc){0}, &err);
    bool drawn = scene && scene_check_drawable(scene, &err);
    scene_destroy(scene);
    if (!drawn && !strstr(err.message, words))
        printf("\n%s\n%s\n", text, err.message);
    return drawn ? 0 : strstr(err.message, words) ? err.line : -1;
}
