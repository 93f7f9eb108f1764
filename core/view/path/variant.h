// A scene as it is with the defines that a path gives it.
#pragma once

#include "core/scene/scene.h"

// Loads `scene` again, as `desc` did, with `defines` after those of `desc`. NULL ends them. A
// failure has no place of its own; its message says where the scene's mistake is.
Scene *variant_load(const Scene *scene, const SceneDesc *desc, char *const *defines, Error *err);

// Zeroed, it has none, and the scene itself is to be drawn.
typedef struct {
    Scene *scene;
    char **defines;
} Variant;

// Whether `variant` is the scene with these defines.
bool variant_matches(const Variant *variant, char *const *defines);
// Makes a new one, which stays zeroed if there are no defines or after a failure.
bool variant_init(Variant *variant, const Scene *scene, const SceneDesc *desc, char *const *defines,
                  Error *err);
void variant_finish(Variant *variant);

static inline const Scene *variant_or(const Variant *variant, const Scene *scene) {
    return variant->scene ? variant->scene : scene;
}
