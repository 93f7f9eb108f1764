// The scene that keys are made in, and how it looks where no key says otherwise.
#pragma once

#include "app/options/options.h"
#include "app/window/directing/look.h"
#include "core/view/path/variant.h"

// Start it with its first three members, which are borrowed.
typedef struct {
    const Scene *scene;
    const Options *options; // that it was loaded with
    const Shot *shot;       // for its lens and its shade mode
    Grammar *as_written;    // without those options' defines, once that is needed
    Variant variant;        // the last that a key's defines asked for
} Studio;

void studio_finish(Studio *studio);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Studio, studio_finish)

// Gives a key the scene's own value, at the key's moment, of each part of `wanted` that it lacks.
// What a key has no words for stays absent: a lamp or an environment as the key light, no depth of
// field, and the text of a macro that is no slider.
void studio_complete(Studio *studio, PathKey *key, const PathKey *wanted);

// As path_check(), and path_key_format() in the scene as the key's defines make it.
bool studio_check(const Studio *studio, Path *path, Error *err);
char *studio_format(Studio *studio, const PathKey *key);
