// A key's look is its sun, fog, exposure, focus and defines: the parts that reach into the keys
// that lack them. The keys that these functions change or return own their defines.
#pragma once

#include <glib.h>

#include "core/view/path/path.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PathKey, path_key_finish)

static const LightWord LOOK_LIGHT_WORDS[] = {LIGHT_SUN, LIGHT_FOG, LIGHT_EXPOSURE, LIGHT_FOCUS};

PathKey look_copy_key(const PathKey *key); // all of it, with its addresses
PathKey look_of_light(const Light *light); // what that gives
// What a path shows at a time, of the parts that any of its keys gives.
PathKey look_of_path(const Path *path, const Scene *scene, double time);

// NULL if the key lacks it. `name` ends at any =.
const char *look_define(const PathKey *key, const char *name);
double look_define_number(const char *define); // not a number if its value is none
void look_set_define(PathKey *key, const char *define);

// How a part of one look stands in another.
enum { LOOK_ABSENT = 1, LOOK_SAME = 2, LOOK_DIFFERENT = 4 };
void look_keep(PathKey *key, const PathKey *other, unsigned standings); // and drops the rest
void look_fill(PathKey *key, const PathKey *from);                      // only what it lacks

// As a key's line has them, with blanks in front; empty for none. The caller g_free()s it.
char *look_format(const Scene *scene, const PathKey *key);
