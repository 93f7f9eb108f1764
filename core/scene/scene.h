// A scene: its grammar, and the table compiled from that. Nothing changes it once it is loaded.
#pragma once

#include <stddef.h>

#include "core/base/files/guard.h"
#include "core/grammar/grammar.h"
#include "core/scene/builtin.h"
#include "core/scene/compile/summary.h"
#include "core/scene/table/table.h"

// It owns all that it points to.
typedef struct {
    const char *name; // as it was given
    bool built_in;
    bool moves;    // some call uses t
    uint64_t hash; // of the text
    const Grammar *grammar;
    const Settings *settings; // the grammar's, and the sets that rules reached
    const Table *table;
    const Notes *notes;     // the grammar's, and then the compiler's
    Panorama *environment;  // NULL for none; the settings' light points to it too
    char *environment_file; // that it was read from
    SceneSummary summary;
    Compiled *compiled; // these two are for this layer alone
    struct Pieces *pieces;
} Scene;

typedef struct {
    GrammarDesc grammar; // its notes get the scene's, or those made before it failed
    size_t exact_budget; // most objects that are expanded on the CPU; 0 is the default
    bool count_only;     // only summarised or exported, so the exact route leaves the table empty
    const char *environment; // a file to read in place of that of `set environment`; may be NULL
    bool no_environment;     // that of `set environment` is not wanted
} SceneDesc;

// `name` is a file or, if there is no such file, a built-in scene. Keeps no pointer into desc.
Scene *scene_load(const char *name, const SceneDesc *desc, Error *err);
Scene *scene_load_builtin(const Builtin *builtin, const SceneDesc *desc, Error *err);
// The ending of `name` picks the language.
Scene *scene_parse(const char *name, const char *text, size_t length, const SceneDesc *desc,
                   Error *err);
// An L-system as it is after fewer steps. A fraction is on the way to the next. It has no
// environment of its own.
Scene *scene_stage(const Scene *grown, double steps, const SceneDesc *desc, Error *err);
void scene_destroy(Scene *scene); // accepts NULL

// Enters the scene's file and those that it names.
bool scene_guard_inputs(const Scene *scene, FileGuard *guard, Error *err);

// Refuses a scene that can be counted, but not drawn as its file says.
bool scene_check_drawable(const Scene *scene, Error *err);
