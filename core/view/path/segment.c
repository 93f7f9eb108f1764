#include "core/view/path/segment.h"

#include "core/view/path/curve.h"

// A zoom by more than this many factors of e is a dive. Its pace is bent over no more than these.
static const double DIVE_ZOOM = 3;

typedef struct {
    Vec3 eye;
    Quaternion turn;
    double distance, fov;
} Waypoint;

static double clamp_share(double share) {
    return fmin(fmax(share, 0), 1);
}

static Vec3 sight(const Camera *camera) {
    return vec_sub(camera->target, camera->eye);
}

static double stillest_share(const Camera *from, const Camera *to) {
    Vec3 change = vec_sub(sight(to), sight(from));
    double square = vec_dot(change, change);
    return square > 0 ? clamp_share(-vec_dot(vec_sub(to->eye, from->eye), change) / square) : 1;
}

void segment_init(Segment *segment, const Keyframe *from, const Keyframe *to) {
    *segment = (Segment){.keys = {*from, *to}, .distance = vec_length(sight(&from->camera))};
    segment->zoom = log(vec_length(sight(&to->camera))) - log(segment->distance);
    segment->centring = clamp_share(fabs(segment->zoom) / DIVE_ZOOM - 1);
    segment->bend_share = DIVE_ZOOM / fmax(fabs(segment->zoom), DIVE_ZOOM);
    double share = stillest_share(&from->camera, &to->camera);
    segment->pivot_share = share + (1 - share) * segment->centring;
    for (int end = 0; end < 2; end++) {
        const Camera *camera = &segment->keys[end].camera;
        segment->turns[end] = quaternion_looking(sight(camera), camera->up);
        segment->pivots[end] =
            vec_sub(camera->target, vec_scale(sight(camera), 1 - segment->pivot_share));
    }
}

static double duration(const Segment *segment) {
    return segment->keys[1].time - segment->keys[0].time;
}

// The sum of both bends. Each is a cubic that leaves its key at its rates and comes back to 0.
static CameraRates bend_at(const Segment *segment, double share) {
    CameraRates sum = {0};
    for (int end = 0; end < 2; end++) {
        const CameraRates *bend = &segment->bends[end];
        double x = clamp_share((end ? 1 - share : share) / segment->bend_share);
        double k = (end ? -x : x) * (1 - x) * (1 - x) * segment->bend_share * duration(segment);
        sum.move =
            vec_add(sum.move, vec_scale(quaternion_apply(segment->turns[end], bend->move), k));
        sum.spin = vec_add(sum.spin, vec_scale(bend->spin, k));
        sum.zoom += bend->zoom * k;
        sum.fov += bend->fov * k;
    }
    return sum;
}

// The pivot covers its way in step with the distance, which makes the segment a zoom about one
// point. It is measured from the closer key, where a small error would be a large one on the
// screen.
static Vec3 pivot_at(const Segment *segment, double progress) {
    int closer = segment->zoom < 0;
    double away = closer ? 1 - progress : progress;
    double rate = fabs(segment->zoom) * (1 + segment->centring / 2);
    double share = rate > 1e-9 ? exp(rate * (away - 1)) * expm1(-rate * away) / expm1(-rate) : away;
    Vec3 way = vec_sub(segment->pivots[!closer], segment->pivots[closer]);
    return vec_add(segment->pivots[closer], vec_scale(way, share));
}

static Waypoint pose_at(const Segment *segment, double share) {
    CameraRates bend = bend_at(segment, share);
    double progress = fabs(segment->zoom) > 1e-9 ? share + bend.zoom / segment->zoom : share;
    Quaternion swing = quaternion_from_vector(
        vec_scale(quaternion_between(segment->turns[0], segment->turns[1]), share));
    Waypoint pose = {.turn = quaternion_compose(quaternion_compose(segment->turns[0], swing),
                                                quaternion_from_vector(bend.spin)),
                     .distance = segment->distance * exp(segment->zoom * progress),
                     .fov = segment->keys[0].fov +
                            (segment->keys[1].fov - segment->keys[0].fov) * share + bend.fov};
    Vec3 back = quaternion_apply(pose.turn, (Vec3){0, 0, segment->pivot_share});
    pose.eye =
        vec_add(pivot_at(segment, progress), vec_scale(vec_add(back, bend.move), pose.distance));
    return pose;
}

static CameraRates rates_at(const Segment *segment, int end) {
    double step = (end ? -1e-6 : 1e-6) * segment->bend_share, k = 1 / (step * duration(segment));
    Waypoint key = pose_at(segment, end), near = pose_at(segment, end + step);
    Vec3 move = quaternion_apply(quaternion_inverse(key.turn), vec_sub(near.eye, key.eye));
    return (CameraRates){.move = vec_scale(move, k / key.distance),
                         .spin = vec_scale(quaternion_between(key.turn, near.turn), k),
                         .zoom = segment->zoom / duration(segment),
                         .fov = (segment->keys[1].fov - segment->keys[0].fov) / duration(segment)};
}

static void bend_to(Segment *segment, int end, const CameraRates *own, const CameraRates *shared) {
    CameraRates *bend = &segment->bends[end];
    bend->spin = vec_sub(shared->spin, own->spin);
    bend->zoom = shared->zoom - own->zoom;
    bend->fov = shared->fov - own->fov;
    // Those three move the eye too.
    bend->move = vec_sub(shared->move, rates_at(segment, end).move);
}

void segment_join(Segment *before, Segment *after) {
    CameraRates in = rates_at(before, 1), out = rates_at(after, 0);
    CameraRates shared = {curve_shared_velocity(in.move, out.move),
                          curve_shared_velocity(in.spin, out.spin),
                          curve_shared_rate(in.zoom, out.zoom), curve_shared_rate(in.fov, out.fov)};
    bend_to(before, 1, &in, &shared);
    bend_to(after, 0, &out, &shared);
}

// Keys that agree on which way is up keep the horizon level between them.
static Vec3 up_at(const Segment *segment, const Waypoint *pose, Vec3 forward) {
    Vec3 up = vec_unit(segment->keys[0].camera.up);
    bool level = vec_length(vec_sub(up, vec_unit(segment->keys[1].camera.up))) < 1e-9 &&
                 vec_length(vec_cross(up, forward)) > 1e-6;
    return level ? up : quaternion_apply(pose->turn, (Vec3){0, 1, 0});
}

static bool stands_still(const Segment *segment) {
    const Camera *a = &segment->keys[0].camera, *b = &segment->keys[1].camera;
    return vec_length(vec_sub(a->eye, b->eye)) == 0 && vec_length(vec_sub(a->up, b->up)) == 0 &&
           vec_length(vec_sub(a->target, b->target)) == 0;
}

Keyframe segment_at(const Segment *segment, double time) {
    Waypoint pose = pose_at(segment, (time - segment->keys[0].time) / duration(segment));
    Keyframe key = {time, segment->keys[0].camera, .fov = pose.fov};
    // To the bit, so that the picture can settle in a pause.
    if (stands_still(segment))
        return key;
    Vec3 forward = quaternion_apply(pose.turn, (Vec3){0, 0, -1});
    key.camera.eye = pose.eye;
    key.camera.target = vec_add(pose.eye, vec_scale(forward, pose.distance));
    key.camera.up = up_at(segment, &pose, forward);
    return key;
}
