// A scene, from its text to the table that the engines draw.
#pragma once

#include <stddef.h>

#include "core/base/error.h"
#include "core/grammar/grammar.h"
#include "core/scene/table.h"

typedef struct Scene Scene;

typedef struct {
    SeedKind seed_kind;
    uint32_t seed;
    const char *const *defines; // each NAME=VALUE
    size_t define_count;
    size_t exact_budget; // most objects that are expanded on the CPU; 0 is the default
} SceneDesc;

// `name` is a file or, if there is no such file, a built-in scene. Keeps no pointer into desc.
Scene *scene_load(const char *name, const SceneDesc *desc, Error *err);
// The ending of `name` picks the language.
Scene *scene_parse(const char *name, const char *text, size_t length, const SceneDesc *desc,
                   Error *err);
void scene_destroy(Scene *scene); // accepts NULL

const Table *scene_table(const Scene *scene);
