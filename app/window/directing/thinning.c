#include "app/window/directing/thinning.h"

#include "core/base/containers.h"
#include "core/view/path/defines.h"
#include "core/view/path/spline.h"
#include "core/view/path/timeline.h"
#include "core/view/zoom/anchor.h"

// How far the path may stray. Its eye is measured against the distance to the target, its turn
// against the field of view, and a slider against its range.
static const double EYE_SHARE = 0.02, TURN_SHARE = 0.015, SLIDER_SHARE = 0.01;
static const double SCALE_FACTOR = 1.15; // of the distances to the target and in focus, and the fog
static const double FOV_FACTOR = 1.015, SCENE_SECONDS = 0.02, SUN_RADIANS = 0.02, STOPS = 0.03;
static const double PLAIN_FOV = 60; // stands for that of a key that gives none
// Far from the flight, how far says nothing about where a key would help.
static const double HOPELESS = 30;

// The path through the keys that have been picked so far.
typedef struct {
    ChainCache *chains;
    PathKey *keys; // stb_ds; they borrow
    Timeline timeline;
    Defines defines;
} Draft;

static void draft_add(Draft *draft, const PathKey *key) {
    timeline_add(&draft->timeline, key, arrlenu(draft->keys));
    defines_add(&draft->defines, key, arrlenu(draft->keys));
    arrput(draft->keys, *key);
}

static void draft_finish(Draft *draft) {
    arrfree(draft->keys);
    timeline_finish(&draft->timeline);
    defines_finish(&draft->defines);
}

static double fov_of(const PathKey *key) {
    return key->fov > 0 ? key->fov : PLAIN_FOV;
}

// Each misfit is 1 where the path strays as far as it may.
static double factor_misfit(double a, double b, double factor) {
    return a == b ? 0 : fabs(log(a / b)) / log(factor);
}

// `placed` is in the frame of the key's address.
static double camera_misfit(const Keyframe *placed, const PathKey *key) {
    const Camera *camera = &placed->camera, *wanted = &key->camera;
    Affine axes = camera_axes(camera), wanted_axes = camera_axes(wanted);
    double turn = fmax(vec_length(vec_sub(axes.axis[2], wanted_axes.axis[2])),
                       vec_length(vec_sub(axes.axis[0], wanted_axes.axis[0])));
    double move = vec_length(vec_sub(camera->eye, wanted->eye)) / camera_focus(wanted);
    double scale = factor_misfit(camera_focus(camera), camera_focus(wanted), SCALE_FACTOR);
    return fmax(fmax(move / EYE_SHARE, turn / (TURN_SHARE * fov_of(key) * M_PI / 180)),
                fmax(scale, factor_misfit(placed->fov, fov_of(key), FOV_FACTOR)));
}

static double light_misfit(const Light *light, const PathKey *key) {
    double worst = 0;
    if (key->sun.given && light->sun.given) {
        Vec3 off = vec_sub(vec_direction(light->sun.value), vec_direction(key->sun.value));
        worst =
            light->sun.of_camera == key->sun.of_camera ? vec_length(off) / SUN_RADIANS : HOPELESS;
    }
    if (key->fog.given)
        worst =
            fmax(worst, fmax(factor_misfit(light->fog.value, key->fog.value, SCALE_FACTOR),
                             factor_misfit(light->fog.distance, key->fog.distance, SCALE_FACTOR)));
    if (key->exposure.given)
        worst = fmax(worst, fabs(light->exposure.value - key->exposure.value) / STOPS);
    if (key->focus.given)
        worst = fmax(worst, factor_misfit(light->focus.value, key->focus.value, SCALE_FACTOR));
    return worst;
}

static double defines_misfit(const Draft *draft, const PathKey *key) {
    g_auto(PathKey) placed = {.defines = defines_at(&draft->defines, draft->keys, key->time)};
    look_keep(&placed, key, LOOK_DIFFERENT);
    double worst = 0;
    for (char **define = placed.defines; *define; define++) {
        const Slider *slider = smoothing_slider(draft->chains->scene, *define);
        double wanted = look_define_number(look_define(key, *define));
        double allowed = !slider         ? SLIDER_SHARE * fabs(wanted)
                         : slider->whole ? 0.49 // and so rounds to it
                                         : SLIDER_SHARE * (slider->high - slider->low);
        worst = fmax(worst, fmin(fabs(look_define_number(*define) - wanted) / allowed, HOPELESS));
    }
    return worst;
}

// Of a moment of the flight that comes after the draft's key `from`.
static double misfit(const Draft *draft, size_t from, const PathKey *key) {
    Keyframe near[SPLINE_MAX_KEYS], placed;
    size_t count = 0;
    for (size_t i = from - (from > 0); i <= from + 2 && i < arrlenu(draft->keys); i++) {
        const PathKey *at = &draft->keys[i];
        near[count++] = (Keyframe){at->time, at->camera, fov_of(at), path_key_scene_time(at)};
    }
    double time = timeline_scene_time(&draft->timeline, key->time);
    Error err;
    if (!spline_at(draft->chains, near, count, key->time, time, &placed, &err) ||
        (!address_equal(&placed.camera.at, &key->camera.at) &&
         !anchor_express(draft->chains, &placed.camera, &key->camera.at, time, &placed.camera,
                         &err)) ||
        !isnormal(camera_focus(&placed.camera)))
        return HOPELESS;
    Light light = timeline_light(&draft->timeline, draft->keys, draft->chains,
                                 &(Pose){placed.camera, time}, key->time);
    double late = fabs(time - path_key_scene_time(key)) / SCENE_SECONDS;
    return fmin(fmax(fmax(camera_misfit(&placed, key), late),
                     fmax(light_misfit(&light, key), defines_misfit(draft, key))),
                HOPELESS);
}

typedef struct {
    ChainCache *chains;
    const PathKey *before, *flight;
    size_t *picks; // stb_ds: indices into the flight, in order
} Thinner;

// Of the picks from `first` up to `end`, and the neighbours that bend the way between them.
// `*offset` is the draft's index of the first.
static Draft draft_of(const Thinner *thinner, size_t first, size_t end, size_t *offset) {
    Draft draft = {.chains = thinner->chains};
    if (first > 0 || thinner->before)
        draft_add(&draft,
                  first > 0 ? &thinner->flight[thinner->picks[first - 1]] : thinner->before);
    *offset = arrlenu(draft.keys);
    for (size_t i = first; i <= end && i < arrlenu(thinner->picks); i++)
        draft_add(&draft, &thinner->flight[thinner->picks[i]]);
    return draft;
}

// Where the way from a pick to the next most needs another key, or 0 if it needs none. The middle
// is favoured, as a key beside another does little.
static size_t find_split(const Thinner *thinner, size_t pick) {
    size_t offset = 0, split = 0, from = thinner->picks[pick], to = thinner->picks[pick + 1];
    Draft draft = draft_of(thinner, pick, pick + 2, &offset);
    double worst = 0, best = 0;
    for (size_t i = from + 1; i < to; i++) {
        double off = misfit(&draft, offset, &thinner->flight[i]);
        double score = off * sqrt((double)(i - from) * (double)(to - i));
        worst = fmax(worst, off);
        split = score > best ? i : split;
        best = fmax(best, score);
    }
    draft_finish(&draft);
    return worst > 1 ? split : 0;
}

static void insert_pick(Thinner *thinner, size_t pick, size_t index) {
    arrput(thinner->picks, index);
    size_t *place = &thinner->picks[pick];
    memmove(place + 1, place, (arrlenu(thinner->picks) - 1 - pick) * sizeof *place);
    *place = index;
}

// A key bends the two ways on either side of it.
static size_t first_bent_by(size_t pick) {
    return pick > 2 ? pick - 2 : 0;
}

static void add_picks(Thinner *thinner) {
    for (size_t pick = 0; pick + 1 < arrlenu(thinner->picks);) {
        size_t split = find_split(thinner, pick++);
        if (split == 0)
            continue;
        insert_pick(thinner, pick, split);
        pick = first_bent_by(pick);
    }
}

// Later picks make some of the early ones needless.
static void drop_picks(Thinner *thinner) {
    for (size_t pick = 1; pick + 1 < arrlenu(thinner->picks);) {
        size_t dropped = thinner->picks[pick];
        arrdel(thinner->picks, pick);
        bool needed = find_split(thinner, pick - 1) != 0 ||
                      (pick > 1 && find_split(thinner, pick - 2) != 0) ||
                      (pick + 1 < arrlenu(thinner->picks) && find_split(thinner, pick) != 0);
        if (!needed)
            continue;
        insert_pick(thinner, pick++, dropped);
    }
}

PathKey *thinning_run(ChainCache *chains, const PathKey *before, const PathKey *flight,
                      size_t count) {
    Thinner thinner = {chains, before, flight, NULL};
    arrput(thinner.picks, 0);
    arrput(thinner.picks, count - 1);
    add_picks(&thinner);
    drop_picks(&thinner);
    PathKey *keys = NULL;
    for (size_t i = 0; i < arrlenu(thinner.picks); i++)
        arrput(keys, flight[thinner.picks[i]]);
    arrfree(thinner.picks);
    return keys;
}
