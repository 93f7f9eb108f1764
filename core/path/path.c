#include "core/path/path.h"

#include "core/engine/false_color.h"

// In radians. No highlight of the key light is narrower than half of this, and once light has been
// spread by a surface, none is narrower than SPREAD_WIDTH: those would be specks that never clear.
static const double KEY_RADIUS = 0.035, SPREAD_WIDTH = 0.3;

// A lobe narrower than this shows a picture.
static const double SHARP_WIDTH = 0.02;

// The light of a plain sky, at the horizon and more toward the zenith. It gives a matte surface in
// the open what the GPU engine does.
static const Vec3 SKY_LEVEL = {0.87, 0.885, 0.925}, SKY_RISE = {0.315, 0.38, 0.49};

// Russian roulette: after so many surfaces, a path goes on with this times its weight as its
// chance. Later ones may end even if they are white.
enum { SURE_SURFACES = 1, SURE_WHITE_SURFACES = 4 };
static const double SURVIVAL = 2, MOST_SURVIVAL = 0.9;

typedef struct {
    const Moment *moment;
    Tracer *tracer;
    Sampler *sampler;
    PathRay ray;
    Vec3 weight; // of the light that comes along the ray
    PathResult result;

    // Of the last surface: the density with which it chose the ray, and where it gathered light.
    double density;
    Gatherer gatherer;
    double widest;     // of the lobes so far
    bool through_only; // it has done nothing but pass through glass
    bool matte;        // some surface has spread it every way
} Path;

static void gain(Path *path, Vec3 light, double share) {
    path->result.light =
        vec_add(path->result.light, vec_scale(vec_times(path->weight, light), share));
}

// Multiple importance sampling: the share of a way to find some light, where another could have.
static double balance(double density, double other) {
    return density > 0 ? density / (density + other) : 1;
}

// `side` is 1 to stay on the ray's side of the surface, and -1 to cross it.
static PathRay ray_from(Path *path, const Surface *surface, RayKind kind, Vec3 direction,
                        double side) {
    PathRay ray = path->ray;
    ray.kind = kind;
    ray.origin = vec_add(surface->place, vec_scale(surface->normal, side * surface->clearance));
    ray.direction = direction;
    ray.exponent = surface->exponent;
    ray.limit = INFINITY;
    ray.left = surface->thin ? surface->id : 0;
    ray.x = NAN;
    ray.salt = sampler_salt(path->sampler);
    return ray;
}

static void gather_key(Path *path, const Bsdf *bsdf) {
    const Moment *moment = path->moment;
    const Surface *surface = bsdf->surface;
    Vec3 toward = moment->key.toward;
    double range = rescaled(moment->key.range, 0, surface->exponent);
    if (isfinite(range)) {
        toward = vec_sub(vec_scale(toward, range), surface->place);
        range = vec_dot(toward, vec_direction(toward));
        toward = vec_direction(toward);
    }
    toward = in_cone(toward, KEY_RADIUS * KEY_RADIUS / 2, sampler_pair(path->sampler));
    PathRay ray = ray_from(path, surface, RAY_TO_KEY, toward, 1);
    ray.limit = range;
    Vec3 value = bsdf_respond_to_key(bsdf, toward,
                                     greater(lesser(path->widest, SPREAD_WIDTH), KEY_RADIUS / 2),
                                     moment->day.highlights);
    path->tracer->tint = moment->day.key_tint;
    if (vec_largest(value) > 0 && !(moment->shadows && moment->trace(path->tracer, &ray, NULL)))
        gain(path, vec_times(value, path->tracer->tint), M_PI * moment->day.diffuse);
}

static void gather_environment(Path *path, const Bsdf *bsdf) {
    const Moment *moment = path->moment;
    Chance chance = sampler_pair(path->sampler);
    PathRay ray = ray_from(path, bsdf->surface, RAY_SCATTERED, (Vec3){0}, 1);
    if (!chance_decides(&chance.u, moment->environment.worth))
        return;
    Vec3 in_world = environment_sample(&moment->environment, chance);
    ray.direction = affine_pull_back(&moment->to_world, in_world);
    Response response = bsdf_respond(bsdf, ray.direction);
    if (response.density == 0 || moment->trace(path->tracer, &ray, NULL))
        return;
    EnvironmentRay sky = environment_along(&moment->environment, in_world, false);
    gain(path, vec_times(response.value, sky.radiance),
         moment->day.environment_strength / (sky.density + response.density));
}

static Vec3 emission_of(const Moment *moment, const Surface *surface) {
    Material material = moment->finishes[surface->material].material;
    return vec_scale(surface->color,
                     material.kind == MATERIAL_LIGHT && !surface->inside
                         ? material.strength * (1 - material.mirror) * (1 - material.dimming)
                         : 0);
}

static void gather_glow(Path *path, const Bsdf *bsdf) {
    const Moment *moment = path->moment;
    PathRay ray = ray_from(path, bsdf->surface, RAY_SCATTERED, (Vec3){0}, 1);
    path->gatherer =
        (Gatherer){vec_scale(ray.origin, rescaled(1, ray.exponent, 0)), bsdf->surface->normal};
    double which = sampler_number(path->sampler);
    GlowRay aim = glow_sample(&moment->glow, &path->gatherer, which, sampler_pair(path->sampler));
    Response response = aim.density > 0 ? bsdf_respond(bsdf, aim.direction) : (Response){0};
    ray.direction = aim.direction;
    RayHit hit;
    if (response.density == 0 || !moment->trace(path->tracer, &ray, &hit) ||
        surface_id(path->tracer, &hit) != aim.id)
        return;
    Surface lit = surface_at(path->tracer, &ray, &hit);
    gain(path, vec_times(response.value, emission_of(moment, &lit)),
         1 / (aim.density + response.density));
}

static void gather_lights(Path *path, const Bsdf *bsdf) {
    const Moment *moment = path->moment;
    if (moment->day.has_key)
        gather_key(path, bsdf);
    if (moment->environment.worth > 0 && bsdf_spreads_light(bsdf))
        gather_environment(path, bsdf);
    if (arrlen(moment->glow.glowers) > 0 && bsdf_spreads_light(bsdf))
        gather_glow(path, bsdf);
}

static void meet_glow(Path *path, const Surface *surface) {
    double other = path->density > 0 ? glow_density(&path->moment->glow, &path->gatherer,
                                                    path->ray.direction, surface->id)
                                     : 0;
    gain(path, emission_of(path->moment, surface), balance(path->density, other));
}

// Where the eye sees the backdrop, it is left to show through, so that it keeps its very colour.
static void see_backdrop(Path *path) {
    const Moment *moment = path->moment;
    Vec3 weight = path->weight;
    double clear = lesser(lesser(weight.x, weight.y), lesser(weight.z, 1));
    Vec3 backdrop =
        moment->day.shows_environment
            ? environment_along(&moment->environment,
                                affine_vector(&moment->to_world, path->ray.direction), true)
                  .radiance
            : vec_scale(moment_backdrop(moment, path->ray.direction), 1 / moment->exposure);
    // One that differs from place to place is bent by the glass, and so cannot just show through.
    bool bent =
        moment->day.shows_environment || (moment->day.graded && path->ray.kind != RAY_CAMERA);
    clear = bent && !moment->transparent ? 0 : clear;
    path->result.cover = 1 - clear;
    path->weight = vec_sub(weight, (Vec3){clear, clear, clear});
    gain(path, backdrop, 1);
    path->result.albedo = vec_lesser(vec_times(weight, backdrop), (Vec3){1, 1, 1});
}

// A graded sky or a bright background shows in mirrors as it does to the eye.
static Vec3 sky_light(const Path *path) {
    const Daylight *day = &path->moment->day;
    Vec3 light = vec_add(SKY_LEVEL, vec_scale(SKY_RISE, vec_dot(path->ray.direction, day->up)));
    light = vec_scale(vec_times(light, day->sky_tint), day->ambient);
    if (path->matte)
        return light;
    Vec3 backdrop = moment_backdrop(path->moment, path->ray.direction);
    return day->graded ? backdrop : vec_greater(light, backdrop);
}

static void escape(Path *path) {
    const Moment *moment = path->moment;
    if (path->through_only) {
        see_backdrop(path);
    } else if (moment->day.environment) {
        EnvironmentRay sky = environment_along(
            &moment->environment, affine_vector(&moment->to_world, path->ray.direction),
            path->widest < SHARP_WIDTH);
        gain(path, sky.radiance,
             moment->day.environment_strength * balance(path->density, sky.density));
    } else {
        gain(path, sky_light(path), 1);
    }
}

static bool survives(Path *path, int surfaces) {
    double strength = vec_largest(path->weight);
    if (surfaces < SURE_SURFACES || path->widest < SHARP_WIDTH)
        return strength > 0;
    double chance = lesser(SURVIVAL * strength, surfaces < SURE_WHITE_SURFACES ? 1 : MOST_SURVIVAL);
    if (sampler_number(path->sampler) >= chance)
        return false;
    path->weight = vec_scale(path->weight, 1 / chance);
    return true;
}

static bool scatter(Path *path, const Bsdf *bsdf) {
    const Surface *surface = bsdf->surface;
    Scatter next = bsdf_sample(bsdf, sampler_pair(path->sampler));
    if (path->widest < SHARP_WIDTH) {
        path->result.albedo = vec_times(path->weight, bsdf->color);
        path->result.normal = surface->normal;
    }
    bool through = next.kind == SCATTER_THROUGH, leaves_glass = through && surface->inside;
    // Glass is met just before its far wall, and the ray goes on from there.
    path->ray = ray_from(path, surface, RAY_SCATTERED, next.direction,
                         leaves_glass ? 0
                         : through    ? -1
                                      : 1);
    if (leaves_glass)
        path->ray.left = surface->id;
    path->weight = vec_times(path->weight, next.weight);
    path->density = next.density;
    path->widest = greater(path->widest, next.width);
    path->through_only &= through;
    path->matte |= next.kind == SCATTER_MATTE;
    return next.kind != SCATTER_NONE;
}

static void follow(Path *path, RayHit hit) {
    const Moment *moment = path->moment;
    for (int surfaces = 0;; surfaces++) {
        Surface surface = surface_at(path->tracer, &path->ray, &hit);
        const Finish *finish = &moment->finishes[surface.material];
        if (finish->material.kind == MATERIAL_LIGHT)
            meet_glow(path, &surface);
        // Only glass has an inside that light can reach.
        if (surfaces > moment->bounces ||
            (surface.inside && finish->material.kind != MATERIAL_GLASS))
            return;
        Bsdf bsdf = bsdf_of(finish, &surface, path->ray.direction);
        gather_lights(path, &bsdf);
        if (!scatter(path, &bsdf) || !survives(path, surfaces))
            return;
        bool goes_on = surfaces < moment->bounces || moment->glow.rows;
        if (!moment->trace(path->tracer, &path->ray, goes_on ? &hit : NULL)) {
            escape(path);
            return;
        }
        if (!goes_on)
            return;
    }
}

static void add_fog(const Moment *moment, Vec3 direction, double depth, PathResult *result) {
    double thickness = moment->day.fog * greater(depth / moment->typical_depth - 1, 0);
    if (!(thickness > 0))
        return;
    double clear = 1 / (1 + thickness), lit = (1 - clear) * moment->openness;
    Vec3 color = moment->day.shows_environment
                     ? vec_scale(moment->environment.mean, moment->exposure)
                     : moment_backdrop(moment, direction);
    bool shows_through = !moment->transparent && !moment->day.shows_environment;
    result->light =
        vec_add(vec_scale(result->light, clear), vec_scale(color, shows_through ? 0 : lit));
    result->cover = result->cover * clear + (1 - clear) - (shows_through ? lit : 0);
    result->albedo = vec_add(vec_scale(result->albedo, clear),
                             vec_scale(vec_lesser(color, (Vec3){1, 1, 1}), lit));
}

static Vec3 unlit_color(const Moment *moment, Tracer *tracer, const PathRay *ray, const RayHit *hit,
                        double depth) {
    if (moment->shade == SHADE_COLOR)
        return surface_at(tracer, ray, hit).color;
    return false_color(moment->shade, surface_level(tracer, hit), ray->direction, depth,
                       moment->typical_depth);
}

PathResult path_follow(const Moment *moment, Tracer *tracer, Sampler *sampler, PathRay ray) {
    Path path = {
        moment, tracer, sampler, ray, .weight = {1, 1, 1}, .result.cover = 1, .through_only = true};
    RayHit hit;
    double depth = 0;
    if (moment->trace(tracer, &ray, &hit)) {
        depth = rescaled(hit.distance, hit.band->exponent, 0);
        if (moment->shade != SHADE_LIT) {
            Vec3 color = unlit_color(moment, tracer, &ray, &hit, depth);
            return (PathResult){color, 1, .albedo = color};
        }
        follow(&path, hit);
    } else {
        escape(&path);
    }
    path.result.light = vec_scale(path.result.light, moment->exposure);
    add_fog(moment, ray.direction, depth, &path.result);
    return path.result;
}
