#include "core/reference/reference.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "core/reference/ray_cast.h"
#include "core/reference/shade.h"

typedef struct {
    RayCaster caster;
    const Shading *shading; // NULL for depths alone
    int samples;
    Picture *picture;
} Job;

// The R2 sequence, which spreads any number of samples evenly. Sample 0 is the pixel's centre.
static void sample_position(int sample, double *x, double *y) {
    *x = fmod(0.5 + sample * 0.7548776662466927, 1);
    *y = fmod(0.5 + sample * 0.5698402909980532, 1);
}

typedef struct {
    int left, bottom;
    Vec3 light[PACKET_RAYS];
    int samples[PACKET_RAYS]; // inside the lens; none if the centre is outside
    float depth[PACKET_RAYS];
} Tile;

static void store_tile(const Job *job, const Tile *tile) {
    Picture *picture = job->picture;
    for (int i = 0; i < PACKET_RAYS; i++) {
        int x = tile->left + i % PACKET_SIDE, y = tile->bottom + i / PACKET_SIDE;
        if (x >= picture->width || y >= picture->height)
            continue;
        size_t pixel = (size_t)(picture->height - 1 - y) * (size_t)picture->width + (size_t)x;
        int samples = tile->samples[i];
        picture->depth[pixel] = samples ? tile->depth[i] : INFINITY;
        if (job->shading)
            shade_to_bytes(vec_scale(tile->light[i], samples ? 1.0 / samples : 0),
                           &picture->rgba[4 * pixel]);
    }
}

static bool render_tile(const Job *job, Walk *walk, int column, int row) {
    Tile tile = {.left = column * PACKET_SIDE, .bottom = row * PACKET_SIDE};
    RayPacket *packet = &walk->packet;
    for (int sample = 0; sample < job->samples; sample++) {
        double x, y;
        sample_position(sample, &x, &y);
        ray_packet_aim(packet, &job->caster.lens, tile.left + x, tile.bottom + y,
                       job->caster.table->has_hairlines);
        if (packet->present && !ray_cast_packet(&job->caster, walk))
            return false;
        FOR_EACH_RAY (i, packet->present) {
            if (sample == 0)
                tile.depth[i] = shade_depth(packet, i);
            else if (tile.samples[i] == 0)
                continue;
            tile.samples[i]++;
            if (job->shading)
                tile.light[i] = vec_add(tile.light[i], shade_ray(job->shading, packet, i));
        }
    }
    store_tile(job, &tile);
    return true;
}

static bool render_tiles(const Job *job, Error *err) {
    int columns = (job->picture->width + PACKET_SIDE - 1) / PACKET_SIDE;
    int rows = (job->picture->height + PACKET_SIDE - 1) / PACKET_SIDE;
    atomic_bool gave_up = false;
#pragma omp parallel
    {
        Walk walk = {0};
#pragma omp for schedule(dynamic) nowait
        for (int tile = 0; tile < columns * rows; tile++)
            if (!gave_up && !render_tile(job, &walk, tile % columns, tile / columns))
                gave_up = true;
        walk_finish(&walk);
    }
    return !gave_up ||
           error_input(
               err, "the reference finds no end to this scene: a rule calls "
                    "itself without shrinking, or its calls overlap too much; limit it with 'md'");
}

static int compare_floats(const void *first, const void *second) {
    float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

// Leaves the depths sorted.
static double median_depth(Picture *picture) {
    size_t count = 0;
    for (size_t i = 0; i < picture_pixels(picture); i++)
        if (picture->depth[i] < INFINITY)
            picture->depth[count++] = picture->depth[i];
    qsort(picture->depth, count, sizeof *picture->depth, compare_floats);
    return count > 0 ? picture->depth[count / 2] : 1;
}

static bool render_view(Job job, Shading *shading, int samples, Error *err) {
    if (!shading || !shade_shows_color(shading->mode)) {
        if (!render_tiles(&job, err))
            return false;
        if (!shading)
            return true;
        shading->median = median_depth(job.picture);
    }
    job.shading = shading;
    job.samples = samples;
    job.caster.opaque = !shade_shows_color(shading->mode);
    return render_tiles(&job, err);
}

static bool render(const Scene *scene, const Shot *shot, Shading *shading, int samples,
                   Picture *picture, Error *err) {
    AnimatedTable animated = animated_table_of(scene);
    RootFinder *finder = root_finder_create(&animated, err);
    ViewRoots view;
    bool ok = finder && animated_table_move_calls(&animated, shot->pose.time, err) &&
              roots_find(finder, &shot->pose, &view, err);
    if (ok) {
        RayCaster caster = {&animated.table, &view, shot->lens, true, NULL};
        ray_caster_init(&caster);
        ok = render_view((Job){caster, NULL, 1, picture}, shading, samples, err);
        ray_caster_finish(&caster);
    }
    root_finder_destroy(finder);
    animated_table_finish(&animated);
    return ok;
}

bool reference_render(const Scene *scene, const Shot *shot, int samples, Picture *picture,
                      Error *err) {
    if (shot->shade == SHADE_TREE)
        return error_input(err, "shade mode 'tree' shows the node store, and the reference engine "
                                "has none");
    Shading shading = {shot->shade, shade_from_srgb(shot->light.background.value), 0};
    return render(scene, shot, &shading, samples > 0 ? samples : REFERENCE_DEFAULT_SAMPLES, picture,
                  err);
}

bool reference_depths(const Scene *scene, const Shot *shot, Picture *picture, Error *err) {
    return render(scene, shot, NULL, 1, picture, err);
}
