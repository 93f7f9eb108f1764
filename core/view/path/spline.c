#include "core/view/path/spline.h"

#include "core/view/zoom/anchor.h"

// Between two branches, keys that are farther apart than this many times their distance to their
// targets are joined by backing out until both are in view.
static const double FAR_APART = 16;

static bool express(Chains *chains, GlideKey *key, const Address *to, double time, Error *err) {
    return address_equal(&key->camera.at, to) ||
           anchor_express(chains, &key->camera, to, time, &key->camera, err);
}

static double sight_length(const GlideKey *key) {
    return vec_length(vec_sub(key->camera.target, key->camera.eye));
}

// A key's target, line of sight and up in the frame of an ancestor. Its eye may round to its target
// there, so the line of sight is mapped as a vector.
typedef struct {
    Vec3 target, sight, up;
} Outlook;

static bool outlook_from(Chains *chains, const GlideKey *key, const Address *ancestor,
                         Outlook *outlook, Error *err) {
    const Camera *camera = &key->camera;
    Affine map;
    if (!anchor_relate(chains, &camera->at, ancestor, key->time, &map, err))
        return false;
    *outlook = (Outlook){affine_point(&map, camera->target),
                         affine_vector(&map, vec_sub(camera->target, camera->eye)),
                         vec_unit(affine_vector(&map, camera->up))};
    return true;
}

// Adds the key from which both targets are in view, if one is needed.
static bool add_summit(Chains *chains, const GlideKey *from, const GlideKey *to, GlideKey *route,
                       size_t *count, Error *err) {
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
    Turn start = turn_looking(a.sight, a.up);
    Vec3 swing = vec_scale(turn_between(start, turn_looking(b.sight, b.up)), out / (out + in));
    Turn turn = turn_compose(start, turn_from_vector(swing));
    Vec3 middle = vec_scale(vec_add(a.target, b.target), 0.5);
    Camera summit = {vec_add(middle, turn_apply(turn, (Vec3){0, 0, 2 * gap})), middle,
                     turn_apply(turn, (Vec3){0, 1, 0}), ancestor};
    route[(*count)++] = (GlideKey){from->time + (to->time - from->time) * out / (out + in), summit,
                                   (from->fov + to->fov) / 2};
    return true;
}

static const Address *deeper(const GlideKey *keys) {
    return &keys[keys[1].camera.at.length > keys[0].camera.at.length].camera.at;
}

// In the deeper key's frame, doubles hold every camera on the way to within a share of its
// distance.
static bool plan_glide(Chains *chains, const GlideKey *keys, double time, Glide *glide,
                       Error *err) {
    GlideKey from = keys[0], to = keys[1];
    if (!express(chains, &from, deeper(keys), time, err) ||
        !express(chains, &to, deeper(keys), time, err))
        return false;
    glide_init(glide, &from, &to);
    if (!isfinite(glide->zoom))
        return error_input(err,
                           "the keys at %g and %g seconds are too many levels apart; add one "
                           "between them",
                           from.time, to.time);
    return true;
}

// The anchor goes down a level at a time, in step with the zoom, so that lengths stay near 1.
static Address anchor_between(const GlideKey *keys, const Glide *glide, const GlideKey *now) {
    Address anchor = *deeper(keys);
    double first = keys[0].camera.at.length, last = keys[1].camera.at.length;
    if (address_shared_length(&keys[0].camera.at, &keys[1].camera.at) < fmin(first, last) ||
        fabs(glide->zoom) < 1)
        return anchor;
    double progress = (log(sight_length(now)) - log(glide->distance)) / glide->zoom;
    anchor.length = (uint32_t)lround(first + (last - first) * fmin(fmax(progress, 0), 1));
    return anchor;
}

bool route_at(Chains *chains, const GlideKey *keys, size_t count, double time, GlideKey *result,
              Error *err) {
    GlideKey route[2 * ROUTE_MAX_KEYS] = {keys[0]};
    size_t length = 1, now = 0;
    for (size_t i = 1; i < count; i++) {
        if (!add_summit(chains, &keys[i - 1], &keys[i], route, &length, err))
            return false;
        route[length++] = keys[i];
    }
    while (now + 2 < length && route[now + 1].time <= time)
        now++;
    Glide glide, neighbour;
    if (!plan_glide(chains, &route[now], time, &glide, err))
        return false;
    if (now > 0) {
        if (!plan_glide(chains, &route[now - 1], time, &neighbour, err))
            return false;
        glide_join(&neighbour, &glide);
    }
    if (now + 2 < length) {
        if (!plan_glide(chains, &route[now + 1], time, &neighbour, err))
            return false;
        glide_join(&glide, &neighbour);
    }
    *result = glide_at(&glide, time);
    Address anchor = anchor_between(&route[now], &glide, result);
    return express(chains, result, &anchor, time, err);
}
