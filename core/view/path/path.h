// Camera paths: keys in time, and the camera that passes through them.
#pragma once

#include <stddef.h>

#include "core/scene/scene.h"
#include "core/view/shot.h"

enum { PATH_MAX_SECONDS = 1000000 };

typedef struct Path Path;

// A path has at least one key, and its times ascend. `file` may name a built-in path, if there is
// no such file.
Path *path_load(const char *file, Error *err);
Path *path_parse(const char *name, const char *text, size_t length, Error *err);
void path_destroy(Path *path); // accepts NULL

double path_duration(const Path *path);            // the last key's time, in seconds
int path_last_frame(const Path *path, double fps); // frame n is at time n / fps

// Fails, at a key's line, unless the whole path can be flown in this scene with this lens: every
// address must name a call, and every key must be within reach of the one before.
bool path_check(const Path *path, const Scene *scene, const Lens *lens, Error *err);

// Sets the shot's camera and time, and its angle of view if a key gives one; `fov` is the angle at
// keys that give none. Before the first key and after the last, the camera stands still. The
// camera's address lasts until the next call or the path's end.
bool path_place(Path *path, const Scene *scene, double time, double fov, Shot *shot, Error *err);

// One line of a path, with its newline, that reads back as exactly this camera. A `fov` of 0 is
// left out. The caller frees it with g_free().
char *path_format_key(double time, const Camera *camera, double fov);
