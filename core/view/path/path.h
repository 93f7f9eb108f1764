// Paths: keys in time, and the camera, the scene's time, the light and the defines between them.
//
// A `time` here is the path's own. That of a pose is the scene's.
#pragma once

#include <stddef.h>

#include "core/view/path/key.h"

typedef struct Path Path;

// A path has at least one key, and its times ascend. `file` may name a built-in path, if there is
// no such file.
Path *path_load(const char *file, Error *err);
Path *path_parse(const char *name, const char *text, size_t length, Error *err);
void path_destroy(Path *path); // accepts NULL

size_t path_key_count(const Path *path);
const PathKey *path_key(const Path *path, size_t index); // it lasts as long as the path
// The index of the last key that is not later than `time`, or else 0.
size_t path_key_before(const Path *path, double time);

double path_duration(const Path *path);            // the last key's time, in seconds
int path_last_frame(const Path *path, double fps); // frame n is at time n / fps

// Fails, at a key's line, unless the whole path can be flown in this scene with this lens: every
// define must suit the scene, every address must name the call that its mark stands for, and every
// key must be within reach of the one before. `desc` is what the scene was loaded with.
bool path_check(Path *path, const Scene *scene, const SceneDesc *desc, const Lens *lens,
                Error *err);
void path_forget_marks(Path *path); // so that keys which have moved can be seen and mended

// NAME=VALUE for each name that any key defines, and NULL. They go after those of -D; see
// variant.h. It is path_check() that learns which to round. The caller g_strfreev()s them.
char **path_defines(const Path *path, double time);
// Gives the place of the key before `time` to an error that has none. Returns false.
bool path_blame(const Path *path, double time, Error *err);

// Sets the shot's camera and time, and whichever of its angle of view, sun, fog, exposure and focus
// any key gives; `fov` is the angle at keys that give none. Before the first key and after the
// last, they stand still. `scene` should have the defines of that time. The camera's address lasts
// as long as the path.
bool path_place(const Path *path, const Scene *scene, double time, double fov, Shot *shot,
                Error *err);
// Of a light that path_place() has set, only what the path gives.
Light path_light(const Path *path, const Light *placed);
