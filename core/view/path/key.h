// One key of a path, and its line of text.
#pragma once

#include "core/base/text/source.h"
#include "core/scene/scene.h"
#include "core/view/shot.h"

enum { PATH_MAX_SECONDS = 1000000 };

// Zeroed but for its time and camera, it gives nothing else.
typedef struct {
    double time; // its own, in seconds
    Camera camera;
    double fov; // 0 if it gives none
    NumberSetting scene_time;
    SunSetting sun;
    FogSetting fog;
    NumberSetting exposure;
    NumberSetting focus; // in the camera's units
    char **defines;      // each NAME=VALUE, and NULL ends them; may be NULL

    // Only of a key that was read.
    int line;          // from 1
    const char *place; // in the source's text
    bool has_mark;
    uint32_t mark;   // see mark.h
    Address written; // the camera's, before path_check() gives that the scene's labels
} PathKey;

static inline double path_key_scene_time(const PathKey *key) {
    return key->scene_time.given ? key->scene_time.value : key->time;
}

// Reads what follows the word `key`, which is at `place`. The key then owns its addresses and its
// defines; call path_key_finish() even after a failure.
bool path_key_parse(PathKey *key, const Source *source, const char *place, Span rest, Error *err);
void path_key_finish(PathKey *key);
// In a key's line. False at its end or its comment, and `rest` then stays.
bool path_key_skip_word(Span *rest);

// One line of a path in this scene, with its newline, that reads back as exactly this key. Its
// address gets labels and a mark. The caller frees it with g_free().
char *path_key_format(const Scene *scene, const PathKey *key);
