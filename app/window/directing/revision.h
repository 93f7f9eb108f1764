// A change to the keys in a path's text, after which every key that stays shows what it showed
// before, and every new key what it was made from.
//
// A look reaches into the keys that lack it, so this may add words to their lines.
#pragma once

#include "app/window/directing/studio.h"

typedef struct {
    const PathKey *removed; // one of the old path's, or NULL
    // Their looks are what overrides the scene's. They take the place of `removed`, which allows
    // only one, or else go at the end.
    const PathKey *added;
    size_t added_count;
} Revision;

typedef struct {
    Path *path;     // of the new text; NULL if no key is left. The caller destroys it
    int extended;   // how many of the other keys' lines got more words
    char lost[128]; // of the new keys' looks, what could not be kept; empty if nothing
} Revised;

// `*path` is NULL for a text that has no words yet.
bool revision_parse(const char *name, const GString *text, Path **path, Error *err);

// `old` is what that gave for `text`. What `render` would refuse fails, since one bad key makes the
// whole file useless; `text` is then of no use.
bool revision_apply(const Revision *revision, Studio *studio, const char *name, Path *old,
                    GString *text, Revised *revised, Error *err);
