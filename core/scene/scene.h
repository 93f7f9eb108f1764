// A scene: its grammar, and the table compiled from that. Nothing changes it once it is loaded.
#pragma once

#include <stddef.h>

#include "core/base/files/guard.h"
#include "core/grammar/grammar.h"
#include "core/scene/compile/summary.h"
#include "core/scene/table/table.h"

typedef struct Scene Scene;

typedef struct {
    SeedKind seed_kind;
    uint32_t seed;
    const char *const *defines; // each NAME=VALUE
    size_t define_count;
    size_t exact_budget; // most objects that are expanded on the CPU; 0 is the default
    bool undrawn;        // only summarised or exported, so the exact route leaves the table empty
    Notes *notes;        // may be NULL; gets the scene's, or those made before it failed
} SceneDesc;

// `name` is a file or, if there is no such file, a built-in scene. Keeps no pointer into desc.
Scene *scene_load(const char *name, const SceneDesc *desc, Error *err);
// The ending of `name` picks the language.
Scene *scene_parse(const char *name, const char *text, size_t length, const SceneDesc *desc,
                   Error *err);
void scene_destroy(Scene *scene); // accepts NULL

// What these return lasts as long as the scene.
const Compiled *scene_compiled(const Scene *scene); // for this layer alone
const Table *scene_table(const Scene *scene);
const SceneSummary *scene_summary(const Scene *scene);
const Grammar *scene_grammar(const Scene *scene);   // the sliders, the seed and the source
const Settings *scene_settings(const Scene *scene); // with the sets that rules reached
const Notes *scene_notes(const Scene *scene);       // the grammar's, then the derivation's
const char *scene_name(const Scene *scene);         // as it was given
uint64_t scene_hash(const Scene *scene);            // of the text
bool scene_is_built_in(const Scene *scene);
bool scene_moves(const Scene *scene); // some call uses t

// Enters the scene's file and those that it names.
bool scene_guard_inputs(const Scene *scene, Guard *guard, Error *err);

// Refuses a scene that can be counted but not drawn; see overlap.h.
bool scene_check_drawable(const Scene *scene, Error *err);
