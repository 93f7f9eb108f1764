// Loading and reloading the scene, and the keys that change its seed, sliders, lens and shading.
#pragma once

#include "app/window/viewer.h"

bool edit_start(Viewer *viewer, const Options *options, Error *err); // needs no window
void edit_finish(Viewer *viewer);
void edit_open(Viewer *viewer, const char *name);
void edit_reload(Viewer *viewer, int step);
// Takes on a path's defines, which NULL ends, and leaves the camera for the path to place. With
// `alone`, the other sliders and the field of view go back to what the command line made them.
bool edit_define(Viewer *viewer, char *const *defines, bool alone, Error *err);
void edit_follow_files(Viewer *viewer, double now); // reloads if one was saved
void edit_fit_camera(Viewer *viewer, int step);
void edit_seed(Viewer *viewer, int step);
void edit_lens(Viewer *viewer, int step);
void edit_shade(Viewer *viewer, int step);
void edit_temporal(Viewer *viewer, int step);
void edit_fov(Viewer *viewer, int step);
void edit_pick_slider(Viewer *viewer, int step);
void edit_slider(Viewer *viewer, int step);
