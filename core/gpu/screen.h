// Shows a buffer of pixels in the window.
#pragma once

#include "core/base/picture.h"
#include "core/gl/buffer.h"

// Zeroed, it is ready.
typedef struct {
    GLuint texture, framebuffer;
    int width, height;
} Screen;

// `pixels` has RGBA rows, top first. They are stretched over the window's framebuffer.
void screen_show(Screen *screen, const Buffer *pixels, int width, int height, int window_width,
                 int window_height);
void screen_show_picture(Screen *screen, const Picture *picture, int window_width,
                         int window_height);
void screen_finish(Screen *screen);
