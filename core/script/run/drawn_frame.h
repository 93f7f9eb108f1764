// A frame that a script has drawn, with what is needed to judge it.
#pragma once

#include "core/render/renderer.h"

// Owns its pictures and its shot's address. Zeroed, it is no frame.
typedef struct {
    Shot shot;
    Picture picture;
    FrameStats stats;
    int number;    // within its command
    Picture exact; // depths alone; zeroed until snap_trace()
} Snap;

// Replaces the frame with a blank one. It keeps its exact depths if the shot is the same.
bool snap_prepare(Snap *frame, const Shot *shot, Error *err);
bool snap_copy(Snap *to, const Snap *from, Error *err); // finishes `to` first
void snap_finish(Snap *frame);

static inline bool snap_exists(const Snap *frame) {
    return frame->picture.rgba != NULL;
}

bool snap_same_size(const Picture *a, const Picture *b);
bool snap_same_shot(const Shot *a, const Shot *b);

// Has the reference fill `exact`, unless it is there already.
bool snap_trace(Snap *frame, Renderer *reference, Error *err);
