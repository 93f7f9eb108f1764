#include "core/view/path/spline.h"

#include "core/view/zoom/anchor.h"

// Between two branches, keys that are farther apart than this many times their distance to their
// targets are joined by backing out until both are in view.
static const double FAR_APART = 16;

static bool express(ChainCache *chains, Keyframe *key, const Address *to, double time, Error *err) {
    return address_equal(&key->camera.at, to) ||
           anchor_express(chains, &key->camera, to, time, &key->camera, err);
}

static double sight_length(const Keyframe *key) {
    return vec_length(vec_sub(key->camera.target, key->camera.eye));
}

// A key's target, line of sight and up in the frame of an ancestor. Its eye may round to its target
// there, so the line of sight is mapped as a vector.
typedef struct {
    Vec3 target, sight, up;
} Outlook;

static bool outlook_from(ChainCache *chains, const Keyframe *key, const Address *ancestor,
                         Outlook *outlook, Error *err) {
    const Camera *camera = &key->camera;
    Affine map;
    if (!anchor_relate(chains, &camera->at, ancestor, key->scene_time, &map, err))
        return false;
    *outlook = (Outlook){affine_point(&map, camera->target),
                         affine_vector(&map, vec_sub(camera->target, camera->eye)),
                         vec_unit(affine_vector(&map, camera->up))};
    return true;
}

// Adds the key from which both targets are in view, if one is needed.
static bool add_summit(ChainCache *chains, const Keyframe *from, const Keyframe *to,
                       Keyframe *spline, size_t *count, Error *err) {
    Address ancestor = {from->camera.at.indices,
                        address_shared_length(&from->camera.at, &to->camera.at)};
    if (ancestor.length == from->camera.at.length || ancestor.length == to->camera.at.length)
        return true;
    Outlook a, b;
    if (!outlook_from(chains, from, &ancestor, &a, err) ||
        !outlook_from(chains, to, &ancestor, &b, err))
        return false;
    double gap = vec_length(vec_sub(b.target, a.target));
    if (gap <= FAR_APART * fmax(vec_length(a.sight), vec_length(b.sight)))
        return true;
    double out = log(2 * gap / vec_length(a.sight)), in = log(2 * gap / vec_length(b.sight));
    Quaternion start = quaternion_looking(a.sight, a.up);
    Vec3 swing =
        vec_scale(quaternion_between(start, quaternion_looking(b.sight, b.up)), out / (out + in));
    Quaternion turn = quaternion_compose(start, quaternion_from_vector(swing));
    Vec3 middle = vec_scale(vec_add(a.target, b.target), 0.5);
    Camera summit = {vec_add(middle, quaternion_apply(turn, (Vec3){0, 0, 2 * gap})), middle,
                     quaternion_apply(turn, (Vec3){0, 1, 0}), ancestor};
    spline[(*count)++] = (Keyframe){from->time + (to->time - from->time) * out / (out + in), summit,
                                    .fov = (from->fov + to->fov) / 2};
    return true;
}

static const Address *deeper(const Keyframe *keys) {
    return &keys[keys[1].camera.at.length > keys[0].camera.at.length].camera.at;
}

// In the deeper key's frame, doubles hold every camera on the way to within a share of its
// distance.
static bool plan_segment(ChainCache *chains, const Keyframe *keys, double time, Segment *segment,
                         Error *err) {
    Keyframe from = keys[0], to = keys[1];
    if (!express(chains, &from, deeper(keys), time, err) ||
        !express(chains, &to, deeper(keys), time, err))
        return false;
    segment_init(segment, &from, &to);
    if (!isfinite(segment->zoom))
        return error_input(err,
                           "the keys at %g and %g seconds are too many levels apart; add one "
                           "between them",
                           from.time, to.time);
    return true;
}

// The anchor goes down a level at a time, in step with the zoom, so that lengths stay near 1.
static Address anchor_between(const Keyframe *keys, const Segment *segment, const Keyframe *now) {
    Address anchor = *deeper(keys);
    double first = keys[0].camera.at.length, last = keys[1].camera.at.length;
    if (address_shared_length(&keys[0].camera.at, &keys[1].camera.at) < fmin(first, last) ||
        fabs(segment->zoom) < 1)
        return anchor;
    double progress = (log(sight_length(now)) - log(segment->distance)) / segment->zoom;
    anchor.length = (uint32_t)lround(first + (last - first) * fmin(fmax(progress, 0), 1));
    return anchor;
}

bool spline_at(ChainCache *chains, const Keyframe *keys, size_t count, double time,
               double scene_time, Keyframe *result, Error *err) {
    Keyframe spline[2 * SPLINE_MAX_KEYS] = {keys[0]};
    size_t length = 1, now = 0;
    for (size_t i = 1; i < count; i++) {
        if (!add_summit(chains, &keys[i - 1], &keys[i], spline, &length, err))
            return false;
        spline[length++] = keys[i];
    }
    while (now + 2 < length && spline[now + 1].time <= time)
        now++;
    Segment segment, neighbour;
    if (!plan_segment(chains, &spline[now], scene_time, &segment, err))
        return false;
    if (now > 0) {
        if (!plan_segment(chains, &spline[now - 1], scene_time, &neighbour, err))
            return false;
        segment_join(&neighbour, &segment);
    }
    if (now + 2 < length) {
        if (!plan_segment(chains, &spline[now + 1], scene_time, &neighbour, err))
            return false;
        segment_join(&segment, &neighbour);
    }
    *result = segment_at(&segment, time);
    Address anchor = anchor_between(&spline[now], &segment, result);
    return express(chains, result, &anchor, scene_time, err);
}
