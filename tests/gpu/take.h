// A scene, a renderer of it and a picture, for tests. Any failure ends the test.
#pragma once

#include "core/reference/measure.h"
#include "core/render/renderer.h"
#include "tests/support/harness.h"

#define SPONGE NULL // in place of a scene's text

typedef struct {
    Context *context;
    Scene *scene;
    Renderer *renderer;
    Shot shot;
    Picture picture;
    FrameStats stats;
} Take;

// The camera is the scene's own. `desc` needs neither a context nor a scene.
Take take_start(const char *text, int width, int height, RendererDesc desc);
void take_restart(Take *take, RendererDesc desc);
void take_end(Take *take);

// Each returns the take's picture.
const Picture *take_draw(Take *take, FrameDesc frame); // of the take's shot
const Picture *take_settle(Take *take, int samples);
const Picture *take_live(Take *take, int frames);
const Picture *take_temporal(Take *take, int frames);

Picture take_keep(const Take *take);     // a copy of its picture
double take_agreement(const Take *take); // of its picture with the exact one

// The pixel that shows a point of the world.
const uint8_t *take_pixel_of(const Take *take, Vec3 point);
double picture_mean(const Picture *picture); // of red, green and blue
// The share of pixels that have a depth and are not black. Two blank pictures match in every way,
// so a test that compares pictures asks for this too.
double picture_shown(const Picture *picture);
