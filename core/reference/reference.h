// The exact renderer: for each pixel, the nearest of everything that the whole tree would draw.
#pragma once

#include "core/base/picture.h"
#include "core/scene/scene.h"
#include "core/view/shot.h"

// `picture` has the lens's size. Runs on all cores and needs no OpenGL.
bool reference_render(Scene *scene, const Shot *shot, int samples, Picture *picture, Error *err);
