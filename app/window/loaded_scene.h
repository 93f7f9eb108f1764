// The scene that the window shows, with its renderer and what the camera needs to move in it.
#pragma once

#include "app/options/growth.h"
#include "app/window/path_worker.h"
#include "app/window/watching/file_search.h"
#include "core/view/zoom/roots.h"

typedef struct {
    const char *name; // interned
    Scene *scene;
    FileWatch watch;         // over every file that it was read from
    WatchedFile environment; // as it was when it was read; no path if there is none
    FileSearch search;       // for the files of a later text that does not load
    AnimatedTable animated;  // with `finder`, for the camera; the renderer has its own
    RootFinder finder;
    Renderer *renderer; // NULL until loaded_scene_attach()
    Growth growth;
    PathWorker *worker; // may be NULL; a cancelled one stays until its thread has ended
} LoadedScene;

// Prints the scene's notes, and enters its files in `guard`. `earlier`, which may be NULL, says how
// the files were before this reading, so that a save in the middle of it is not missed. An
// environment of `earlier` that has not changed is not read again; see loaded_scene_replace().
LoadedScene *loaded_scene_create(const char *name, const Options *options,
                                 const LoadedScene *earlier, FileGuard *guard, Error *err);
// The same for other defines, as a path may ask for at every frame: it prints nothing, and keeps
// the shaders. It is attached, unless `context` is NULL.
LoadedScene *loaded_scene_vary(LoadedScene *earlier, const Options *options, Context *context,
                               Error *err);
// Destroys the earlier scene, after handing on any environment that `next` has not read itself.
void loaded_scene_replace(LoadedScene **loaded, LoadedScene *next);
bool loaded_scene_attach(LoadedScene *loaded, Context *context, const Options *options, Error *err);
void loaded_scene_destroy(LoadedScene *loaded); // accepts NULL

// The defines of `options`, less those of sliders that the file has since lost or given another
// value. The stb_ds array is the caller's; the texts are borrowed.
const char **loaded_scene_current_defines(const LoadedScene *loaded, const Options *options);

bool loaded_scene_has_call(LoadedScene *loaded, const Address *address);

// Moves a camera from one scene to the other. With `prefer_world` it stays where it is in the
// world, if doubles can say where that is; else it stays with its call. Returns false if `to` lacks
// that call: the camera is then a stand-in, at as much of the address as `to` has. The camera must
// own its address.
bool loaded_scene_carry_camera(LoadedScene *from, LoadedScene *to, double time, bool prefer_world,
                               Camera *camera);
