#include "core/view/path/variant.h"

#include <glib.h>

static bool explain(char *const *defines, Error *err) {
    g_autofree char *list = g_strjoinv(" ", (char **)defines);
    if (err->kind != ERROR_INPUT)
        return false;
    if (err->line > 0)
        return error_input(err, "with %.200s, %s:%d:%d: %s", list, err->file, err->line,
                           err->column, err->message);
    return error_input(err, "with %.200s: %s", list, err->message);
}

Scene *variant_load(const Scene *scene, const SceneDesc *desc, char *const *defines, Error *err) {
    if (!scene->built_in && !g_file_test(scene->name, G_FILE_TEST_IS_REGULAR)) {
        error_input(err, "a define loads the scene again, and '%s' is not a regular file",
                    scene->name);
        return NULL;
    }
    AUTO_ARRAY const char **all = NULL;
    for (size_t i = 0; i < desc->grammar.define_count; i++)
        arrput(all, desc->grammar.defines[i]);
    for (char *const *define = defines; *define; define++)
        arrput(all, *define);
    SceneDesc varied = *desc;
    varied.grammar.defines = all;
    varied.grammar.define_count = arrlenu(all);
    varied.grammar.notes = NULL;
    Scene *variant = scene_load(scene->name, &varied, err);
    bool ok = variant && scene_check_drawable(variant, err);
    if (ok && variant->hash != scene->hash)
        ok = error_input(err, "'%s' must be read again, and it has changed", scene->name);
    if (ok)
        return variant;
    explain(defines, err);
    scene_destroy(variant);
    return NULL;
}

bool variant_matches(const Variant *variant, char *const *defines) {
    return variant->defines
               ? g_strv_equal((const char *const *)variant->defines, (const char *const *)defines)
               : !*defines;
}

bool variant_init(Variant *variant, const Scene *scene, const SceneDesc *desc, char *const *defines,
                  Error *err) {
    *variant = (Variant){0};
    if (!*defines)
        return true;
    variant->scene = variant_load(scene, desc, defines, err);
    variant->defines = variant->scene ? g_strdupv((char **)defines) : NULL;
    return variant->scene != NULL;
}

void variant_finish(Variant *variant) {
    g_clear_pointer(&variant->scene, scene_destroy);
    g_clear_pointer(&variant->defines, g_strfreev);
}
