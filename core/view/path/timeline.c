#include "core/view/path/timeline.h"

#include <stb_ds.h>

#include "core/base/math/box.h"
#include "core/view/zoom/anchor.h"

static void add_knot(Knot **knots, bool given, Knot knot, double value) {
    knot.value = value;
    if (given)
        arrput(*knots, knot);
}

void timeline_add(Timeline *timeline, const PathKey *key, size_t index) {
    Knot knot = {.time = key->time, .key = index};
    add_knot(&timeline->time, true, knot, path_key_scene_time(key));
    add_knot(&timeline->sun, key->sun.given, knot, 0);
    add_knot(&timeline->fog, key->fog.given, knot, key->fog.value);
    add_knot(&timeline->exposure, key->exposure.given, knot, key->exposure.value);
    add_knot(&timeline->focus, key->focus.given, knot, key->focus.value);
    timeline->sets_time |= key->scene_time.given;
    timeline->has_fog_share |= key->fog.given && key->fog.distance == 0;
}

void timeline_finish(Timeline *timeline) {
    arrfree(timeline->time);
    arrfree(timeline->sun);
    arrfree(timeline->fog);
    arrfree(timeline->exposure);
    arrfree(timeline->focus);
}

double timeline_scene_time(const Timeline *timeline, double time) {
    if (!timeline->sets_time)
        return time;
    Stretch stretch = curve_stretch(timeline->time, time);
    bool own = stretch.count > 1; // then rounding must not move it
    for (int i = 0; i < stretch.count; i++)
        own &= stretch.knots[i].value == stretch.knots[i].time;
    return own ? time : curve_value(&stretch);
}

// The sun of the world that a key's camera has, if its sun turns with it.
static Vec3 sun_in_world(ChainCache *chains, const PathKey *key, const Pose *pose) {
    if (!key->sun.of_camera)
        return key->sun.value;
    Affine axes = camera_axes(&pose->camera), level = camera_level_axes(&pose->camera);
    Camera turned = pose->camera;
    turned.up = affine_vector(&axes, affine_vector(&level, vec_direction(key->sun.value)));
    // Past the range of doubles, the address's axes stand in for the world's.
    (void)anchor_express(chains, &turned, &(Address){0}, pose->time, &turned, &(Error){0});
    return turned.up;
}

// Between suns of both kinds, it is a sun of the world.
static SunSetting sun_at(const Stretch *stretch, const PathKey *keys, ChainCache *chains,
                         const Pose *pose) {
    bool of_camera = true;
    for (int i = 0; i < stretch->count; i++)
        of_camera &= keys[stretch->knots[i].key].sun.of_camera != 0;
    Vec3 directions[CURVE_MOST_KNOTS];
    for (int i = 0; i < stretch->count; i++) {
        const PathKey *key = &keys[stretch->knots[i].key];
        directions[i] = of_camera ? key->sun.value : sun_in_world(chains, key, pose);
    }
    return (SunSetting){true, curve_direction(stretch, directions), of_camera};
}

// Where a key has no distance, that fog fades out by its thickness.
static FogSetting fog_at(const Timeline *timeline, const PathKey *keys, double time) {
    Stretch stretch = curve_stretch(timeline->fog, time);
    if (stretch.count == 1)
        return keys[stretch.knots[0].key].fog;
    FogSetting fog = {true, curve_value(&stretch), 0};
    for (int i = 0; i < stretch.count; i++) {
        double distance = keys[stretch.knots[i].key].fog.distance;
        stretch.knots[i].value = timeline->has_fog_share && distance > 0 ? 1 / distance : distance;
    }
    if (!timeline->has_fog_share)
        fog.distance = curve_scale(&stretch);
    else if (curve_value(&stretch) > 0)
        fog.distance = 1 / curve_value(&stretch);
    return fog;
}

// A key's focus, in the units of another address.
static double focus_from(ChainCache *chains, const PathKey *key, const Pose *pose) {
    static const double FARTHEST = 1e150;
    const Address *from = &key->camera.at, *to = &pose->camera.at;
    if (address_equal(from, to))
        return key->focus.value;
    Affine map, axes = camera_axes(&key->camera);
    if (!anchor_relate(chains, from, to, pose->time, &map, &(Error){0}))
        return from->length < to->length ? FARTHEST : 1 / FARTHEST;
    double focus = key->focus.value * vec_length(affine_vector(&map, axes.axis[2]));
    return fmin(fmax(focus, 1 / FARTHEST), FARTHEST);
}

Light timeline_light(const Timeline *timeline, const PathKey *keys, ChainCache *chains,
                     const Pose *pose, double time) {
    Light light = {0};
    if (timeline->sun) {
        Stretch stretch = curve_stretch(timeline->sun, time);
        light.sun = sun_at(&stretch, keys, chains, pose);
    }
    if (timeline->fog)
        light.fog = fog_at(timeline, keys, time);
    if (timeline->exposure) {
        Stretch stretch = curve_stretch(timeline->exposure, time);
        light.exposure = (NumberSetting){true, curve_value(&stretch)};
    }
    if (timeline->focus) {
        Stretch stretch = curve_stretch(timeline->focus, time);
        for (int i = 0; i < stretch.count; i++)
            stretch.knots[i].value = focus_from(chains, &keys[stretch.knots[i].key], pose);
        light.focus = (NumberSetting){true, curve_scale(&stretch)};
    }
    return light;
}
