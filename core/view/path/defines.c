#include "core/view/path/defines.h"

#include "core/view/camera_text.h"
#include "core/view/path/variant.h"

void defines_add(Defines *defines, const PathKey *key, size_t index) {
    for (char **define = key->defines; *define; define++) {
        g_autofree char *name = g_strndup(*define, strcspn(*define, "="));
        Knot knot = {.time = key->time, .key = index};
        if (!span_number(span_of(*define + strlen(name) + 1), &knot.value))
            knot.value = NAN;
        if (!defines->indices)
            defines->indices = g_hash_table_new(g_str_hash, g_str_equal);
        size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(defines->indices, name));
        if (number == 0) {
            arrput(defines->curves, (DefineCurve){.name = g_strdup(name)});
            number = arrlenu(defines->curves);
            g_hash_table_insert(defines->indices, arrlast(defines->curves).name,
                                GSIZE_TO_POINTER(number));
        }
        arrput(defines->curves[number - 1].knots, knot);
    }
}

void defines_finish(Defines *defines) {
    for (size_t i = 0; i < arrlenu(defines->curves); i++) {
        g_free(defines->curves[i].name);
        arrfree(defines->curves[i].knots);
    }
    arrfree(defines->curves);
    g_clear_pointer(&defines->indices, g_hash_table_unref);
}

static const char *as_written(const PathKey *key, const char *name) {
    char **define = key->defines;
    while (!g_str_has_prefix(*define, name) || (*define)[strlen(name)] != '=')
        define++;
    return *define;
}

// A key's own text stands wherever the value is that key's: a macro may need its very digits.
static char *define_at(const DefineCurve *curve, const PathKey *keys, double time) {
    Stretch stretch = curve_stretch(curve->knots, time);
    double value = curve->whole ? round(curve_value(&stretch)) : curve_value(&stretch);
    for (int i = stretch.from; i < stretch.count && i <= stretch.from + 1; i++)
        if (isnan(value) || value == stretch.knots[i].value)
            return g_strdup(as_written(&keys[stretch.knots[i].key], curve->name));
    return g_strdup_printf("%s=%s", curve->name, camera_text_exact(value + 0.0).text);
}

char **defines_at(const Defines *defines, const PathKey *keys, double time) {
    char **all = g_new0(char *, arrlenu(defines->curves) + 1);
    for (size_t i = 0; i < arrlenu(defines->curves); i++)
        all[i] = define_at(&defines->curves[i], keys, time);
    return all;
}

static bool loads(const Scene *scene, const SceneDesc *desc, char **defines, Error *err) {
    Scene *variant = variant_load(scene, desc, defines, err);
    scene_destroy(variant);
    return variant != NULL;
}

static const Slider *find_slider(const Grammar *grammar, const char *name) {
    for (uint32_t i = 0; i < arrcount(grammar->sliders); i++)
        if (strcmp(grammar->texts + grammar->sliders[i].name, name) == 0)
            return &grammar->sliders[i];
    return NULL;
}

// A macro does not say what it is for. If its keys are whole, it is a count where the scene
// refuses a fraction between two of them.
static bool is_count(const Defines *defines, size_t index, const Scene *scene,
                     const SceneDesc *desc) {
    const DefineCurve *curve = &defines->curves[index];
    const Knot *change = NULL;
    for (const Knot *knot = curve->knots; knot < curve->knots + arrlen(curve->knots); knot++) {
        if (fabs(knot->value - round(knot->value)) > 0)
            return false;
        if (!change && knot > curve->knots && fabs(knot->value - knot[-1].value) > 0)
            change = knot - 1;
    }
    if (!change)
        return false;
    double fraction = change->value + copysign(0.5, change[1].value - change->value);
    g_autofree char *define =
        g_strdup_printf("%s=%s", curve->name, camera_text_exact(fraction).text);
    return !loads(scene, desc, (char *[]){define, NULL}, &(Error){0});
}

// Each holds from the start, so the fault may be that of a later key.
static size_t find_culprit(const Defines *defines, char **first, const Scene *scene,
                           const SceneDesc *desc, Error *err) {
    for (size_t i = 0; i < arrlenu(defines->curves); i++) {
        Error alone;
        if (!loads(scene, desc, (char *[]){first[i], NULL}, &alone)) {
            *err = alone;
            return defines->curves[i].knots[0].key;
        }
    }
    return defines->curves[0].knots[0].key;
}

bool defines_fit(Defines *defines, const PathKey *keys, const Scene *scene, const SceneDesc *desc,
                 size_t *culprit, Error *err) {
    if (!defines->curves)
        return true;
    for (size_t i = 0; i < arrlenu(defines->curves); i++) {
        DefineCurve *curve = &defines->curves[i];
        const Slider *slider = find_slider(scene->grammar, curve->name);
        curve->whole = slider ? slider->whole : is_count(defines, i, scene, desc);
    }
    char **first = defines_at(defines, keys, 0);
    bool ok = loads(scene, desc, first, err);
    if (!ok)
        *culprit = find_culprit(defines, first, scene, desc, err);
    g_strfreev(first);
    return ok;
}
