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

void film_trace_depths(Film *film, size_t tile, const Moment *moment, Tracer *tracer) {
    for (int i = 0; i < TILE_PIXELS; i++) {
        Place place;
        PathRay ray;
        RayHit hit;
        bool seen = centre_ray(film, tile, i, moment, &place, &ray);
        ray.kind = RAY_CENTRE;
        film->pixels[tile * TILE_PIXELS + (size_t)i].depth =
            seen && moment->trace(tracer, &ray, &hit)
                ? (float)lesser(greater(rescaled(hit.distance, hit.band->exponent, 0), FLT_MIN),
                                FLT_MAX)
                : INFINITY;
    }
    film->tiles[tile].has_depths = true;
}

static PathResult trace_path(const Moment *moment, Tracer *tracer, Place place,
                             const PathRay *centre, uint32_t sample) {
    Sampler sampler = sampler_of((uint32_t)place.y << 16 | (uint32_t)place.x, sample);
    Chance within = sampler_pair(&sampler);
    Chance aperture = moment->aperture.radius > 0 ? sampler_pair(&sampler) : (Chance){0};
    PathRay ray;
    if (moment->samples == 1 ||
        !moment_camera_ray(moment, place.x + within.u, place.y + within.v, aperture, &ray))
        ray = *centre;
    ray.porous = moment->porous;
    ray.reversed = sampler.reversed;
    ray.salt = sampler_salt(&sampler);
    if (moment->porous && moment->stage.hazes)
        ray.point_pixels = point_pixels_at(sampler_number(&sampler));
    return path_follow(moment, tracer, &sampler, ray);
}

static void add_vec(float sum[3], Vec3 v) {
    for (int i = 0; i < 3; i++)
        sum[i] += (float)vec_get(v, i);
}

static Vec3 mean_of(const float sum[3], uint32_t count) {
    return vec_scale((Vec3){sum[0], sum[1], sum[2]}, 1.0 / count);
}

static Vec3 backdrop_of(const Moment *moment, const PathRay *centre) {
    return moment->transparent ? (Vec3){0} : moment_backdrop(moment, centre->direction);
}

static Vec3 over(Vec3 light, double cover, Vec3 backdrop) {
    return vec_add(light, vec_scale(backdrop, 1 - cover));
}

// The eye notices noise the less, the brighter the pixel is.
static double seen_variance(const FilmPixel *pixel, uint32_t count, Vec3 backdrop) {
    Vec3 mean = over(mean_of(pixel->light, count), (double)pixel->cover / count, backdrop);
    double variance = greater((double)pixel->square / count - vec_dot(mean, mean), 0) / 3;
    double level = vec_length(mean) / sqrt(3);
    return variance / (4 * (level + 0.005) * greater(level, 1));
}

static void add_paths(Film *film, size_t index, const PathResult *sum, double square) {
    FilmPixel *pixel = &film->pixels[index];
    add_vec(pixel->light, sum->light);
    pixel->cover += (float)sum->cover;
    pixel->square += (float)square;
    if (film->guides) {
        add_vec(film->guides[index].albedo, sum->albedo);
        add_vec(film->guides[index].normal, sum->normal);
    }
}

void film_trace_paths(Film *film, size_t tile, const Moment *moment, Tracer *tracer,
                      uint32_t count) {
    uint32_t first = film->tiles[tile].samples;
    double variance = 0;
    int pixels = 0;
    for (int i = 0; i < TILE_PIXELS; i++) {
        Place place;
        PathRay centre;
        if (!centre_ray(film, tile, i, moment, &place, &centre))
            continue;
        Vec3 backdrop = backdrop_of(moment, &centre);
        PathResult sum = {0};
        double square = 0;
        for (uint32_t sample = first; sample < first + count && !tracer->gave_up; sample++) {
            PathResult path = trace_path(moment, tracer, place, &centre, sample);
            Vec3 seen = over(path.light, path.cover, backdrop);
            if (!isfinite(vec_dot(seen, seen)))
                continue;
            square += vec_dot(seen, seen);
            sum = (PathResult){vec_add(sum.light, path.light), sum.cover + path.cover,
                               vec_add(sum.albedo, path.albedo), vec_add(sum.normal, path.normal)};
        }
        size_t index = tile * TILE_PIXELS + (size_t)i;
        add_paths(film, index, &sum, square);
        variance += seen_variance(&film->pixels[index], first + count, backdrop);
        pixels++;
    }
    film->tiles[tile].samples = first + count;
    film->tiles[tile].noise = pixels ? (float)sqrt(variance / pixels) : 0;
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
    return (Mean){mean_of(film->pixels[index].light, samples), backdrop_of(moment, &centre),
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
