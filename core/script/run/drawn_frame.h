// A frame that a script has drawn, with all that is needed to measure it.
#pragma once

#include "core/render/renderer.h"

// Counts its references. It owns its pictures and its shot's address.
typedef struct {
    FrameMode mode;
    Shot shot;
    Picture picture;
    FrameStats stats;
    int number;    // within its command
    Picture exact; // the reference's depths; zeroed until drawn_frame_find_exact()
} DrawnFrame;

DrawnFrame *drawn_frame_create(void); // an empty one
DrawnFrame *drawn_frame_draw(Renderer *renderer, const FrameDesc *desc, Error *err);
DrawnFrame *drawn_frame_share(DrawnFrame *frame); // one more reference; accepts NULL
void drawn_frame_release(void *frame);            // accepts NULL

bool drawn_frame_same_shot(const DrawnFrame *first, const DrawnFrame *second);
bool drawn_frame_same_size(const DrawnFrame *frame, const Picture *other);

// Has the reference fill `exact`, unless it is there already.
bool drawn_frame_find_exact(DrawnFrame *frame, Renderer *reference, Error *err);
