#include "core/script/run/drawn_frame.h"

#include <string.h>

static bool same_vector(Vec3 a, Vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool same_camera(const Camera *a, const Camera *b) {
    return same_vector(a->eye, b->eye) && same_vector(a->target, b->target) &&
           same_vector(a->up, b->up) && address_equal(&a->at, &b->at);
}

static bool same_lens(const Lens *a, const Lens *b) {
    return a->kind == b->kind && a->fov == b->fov && a->tilt == b->tilt && a->width == b->width &&
           a->height == b->height;
}

bool snap_same_shot(const Shot *a, const Shot *b) {
    return same_camera(&a->pose.camera, &b->pose.camera) && same_lens(&a->lens, &b->lens) &&
           a->shade == b->shade && a->pose.time == b->pose.time;
}

bool snap_same_size(const Picture *a, const Picture *b) {
    return a->width == b->width && a->height == b->height;
}

bool snap_prepare(Snap *frame, const Shot *shot, Error *err) {
    frame->stats = (FrameStats){0};
    if (snap_exists(frame) && snap_same_shot(&frame->shot, shot))
        return true;
    snap_finish(frame);
    frame->shot = *shot;
    frame->shot.pose.camera.at = (Address){0};
    return address_copy(&frame->shot.pose.camera.at, &shot->pose.camera.at, err) &&
           picture_init(&frame->picture, shot->lens.width, shot->lens.height, err);
}

bool snap_copy(Snap *to, const Snap *from, Error *err) {
    snap_finish(to);
    if (!snap_prepare(to, &from->shot, err))
        return false;
    size_t pixels = picture_pixels(&from->picture);
    memcpy(to->picture.rgba, from->picture.rgba, 4 * pixels);
    memcpy(to->picture.depth, from->picture.depth, pixels * sizeof *to->picture.depth);
    to->stats = from->stats;
    to->number = from->number;
    return true;
}

void snap_finish(Snap *frame) {
    address_finish(&frame->shot.pose.camera.at);
    picture_finish(&frame->picture);
    picture_finish(&frame->exact);
    *frame = (Snap){0};
}

bool snap_trace(Snap *frame, Renderer *reference, Error *err) {
    FrameDesc depths = {.mode = FRAME_DEPTHS, .shot = frame->shot};
    return frame->exact.depth || renderer_draw(reference, &depths, &frame->exact, NULL, err);
}
