#include "core/path/film.h"

#include <float.h>

#include "core/engine/points.h"

typedef struct {
    int x, y; // from the bottom left
} Place;

bool film_reset(Film *film, int width, int height, bool guides, Error *err) {
    film_finish(film);
    *film = (Film){width, height, (width + TILE_SIDE - 1) / TILE_SIDE,
                   .rows = (height + TILE_SIDE - 1) / TILE_SIDE};
    film->tiles = g_try_new0(Tile, film_tiles(film));
    film->pixels = g_try_new0(FilmPixel, film_tiles(film) * TILE_PIXELS);
    film->guides = guides ? g_try_new0(GuidePixel, film_tiles(film) * TILE_PIXELS) : NULL;
    return (film->tiles && film->pixels && (film->guides || !guides)) || error_out_of_memory(err);
}

void film_finish(Film *film) {
    g_free(film->tiles);
    g_free(film->pixels);
    g_free(film->guides);
    *film = (Film){0};
}

// The ray through the centre of a tile's pixel. False if that is off the picture or outside the
// lens.
static bool centre_ray(const Film *film, size_t tile, int pixel, const Moment *moment, Place *place,
                       PathRay *ray) {
    *place = (Place){(int)(tile % (size_t)film->columns) * TILE_SIDE + pixel % TILE_SIDE,
                     (int)(tile / (size_t)film->columns) * TILE_SIDE + pixel / TILE_SIDE};
    return place->x < film->width && place->y < film->height &&
           moment_camera_ray(moment, place->x + 0.5, place->y + 0.5, (Chance){0}, ray);
}

void film_trace_depths(Film *film, size_t tile, const Moment *moment, Wave *wave) {
    PathRay *rays[TILE_PIXELS];
    size_t count = 0;
    for (int i = 0; i < TILE_PIXELS; i++) {
        Place place;
        PathRay *ray = rays[count] = &wave->paths[i].ray;
        count += centre_ray(film, tile, i, moment, &place, ray);
        ray->kind = RAY_CENTRE;
        ray->found = false;
        ray->surface = &wave->paths[i].surface;
    }
    moment->trace(wave->tracer, rays, count, FIND_DISTANCE);
    for (size_t i = 0; i < TILE_PIXELS; i++) {
        const Path *path = &wave->paths[i];
        double depth =
            path->ray.found ? rescaled(path->surface.distance, path->surface.exponent, 0) : 0;
        film->pixels[tile * TILE_PIXELS + i].depth =
            path->ray.found ? (float)lesser(greater(depth, FLT_MIN), FLT_MAX) : INFINITY;
    }
}

static void aim_path(const Moment *moment, Place place, uint32_t sample, Path *path) {
    Sampler *sampler = &path->sampler;
    *sampler = sampler_of((uint32_t)place.y << 16 | (uint32_t)place.x, sample);
    Chance within = moment->samples > 1 ? sampler_pair(sampler) : (Chance){0.5, 0.5};
    Chance aperture =
        moment->aperture.radius > 0 && moment->samples > 1 ? sampler_pair(sampler) : (Chance){0};
    if (!moment_camera_ray(moment, place.x + within.u, place.y + within.v, aperture, &path->ray))
        (void)moment_camera_ray(moment, place.x + 0.5, place.y + 0.5, aperture, &path->ray);
    path->ray.reversed = sampler->reversed;
    path->ray.salt = sampler_salt(sampler);
    if (moment->stage.porous && moment->stage.hazes)
        path->ray.point_pixels = point_pixels_at(sampler_number(sampler));
}

static void add_vec(float sum[3], Vec3 v) {
    for (int i = 0; i < 3; i++)
        sum[i] += (float)vec_get(v, i);
}

static Vec3 mean_of(const float sum[3], uint32_t count) {
    return vec_scale((Vec3){sum[0], sum[1], sum[2]}, 1.0 / count);
}

static Vec3 mean_light(const FilmPixel *pixel, uint32_t count) {
    return vec_scale((Vec3){pixel->light[0], pixel->light[1], pixel->light[2]}, 1.0 / count);
}

static Vec3 backdrop_of(const Moment *moment, const PathRay *centre) {
    return moment->transparent ? (Vec3){0}
                               : daylight_backdrop(&moment->first_day, centre->direction);
}

static Vec3 over(Vec3 light, double cover, Vec3 backdrop) {
    return vec_add(light, vec_scale(backdrop, 1 - cover));
}

// The eye notices noise the less, the brighter the pixel is.
static double seen_variance(const FilmPixel *pixel, uint32_t count, Vec3 backdrop, double unseen) {
    Vec3 mean = over(mean_light(pixel, count), pixel->cover / count, backdrop);
    double variance = greater(((double)pixel->square / count - vec_dot(mean, mean)) / 3, unseen);
    double level = vec_length(mean) / sqrt(3);
    return variance / (4 * (level + 0.005) * greater(level, 1));
}

static void add_path(Film *film, size_t index, const PathResult *path, Vec3 backdrop) {
    Vec3 seen = over(path->light, path->cover, backdrop);
    if (!isfinite(vec_dot(seen, seen)))
        return;
    FilmPixel *pixel = &film->pixels[index];
    for (int i = 0; i < 3; i++)
        pixel->light[i] += vec_get(path->light, i);
    pixel->cover += path->cover;
    pixel->square += (float)lesser(vec_dot(seen, seen), 1e30);
    if (film->guides) {
        add_vec(film->guides[index].albedo, path->albedo);
        add_vec(film->guides[index].normal, path->normal);
    }
}

// Those of a tile that the lens covers.
typedef struct {
    size_t index;
    Place place;
    Vec3 backdrop;
} SeenPixel;

static uint32_t list_pixels(const Film *film, size_t tile, const Moment *moment,
                            SeenPixel pixels[TILE_PIXELS]) {
    uint32_t count = 0;
    for (int i = 0; i < TILE_PIXELS; i++) {
        Place place;
        PathRay centre;
        if (centre_ray(film, tile, i, moment, &place, &centre))
            pixels[count++] =
                (SeenPixel){tile * TILE_PIXELS + (size_t)i, place, backdrop_of(moment, &centre)};
    }
    return count;
}

void film_trace_paths(Film *film, size_t tile, const Moment *moment, Wave *wave, uint32_t count) {
    SeenPixel pixels[TILE_PIXELS];
    uint32_t seen = list_pixels(film, tile, moment, pixels), before = film->tiles[tile].samples;
    for (uint32_t first = 0; first < seen * count && !wave->tracer->gave_up; first += WAVE_PATHS) {
        uint32_t paths = MIN(seen * count - first, WAVE_PATHS);
        for (uint32_t i = 0; i < paths; i++)
            aim_path(moment, pixels[(first + i) / count].place, before + (first + i) % count,
                     &wave->paths[i]);
        wave_follow(wave, moment, paths);
        for (uint32_t i = 0; i < paths; i++) {
            const SeenPixel *pixel = &pixels[(first + i) / count];
            add_path(film, pixel->index, &wave->paths[i].result, pixel->backdrop);
        }
    }
    double variance = 0;
    for (uint32_t i = 0; i < seen; i++)
        variance += seen_variance(&film->pixels[pixels[i].index], before + count,
                                  pixels[i].backdrop, film->tiles[tile].speck / TILE_PIXELS) /
                    seen;
    film->tiles[tile].samples = before + count;
    film->tiles[tile].noise = (float)sqrt(variance);
}

double film_typical_depth(const Film *film) {
    double sum = 0, count = 0;
    for (size_t tile = 0; tile < film_tiles(film); tile++) {
        float nearest = INFINITY;
        for (size_t i = 0; i < TILE_PIXELS; i++)
            nearest = float_min(film->pixels[tile * TILE_PIXELS + i].depth, nearest);
        sum += nearest < INFINITY ? log2((double)nearest) : 0;
        count += nearest < INFINITY;
    }
    return count > 0 ? exp2(sum / count) : 1;
}

// Of a pixel that is counted from the top left, as a picture's are.
static size_t index_of(const Film *film, size_t pixel) {
    size_t x = pixel % (size_t)film->width,
           y = (size_t)film->height - 1 - pixel / (size_t)film->width;
    return (y / TILE_SIDE * (size_t)film->columns + x / TILE_SIDE) * TILE_PIXELS +
           y % TILE_SIDE * TILE_SIDE + x % TILE_SIDE;
}

void film_develop_depths(const Film *film, Picture *picture) {
    for (size_t pixel = 0; pixel < picture_pixels(picture); pixel++)
        picture->depth[pixel] = film->pixels[index_of(film, pixel)].depth;
}

typedef struct {
    Vec3 light, backdrop;
    double cover;
    uint32_t samples;
} Mean;

static Mean mean_at(const Film *film, size_t index, const Moment *moment) {
    Place place;
    PathRay centre;
    uint32_t samples = film->tiles[index / TILE_PIXELS].samples;
    if (!samples ||
        !centre_ray(film, index / TILE_PIXELS, (int)(index % TILE_PIXELS), moment, &place, &centre))
        return (Mean){.samples = samples};
    return (Mean){mean_light(&film->pixels[index], samples), backdrop_of(moment, &centre),
                  (double)film->pixels[index].cover / samples, samples};
}

// Returns the light over the backdrop, three floats a pixel, which the caller g_free()s.
static float *denoised(const Film *film, const Moment *moment, Denoiser *denoiser, Error *err) {
    size_t pixels = (size_t)film->width * (size_t)film->height;
    g_autofree float *planes = g_try_new0(float, 9 * pixels);
    if (!planes) {
        error_out_of_memory(err);
        return NULL;
    }
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        size_t index = index_of(film, pixel);
        Mean mean = mean_at(film, index, moment);
        const GuidePixel *guide = &film->guides[index];
        add_vec(&planes[3 * pixel], over(mean.light, mean.cover, mean.backdrop));
        add_vec(&planes[3 * (pixels + pixel)],
                vec_lesser(mean_of(guide->albedo, MAX(mean.samples, 1)), (Vec3){1, 1, 1}));
        add_vec(&planes[3 * (2 * pixels + pixel)], mean_of(guide->normal, MAX(mean.samples, 1)));
    }
    NoisyPicture noisy = {film->width, film->height, planes, planes + 3 * pixels,
                          planes + 6 * pixels};
    return denoiser_run(denoiser, &noisy, err) ? g_steal_pointer(&planes) : NULL;
}

bool film_develop(const Film *film, const Moment *moment, Denoiser *denoiser, Picture *picture,
                  Error *err) {
    g_autofree float *clean = denoiser ? denoised(film, moment, denoiser, err) : NULL;
    if (denoiser && !clean)
        return false;
    picture->tone_curve = moment->shade == SHADE_LIT;
#pragma omp parallel for
    for (size_t pixel = 0; pixel < picture_pixels(picture); pixel++) {
        size_t index = index_of(film, pixel);
        Mean mean = mean_at(film, index, moment);
        if (clean && mean.cover > 0)
            mean.light = vec_greater(
                vec_sub(mean_of(&clean[3 * pixel], 1), over((Vec3){0}, mean.cover, mean.backdrop)),
                (Vec3){0});
        float values[CHANNELS] = {[CHANNEL_Z] = mean.samples ? film->pixels[index].depth : NAN,
                                  [CHANNEL_A] = (float)mean.cover,
                                  [CHANNEL_BACKDROP_A] = !moment->transparent};
        add_vec(&values[CHANNEL_R], mean.light);
        add_vec(&values[CHANNEL_BACKDROP_R], mean.backdrop);
        picture_set_pixel(picture, pixel, values);
    }
    return true;
}
