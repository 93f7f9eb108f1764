// A frame that a script has drawn, with what is needed to judge it.
#pragma once

#include "core/film/film.h"

// Owns its pictures and its shot's address. Zeroed, it is no frame.
typedef struct {
    Shot shot;
    Picture picture;
    FilmStats stats;
    int number;    // within its command
    Picture exact; // depths alone; zeroed until frame_trace()
} Frame;

// Replaces the frame with a blank one. It keeps its exact depths if the shot is the same.
bool frame_prepare(Frame *frame, const Shot *shot, Error *err);
bool frame_copy(Frame *to, const Frame *from, Error *err); // finishes `to` first
void frame_finish(Frame *frame);

static inline bool frame_exists(const Frame *frame) {
    return frame->picture.rgba != NULL;
}

bool frame_same_size(const Picture *a, const Picture *b);
bool frame_same_shot(const Shot *a, const Shot *b);

// Has the reference fill `exact`, unless it is there already.
bool frame_trace(Frame *frame, Scene *scene, Error *err);
