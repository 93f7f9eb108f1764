#include "app/window/directing/thinning.h"
#include "tests/support/harness.h"

// Each level is half as large as the one before, about the same centre.
static const char NEST[] = "r rule r md unlimited { { s 0.5 } r { x 2 } box }";
static const Vec3 CENTRE = {0.5, 0.5, 0.5};

// A camera whose target is on the centre's level, as a flight means it or as a path gives it.
typedef struct {
    Vec3 bearing, forward; // unit vectors: from the centre to the eye, and of the view
    double log_distance;   // from the centre, in the world
    double scene_time, sun_height;
} Sight;
typedef Sight Flown(double time);

static Sight sight_of(const Shot *shot) {
    const Camera *camera = &shot->pose.camera;
    Vec3 arm = vec_sub(camera->eye, CENTRE);
    double levels = fmax(camera->at.length - 1.0, 0);
    return (Sight){vec_unit(arm), vec_unit(vec_sub(camera->target, camera->eye)),
                   log(vec_length(arm)) - levels * M_LN2, shot->pose.time,
                   vec_direction(shot->light.sun.value).y};
}

static Vec3 shake(GRand *chance, double size) {
    return (Vec3){g_rand_double_range(chance, -size, size),
                  g_rand_double_range(chance, -size, size),
                  g_rand_double_range(chance, -size, size)};
}

// As the window takes it: at an uneven pace, with a shaking hand, and at the call that suits it.
static PathKey *sample(Flown *flown, double seconds, double jitter) {
    g_autoptr(GRand) chance = g_rand_new_with_seed(5);
    uint32_t zeros[ADDRESS_MAX_LENGTH] = {0};
    PathKey *samples = NULL;
    for (double time = 0; !samples || arrlast(samples).time < seconds;) {
        Sight sight = flown(time);
        double size = time > 0 && time < seconds ? jitter : 0;
        uint32_t levels = 2 * (uint32_t)fmax(floor((1 - sight.log_distance) / M_LN2 / 2), 0);
        double distance = exp(sight.log_distance + levels * M_LN2);
        Vec3 eye =
            vec_add(CENTRE, vec_scale(vec_add(sight.bearing, shake(chance, size)), distance));
        Vec3 ahead = vec_scale(vec_add(sight.forward, shake(chance, size)), distance);
        PathKey key = {
            time,
            {eye, vec_add(eye, ahead), {0, 1, 0}, {zeros, levels ? levels + 1 : 0}},
            60,
            {true, sight.scene_time},
            .sun = {true, .value = {sqrt(1 - pow(sight.sun_height, 2)), sight.sun_height, 0}}};
        arrput(samples, look_copy_key(&key));
        time = fmin(time + g_rand_double_range(chance, 0.005, 0.03), seconds);
    }
    return samples;
}

typedef struct {
    size_t keys;
    double move, turn, zoom, time, sun; // the furthest that the film is from the flight as meant
    double jolt; // the greatest change of its turn from one frame to the next
} Outcome;

static Outcome compare(const Path *path, const Scene *scene, Flown *flown, double seconds) {
    Outcome outcome = {.keys = path_key_count(path)};
    Vec3 last[2] = {0};
    for (int frame = 0; frame <= 60 * seconds; frame++) {
        Shot shot = {0};
        CU_ASSERT_FATAL(path_place(path, scene, 3 + frame / 60.0, 60, &shot, &(Error){0}));
        Sight got = sight_of(&shot), meant = flown(frame / 60.0);
        outcome.move = fmax(outcome.move, vec_length(vec_sub(got.bearing, meant.bearing)));
        outcome.turn = fmax(outcome.turn, vec_length(vec_sub(got.forward, meant.forward)));
        outcome.zoom = fmax(outcome.zoom, fabs(got.log_distance - meant.log_distance));
        outcome.time = fmax(outcome.time, fabs(got.scene_time - meant.scene_time));
        outcome.sun = fmax(outcome.sun, fabs(got.sun_height - meant.sun_height));
        Vec3 bend = vec_sub(vec_add(got.forward, last[1]), vec_scale(last[0], 2));
        outcome.jolt = fmax(outcome.jolt, frame > 1 ? vec_length(bend) : 0);
        last[1] = last[0];
        last[0] = got.forward;
    }
    return outcome;
}

static Outcome record(Flown *flown, double seconds, double jitter) {
    Error err;
    Scene *scene = scene_parse("a.es", NEST, strlen(NEST), &(SceneDesc){0}, &err);
    ChainCache chains = {.scene = scene};
    PathKey *samples = sample(flown, seconds, jitter);
    PathKey *flight = smoothing_run(&chains, samples, arrlenu(samples), 3);
    AUTO_ARRAY PathKey *keys = thinning_run(&chains, NULL, flight, arrlenu(flight));
    CU_ASSERT(keys->time == 3 && arrlast(keys).time == 3 + seconds);
    CU_ASSERT(pose_equal(&(Pose){keys->camera, 0}, &(Pose){samples->camera, 0}));
    CU_ASSERT(pose_equal(&(Pose){arrlast(keys).camera, 0}, &(Pose){arrlast(samples).camera, 0}));
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < arrlenu(keys); i++) {
        CU_ASSERT_EQUAL(keys[i].time, round(30 * keys[i].time) / 30);
        g_autofree char *line = path_key_format(scene, &keys[i]);
        g_string_append(text, line);
    }
    Path *path = path_parse("a.path", text->str, text->len, &err);
    CU_ASSERT_FATAL(path && path_check(path, scene, &(SceneDesc){0}, &(Lens){.fov = 60}, &err));
    Outcome outcome = compare(path, scene, flown, seconds);
    path_destroy(path);
    smoothing_free(flight);
    smoothing_free(samples);
    chain_cache_finish(&chains);
    scene_destroy(scene);
    return outcome;
}

static Vec3 heading(double azimuth, double elevation) {
    return (Vec3){cos(elevation) * sin(azimuth), sin(elevation), cos(elevation) * cos(azimuth)};
}

// It circles, bobs and looks about. Halfway, the clock is paused and the sun starts to rise.
static Sight tour(double time) {
    return (Sight){heading(0.4 * time, 0.3 * sin(0.7 * time)),
                   heading(0.4 * time + M_PI + 0.4 * sin(0.9 * time), 0), 2 + 0.3 * sin(0.5 * time),
                   5 + fmin(time, 10), 0.05 * fmax(time - 10, 0)};
}

TEST(a_shaky_flight_becomes_a_few_keys_that_follow_what_was_meant) {
    Outcome outcome = record(tour, 20, 0.03);
    CU_ASSERT(outcome.keys <= 30);
    CU_ASSERT(outcome.move < 0.03 && outcome.turn < 0.03 && outcome.zoom < 0.03);
    CU_ASSERT(outcome.time < 0.1 && outcome.sun < 0.02);
    CU_ASSERT(outcome.jolt < 0.002); // a fiftieth of the hand's
}

static Sight dive(double time) {
    Vec3 bearing = heading(0.3 * sin(0.4 * time), 0.2);
    return (Sight){bearing, vec_scale(bearing, -1), 2 - 1.5 * time, 0, 0.5};
}

TEST(a_recorded_dive_is_as_smooth_where_the_anchor_changes) {
    Outcome outcome = record(dive, 20, 0.03);
    CU_ASSERT(outcome.keys <= 20);
    CU_ASSERT(outcome.move < 0.03 && outcome.turn < 0.03 && outcome.zoom < 0.08);
    CU_ASSERT(outcome.time == 0 && outcome.jolt < 0.002);
}

static Sight rest(double time) {
    return (Sight){{0, 0, 1}, {0, 0, -1}, 2, 7 + time, 0.5};
}

TEST(a_camera_at_rest_needs_two_keys) {
    Outcome outcome = record(rest, 5, 0);
    CU_ASSERT(outcome.keys == 2 && outcome.move == 0 && outcome.turn == 0 && outcome.time < 1e-9);
}
