// A scene, from its text to the table that the engines draw.
#pragma once

#include <stddef.h>

#include "core/base/files/guard.h"
#include "core/grammar/grammar.h"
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

typedef enum { ROUTE_EXACT, ROUTE_TABLE, ROUTE_MIXED } Route;
extern const char *const ROUTE_NAMES[3];

// What `info` prints.
typedef struct {
    Route route;
    // "completion", "maxdepth", "maxobjects", "minsize", "maxsize", or "nothing" when endless.
    const char *ended_by;
    bool limits_lifted;   // the default limits would have left nothing to draw
    bool endless;         // `objects` and `log10_objects` are then infinite
    bool counted;         // `objects` is exact, and at most 2^53
    double objects;       // else an estimate, which may be infinite
    double log10_objects; // -infinity for none
    uint64_t generations; // after which a limit cut the derivation; UNLIMITED if none did
    bool bounded;         // false too where nothing is drawn
    Box bounds;           // in the world; in a moving scene, all that its objects reach
    uint32_t rules;
} SceneSummary;

// What these return lasts as long as the scene.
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

// Refuses a scene that can be counted but not drawn; see crowding.h.
bool scene_check_drawable(const Scene *scene, Error *err);
