#include "core/scene/scene.h"

#include <glib.h>

#include "core/base/digest.h"
#include "core/base/files/file.h"
#include "core/base/files/panorama_file.h"
#include "core/grammar/parse.h"
#include "core/grammar/plant/grow.h"
#include "core/scene/compile/compile.h"
#include "core/scene/import/import.h"

// Takes over the grammar.
static Scene *compile_scene(Grammar *grammar, bool built_in, const SceneDesc *desc, Error *err) {
    Scene *scene = g_new(Scene, 1);
    Compiled *compiled = g_new0(Compiled, 1);
    Pieces *pieces = NULL;
    AUTO_ARRAY const Compiled **list = NULL;
    bool ok = imports_load(grammar, built_in, desc->exact_budget, &pieces, &list, err) &&
              compile(grammar, &(CompileDesc){desc->exact_budget, desc->count_only, .pieces = list},
                      compiled, err);
    *scene = (Scene){.name = grammar_name(grammar),
                     .moves = compiled->built.table.motions.timed,
                     .hash = digest_add(DIGEST_START, grammar->source.text, grammar->source.length),
                     .grammar = grammar,
                     .settings = &compiled->settings,
                     .table = &compiled->built.table,
                     .notes = &compiled->notes,
                     .compiled = compiled,
                     .pieces = pieces};
    if (ok)
        scene->summary = summarize(compiled, &compiled->notes);
    if (desc->grammar.notes)
        *desc->grammar.notes = ok ? compiled->notes : grammar->notes;
    if (!ok)
        g_clear_pointer(&scene, scene_destroy);
    return scene;
}

static const char *named_environment(const Scene *scene) {
    TextSetting setting = scene->settings->environment;
    return setting.given ? scene->grammar->texts + setting.text : NULL;
}

static bool read_environment(Scene *scene, const SceneDesc *desc, Error *err) {
    const char *own = desc->no_environment ? NULL : named_environment(scene);
    scene->environment_file = g_strdup(desc->environment ? desc->environment : own);
    if (!scene->environment_file)
        return true;
    scene->environment = panorama_file_read(scene->environment_file, err);
    scene->compiled->settings.light.environment = scene->environment;
    if (!scene->environment && !desc->environment && err->kind == ERROR_INPUT)
        grammar_error(scene->grammar, scene->settings->environment.place, err, "%s", err->message);
    return scene->environment != NULL;
}

static Scene *parse(const char *name, const char *text, size_t length, bool built_in,
                    const SceneDesc *desc, Error *err) {
    Grammar *grammar = grammar_parse(name, text, length, &desc->grammar, err);
    Scene *scene = grammar ? compile_scene(grammar, built_in, desc, err) : NULL;
    if (scene && !read_environment(scene, desc, err))
        g_clear_pointer(&scene, scene_destroy);
    return scene;
}

Scene *scene_parse(const char *name, const char *text, size_t length, const SceneDesc *desc,
                   Error *err) {
    return parse(name, text, length, false, desc, err);
}

Scene *scene_stage(const Scene *grown, double steps, const SceneDesc *desc, Error *err) {
    Grammar *grammar = plant_stage(grown->grammar, steps, err);
    Scene *stage = grammar ? compile_scene(grammar, false, desc, err) : NULL;
    if (stage && (stage->built_in = grown->built_in))
        stage->name = grown->name;
    return stage;
}

bool scene_guard_inputs(const Scene *scene, FileGuard *guard, Error *err) {
    const Grammar *grammar = scene->grammar;
    bool ok = scene->built_in || guard_read(guard, grammar->source.name, "a scene", err);
    for (uint32_t i = 0; ok && i < arrcount(grammar->files); i++)
        ok =
            guard_read(guard, grammar->texts + grammar->files[i].path, grammar->files[i].role, err);
    const char *environments[] = {scene->environment_file, named_environment(scene)};
    for (size_t i = 0; ok && i < G_N_ELEMENTS(environments); i++)
        ok = !environments[i] || guard_read(guard, environments[i], "an environment", err);
    return ok;
}

Scene *scene_load_builtin(const Builtin *builtin, const SceneDesc *desc, Error *err) {
    Scene *scene = parse(builtin->file, builtin->text, builtin->length, true, desc, err);
    if (scene) {
        scene->name = builtin->name;
        scene->built_in = true;
    }
    return scene;
}

Scene *scene_load(const char *name, const SceneDesc *desc, Error *err) {
    const Builtin *builtin = builtin_unless_file(BUILTIN_SCENES, name);
    if (builtin)
        return scene_load_builtin(builtin, desc, err);
    size_t length = 0;
    g_autofree char *text = file_read(name, SOURCE_MAX_BYTES, &length, err);
    if (!text && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        builtin_suggest(BUILTIN_SCENES, name, err);
    return text ? scene_parse(name, text, length, desc, err) : NULL;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    panorama_destroy(scene->environment);
    g_free(scene->environment_file);
    compiled_finish(scene->compiled);
    g_free(scene->compiled);
    pieces_destroy(scene->pieces);
    grammar_destroy((Grammar *)scene->grammar);
    g_free(scene);
}

bool scene_check_drawable(const Scene *scene, Error *err) {
    const Error *refusal = &scene->compiled->undrawable;
    if (refusal->kind != ERROR_NONE)
        *err = *refusal;
    return refusal->kind == ERROR_NONE;
}
