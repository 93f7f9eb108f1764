#include "core/scene/scene.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/digest.h"
#include "core/base/files/file.h"
#include "core/grammar/parse.h"
#include "core/scene/bounds/overlap.h"
#include "core/scene/builtin.h"
#include "core/scene/compile/compile.h"

struct Scene {
    Grammar *grammar;
    const Builtin *builtin; // NULL for a file
    Compiled compiled;
    SceneSummary summary;
};

Scene *scene_parse(const char *name, const char *text, size_t length, const SceneDesc *desc,
                   Error *err) {
    GrammarDesc language = {desc->seed_kind, desc->seed, desc->defines, desc->define_count,
                            desc->notes};
    Grammar *grammar = grammar_parse(name, text, length, &language, err);
    if (!grammar)
        return NULL;
    Scene *scene = g_new0(Scene, 1);
    scene->grammar = grammar;
    bool ok = compile(grammar, desc->exact_budget, desc->undrawn, &scene->compiled, err);
    if (ok)
        scene->summary = summarize(&scene->compiled, &scene->compiled.notes);
    if (desc->notes)
        *desc->notes = ok ? scene->compiled.notes : grammar->notes;
    if (ok)
        return scene;
    scene_destroy(scene);
    return NULL;
}

bool scene_guard_inputs(const Scene *scene, Guard *guard, Error *err) {
    const Grammar *grammar = scene->grammar;
    bool ok = scene->builtin || guard_read(guard, grammar->source.name, "a scene", err);
    for (uint32_t i = 0; ok && i < grammar->file_count; i++)
        ok =
            guard_read(guard, grammar->texts + grammar->files[i].path, grammar->files[i].role, err);
    return ok;
}

static void suggest_builtin(const char *name, Error *err) {
    Nearest nearest = {.word = span_of(name)};
    for (const Builtin *builtin = BUILTIN_SCENES; builtin->name; builtin++)
        nearest_offer(&nearest, builtin->name);
    if (nearest.name)
        error_at(err, (SourcePos){.file = err->file}, "%s%s", err->message, nearest.hint);
}

Scene *scene_load(const char *name, const SceneDesc *desc, Error *err) {
    struct stat status;
    bool is_file = stat(name, &status) == 0 && !S_ISDIR(status.st_mode);
    const Builtin *builtin = is_file ? NULL : builtin_find(BUILTIN_SCENES, name);
    if (builtin && strcmp(builtin->name, name) == 0) {
        Scene *scene = scene_parse(builtin->file, builtin->text, builtin->length, desc, err);
        if (scene)
            scene->builtin = builtin;
        return scene;
    }
    size_t length = 0;
    char *text = file_read(name, SOURCE_MAX_BYTES, &length, err);
    if (!text && !is_file)
        suggest_builtin(name, err);
    Scene *scene = text ? scene_parse(name, text, length, desc, err) : NULL;
    free(text);
    return scene;
}

void scene_destroy(Scene *scene) {
    if (!scene)
        return;
    compiled_finish(&scene->compiled);
    grammar_destroy(scene->grammar);
    g_free(scene);
}

const Compiled *scene_compiled(const Scene *scene) {
    return &scene->compiled;
}

const Table *scene_table(const Scene *scene) {
    return &scene->compiled.built.table;
}

const SceneSummary *scene_summary(const Scene *scene) {
    return &scene->summary;
}

const Grammar *scene_grammar(const Scene *scene) {
    return scene->grammar;
}

const Settings *scene_settings(const Scene *scene) {
    return &scene->compiled.settings;
}

const Notes *scene_notes(const Scene *scene) {
    return &scene->compiled.notes;
}

const char *scene_name(const Scene *scene) {
    return scene->builtin ? scene->builtin->name : scene->grammar->source.name;
}

uint64_t scene_hash(const Scene *scene) {
    const Source *source = &scene->grammar->source;
    return digest_add(DIGEST_START, source->text, source->length);
}

bool scene_is_built_in(const Scene *scene) {
    return scene->builtin != NULL;
}

bool scene_moves(const Scene *scene) {
    return scene->compiled.built.table.motions.record_count > 0;
}

bool scene_check_drawable(const Scene *scene, Error *err) {
    const Grammar *grammar = scene->grammar;
    uint32_t row = scene->compiled.overlapping_row;
    if (row == NO_ROW)
        return true;
    if (grammar->turtle)
        return error_at(err, (SourcePos){.file = grammar->source.name},
                        "the branches pile up past the limit of %d segments in one place, which "
                        "cannot be drawn; use fewer iterations",
                        MOST_OVERLAP);
    const TableBuilder *built = &scene->compiled.built;
    uint32_t index = built->sources[built->table.rows[row].first_body].definition;
    const Definition *definition =
        &grammar->definitions[index == GRAMMAR_NONE ? GRAMMAR_START : index];
    return grammar_error(grammar, definition->place, err,
                         "the calls of '%.80s' do not shrink, and pile up past the limit of %d "
                         "objects in one place, which cannot be drawn; lower an 'md', a loop or "
                         "'maxdepth'",
                         grammar_rule_name(grammar, definition->rule), MOST_OVERLAP);
}
