#include "app/window/directing/smoothing.h"

#include "core/base/containers.h"
#include "core/view/zoom/anchor.h"

// The flight is first brought to an even pace of ticks. A bell curve over those leaves half of a
// sway that takes a second, and a twentieth of one that is twice as quick.
enum { TICKS_A_KEY = 3, TICKS_A_SECOND = TICKS_A_KEY * SMOOTHED_A_SECOND, REACH_TICKS = 18 };
static const double BELL_TICKS = 6;
// An eye that goes this many times as far as its target is, in one step, has jumped.
static const double JUMP = 8;

void smoothing_free(PathKey *keys) {
    for (size_t i = 0; i < arrlenu(keys); i++)
        path_key_finish(&keys[i]);
    arrfree(keys);
}

const Slider *smoothing_slider(const Scene *scene, const char *define) {
    const Grammar *grammar = scene->grammar;
    size_t length = strcspn(define, "=");
    for (uint32_t i = 0; i < arrcount(grammar->sliders); i++)
        if (span_equal(span_of(grammar->texts + grammar->sliders[i].name), (Span){define, length}))
            return &grammar->sliders[i];
    return NULL;
}

// Where a key's camera was, at the key's own moment, in the frame of another's address.
static bool camera_beside(ChainCache *chains, const PathKey *key, const PathKey *base,
                          Camera *camera) {
    *camera = key->camera;
    return address_equal(&key->camera.at, &base->camera.at) ||
           (anchor_express(chains, &key->camera, &base->camera.at, path_key_scene_time(key), camera,
                           &(Error){0}) &&
            isnormal(camera_focus(camera)));
}

static bool jumps(ChainCache *chains, const PathKey *from, const PathKey *to) {
    Camera before;
    return !camera_beside(chains, from, to, &before) ||
           !(vec_length(vec_sub(to->camera.eye, before.eye)) <=
             JUMP * fmin(camera_focus(&before), camera_focus(&to->camera)));
}

// Keys with weights that sum to 1. Each mean is taken as a shift from `base`, which is one of them,
// so that what stands still stays the same to the bit.
typedef struct {
    const PathKey *keys, *base;
    const double *weights;
    size_t count;
} Blend;

static Vec3 shifted(Vec3 sum, double weight, Vec3 value, Vec3 base) {
    return vec_add(sum, vec_scale(vec_sub(value, base), weight));
}

static Vec3 forward_of(const Camera *camera) {
    return vec_unit(vec_sub(camera->target, camera->eye));
}

static void blend_cameras(ChainCache *chains, const Blend *blend, Camera *mean) {
    const Camera *base = &blend->base->camera;
    Vec3 move = {0}, turn = {0}, roll = {0};
    double zoom = 0;
    for (size_t i = 0; i < blend->count; i++) {
        Camera camera;
        double weight = blend->weights[i];
        if (!camera_beside(chains, &blend->keys[i], blend->base, &camera))
            continue;
        move = shifted(move, weight, camera.eye, base->eye);
        turn = shifted(turn, weight, forward_of(&camera), forward_of(base));
        roll = shifted(roll, weight, vec_unit(camera.up), vec_unit(base->up));
        zoom += weight * log(camera_focus(&camera) / camera_focus(base));
    }
    Camera moved = *mean;
    moved.eye = vec_add(base->eye, move);
    moved.target = vec_add(moved.eye, vec_scale(vec_unit(vec_add(forward_of(base), turn)),
                                                camera_focus(base) * exp(zoom)));
    moved.up = vec_add(base->up, vec_scale(roll, vec_length(base->up)));
    bool still = vec_length(move) + vec_length(turn) + vec_length(roll) + fabs(zoom) == 0;
    // Opposite directions have no mean.
    if (!still && isnormal(camera_focus(&moved)) && !camera_looks_along(&moved, moved.up))
        *mean = moved;
}

static void blend_suns(const Blend *blend, SunSetting *mean) {
    Vec3 base = vec_direction(mean->value), turn = {0};
    for (size_t i = 0; i < blend->count; i++) {
        const SunSetting *sun = &blend->keys[i].sun;
        if (sun->given && sun->of_camera == mean->of_camera)
            turn = shifted(turn, blend->weights[i], vec_direction(sun->value), base);
    }
    if (vec_length(turn) > 0 && vec_length(vec_add(base, turn)) > 0)
        mean->value = vec_add(base, turn);
}

static void blend_slider(const Blend *blend, const char *define, PathKey *mean) {
    double base = look_define_number(define), shift = 0;
    for (size_t i = 0; i < blend->count; i++)
        shift +=
            blend->weights[i] * (look_define_number(look_define(&blend->keys[i], define)) - base);
    if (!(fabs(shift) > 0))
        return;
    g_autofree char *moved =
        g_strdup_printf("%.*s=%.10g", (int)strcspn(define, "="), define, base + shift);
    look_set_define(mean, moved);
}

// No hand moves the fog, the exposure or the focus, so those are the base's.
static PathKey blend_keys(ChainCache *chains, const Blend *blend) {
    const PathKey *base = blend->base;
    PathKey mean = look_copy_key(base);
    blend_cameras(chains, blend, &mean.camera);
    for (size_t i = 0; i < blend->count; i++) {
        const PathKey *key = &blend->keys[i];
        mean.scene_time.value +=
            blend->weights[i] * (key->scene_time.value - base->scene_time.value);
        if (key->fov > 0 && base->fov > 0)
            mean.fov += blend->weights[i] * (key->fov - base->fov);
    }
    if (mean.sun.given)
        blend_suns(blend, &mean.sun);
    for (char **define = base->defines; define && *define; define++) {
        const Slider *slider = smoothing_slider(chains->scene, *define);
        if (slider && !slider->whole)
            blend_slider(blend, *define, &mean);
    }
    return mean;
}

static PathKey *even_ticks(ChainCache *chains, const PathKey *samples, size_t count, size_t last) {
    PathKey *ticks = NULL;
    const PathKey *from = samples, *end = &samples[count - 1];
    arrput(ticks, look_copy_key(samples));
    for (size_t tick = 1; tick < last; tick++) {
        double time = end->time * (double)tick / (double)last;
        while (from < end && from[1].time <= time)
            from++;
        double share = from == end || jumps(chains, from, from + 1)
                           ? 0
                           : (time - from->time) / (from[1].time - from->time);
        Blend blend = {from, from + (share > 0.5), (double[]){1 - share, share}, share > 0 ? 2 : 1};
        arrput(ticks, blend_keys(chains, &blend));
    }
    arrput(ticks, look_copy_key(end));
    return ticks;
}

// The flight from `first` to `last` has no jump. Past each end it is taken to go on as its own
// reflection in that end, which keeps the end where it is, and an even pace even.
static PathKey smooth_tick(ChainCache *chains, const PathKey *ticks, ptrdiff_t first,
                           ptrdiff_t last, ptrdiff_t tick) {
    if (tick == first || tick == last)
        return look_copy_key(&ticks[tick]);
    ptrdiff_t reach = MIN(REACH_TICKS, last - first);
    ptrdiff_t low = MAX(tick - reach, first), high = MIN(tick + reach, last);
    double weights[2 * REACH_TICKS + 1] = {0}, sum = 0;
    for (ptrdiff_t at = tick - reach; at <= tick + reach; at++) {
        double weight = exp(-0.5 * pow((double)(at - tick) / BELL_TICKS, 2));
        ptrdiff_t end = CLAMP(at, first, last);
        weights[end - low] += 2 * weight;
        weights[2 * end - at - low] -= weight;
        sum += weight;
    }
    for (ptrdiff_t i = 0; i <= high - low; i++)
        weights[i] /= sum;
    return blend_keys(chains,
                      &(Blend){&ticks[low], &ticks[tick], weights, (size_t)(high - low + 1)});
}

PathKey *smoothing_run(ChainCache *chains, const PathKey *samples, size_t count, double start) {
    ptrdiff_t end = (ptrdiff_t)fmax(round(samples[count - 1].time), 1) * TICKS_A_SECOND;
    PathKey *ticks = even_ticks(chains, samples, count, (size_t)end), *keys = NULL;
    for (ptrdiff_t first = 0, last = 0; first <= end; first = ++last) {
        while (last < end && !jumps(chains, &ticks[last], &ticks[last + 1]))
            last++;
        for (ptrdiff_t tick = first; tick <= last; tick++) {
            if (tick % TICKS_A_KEY != 0)
                continue;
            arrput(keys, smooth_tick(chains, ticks, first, last, tick));
            // One division, as for a frame's time, so that the two are the same number.
            arrlast(keys).time = (start * TICKS_A_SECOND + (double)tick) / TICKS_A_SECOND;
        }
    }
    smoothing_free(ticks);
    return keys;
}
