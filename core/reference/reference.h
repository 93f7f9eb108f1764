// The exact renderer: for each pixel, the nearest of everything that the whole tree would draw.
#pragma once

#include "core/base/picture.h"
#include "core/scene/scene.h"
#include "core/view/shot.h"

enum { REFERENCE_DEFAULT_SAMPLES = 8 };

// `picture` has the lens's size, and 0 samples is the default. Runs on all cores and needs no
// OpenGL. Refuses SHADE_TREE, and a scene that it finds no end to.
bool reference_render(const Scene *scene, const Shot *shot, int samples, Picture *picture,
                      Error *err);

// The same depths, and no colours: all that the measures need.
bool reference_depths(const Scene *scene, const Shot *shot, Picture *picture, Error *err);
