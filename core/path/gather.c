#include "core/path/gather.h"

// No highlight of the key light is narrower than the first of these. Once light has been spread by
// a surface, none is narrower than the second: those would be specks that never clear.
static const double LEAST_HIGHLIGHT = 0.01, SPREAD_HIGHLIGHT = 0.3;

// The light of a plain sky, at the horizon and more toward the zenith. It gives a matte surface in
// the open about what the GPU engine does.
static const Vec3 SKY_LEVEL = {0.75, 0.77, 0.82}, SKY_RISE = {0.315, 0.38, 0.49};

// The share of a way to find some light where another could have, by Veach's power heuristic.
static double share_of(double density, double other) {
    double ratio = other / density;
    return density > 0 ? 1 / (1 + ratio * ratio) : 1;
}

// That share of a ray that was aimed, over its density.
static double aimed_share(double density, double other) {
    return density / (density * density + other * other);
}

bool gather_aim_at_key(const Moment *moment, Path *path, Gathering *toward) {
    const Surface *surface = &path->surface;
    Vec3 way = moment->key.toward;
    double range = rescaled(moment->key.range, 0, surface->exponent);
    if (isfinite(range)) {
        way = vec_sub(vec_scale(way, range), surface->place);
        range = vec_dot(way, vec_direction(way));
        way = vec_direction(way);
    }
    way = in_cone(way, moment->key_spread, sampler_pair(&path->sampler));
    path_aim(path, &toward->ray, RAY_TO_KEY, way, 1);
    toward->ray.spared = moment->lamp_holders[0] ? moment->lamp_holders : NULL;
    toward->ray.limit = moment->shadows ? range : 0;
    double width = greater(lesser(path->widest, SPREAD_HIGHLIGHT),
                           greater(moment->key_radius / 2, LEAST_HIGHLIGHT));
    Vec3 value = bsdf_respond_to_key(&path->bsdf, way, width, moment->day.highlights);
    toward->ray.light = vec_scale(vec_times(value, moment->day.key_tint),
                                  M_PI * moment->day.diffuse * path->daylight);
    return vec_largest(toward->ray.light) > 0;
}

bool gather_aim_at_environment(const Moment *moment, Path *path, Gathering *toward) {
    Chance chance = sampler_pair(&path->sampler);
    path_aim(path, &toward->ray, RAY_SCATTERED, (Vec3){0}, 1);
    if (!bsdf_spreads_light(&path->bsdf))
        return false;
    Vec3 in_world;
    EnvironmentRay sky = environment_sample(&moment->environment, chance, &in_world);
    toward->ray.direction = affine_pull_back(&moment->to_world, in_world);
    Response response = bsdf_respond(&path->bsdf, toward->ray.direction);
    toward->ray.light =
        vec_scale(vec_times(response.value, sky.radiance),
                  moment->day.environment_strength * aimed_share(sky.density, response.density));
    return response.density > 0;
}

bool gather_aim_at_glow(const Moment *moment, Path *path, Gathering *toward) {
    PathRay *ray = &toward->ray;
    path_aim(path, ray, RAY_SCATTERED, (Vec3){0}, 1);
    ray->surface = &toward->surface;
    path->gatherer =
        (Gatherer){vec_scale(ray->origin, rescaled(1, ray->exponent, 0)), path->surface.normal};
    double which = sampler_number(&path->sampler);
    Chance where = sampler_pair(&path->sampler);
    GlowRay aim = bsdf_spreads_light(&path->bsdf)
                      ? glow_sample(&moment->glow, &path->gatherer, which, where)
                      : (GlowRay){0};
    if (aim.density == 0)
        return false;
    Response response = bsdf_respond(&path->bsdf, aim.direction);
    ray->direction = aim.direction;
    ray->light = vec_scale(response.value, aimed_share(aim.density, response.density));
    toward->id = aim.id;
    return response.density > 0;
}

void gather_sky(const Gathering *toward) {
    path_gain(toward->path, toward->ray.light, !toward->ray.found);
}

static Vec3 emission_of(const Moment *moment, const Surface *surface) {
    return vec_scale(surface->color,
                     surface->inside ? 0 : moment->finishes[surface->material].glow);
}

void gather_glow(const Moment *moment, const Gathering *toward) {
    if (toward->ray.found && toward->surface.id == toward->id)
        path_gain(toward->path, vec_times(toward->ray.light, emission_of(moment, &toward->surface)),
                  1);
}

void gather_met_glow(const Moment *moment, Path *path) {
    double other = path->density > 0 ? glow_density(&moment->glow, &path->gatherer,
                                                    path->ray.direction, path->surface.id)
                                     : 0;
    path_gain(path, emission_of(moment, &path->surface), share_of(path->density, other));
}

static EnvironmentRay environment_ahead(const Moment *moment, const Path *path) {
    return environment_along(&moment->environment,
                             affine_vector(&moment->to_world, path->ray.direction),
                             path->widest < SHARP_WIDTH);
}

// Where the eye sees the backdrop, it is left to show through, so that it keeps its very colour.
static void see_backdrop(const Moment *moment, Path *path) {
    Vec3 weight = path->weight;
    double clear = lesser(lesser(weight.x, weight.y), lesser(weight.z, 1));
    // A highlight on the glass needs some cover of its own.
    clear = lesser(clear, greater(1 - vec_largest(path->result.light) * moment->exposure, 0));
    Vec3 backdrop =
        moment->day.shows_environment
            ? environment_ahead(moment, path).radiance
            : vec_scale(daylight_backdrop(&moment->day, path->ray.direction), 1 / moment->exposure);
    // One that differs from place to place is bent by the glass, and so cannot just show through.
    bool bent =
        moment->day.shows_environment || (moment->day.graded && path->ray.kind != RAY_CAMERA);
    clear = bent && !moment->transparent ? 0 : clear;
    path->result.cover = 1 - clear;
    path->weight = vec_sub(weight, (Vec3){clear, clear, clear});
    path_gain(path, backdrop, 1);
    path->result.albedo = vec_lesser(vec_times(weight, backdrop), (Vec3){1, 1, 1});
}

// A graded sky or a bright background shows in mirrors as it does to the eye.
static Vec3 sky_light(const Moment *moment, const Path *path) {
    const Daylight *day = &moment->day;
    Vec3 light = vec_add(SKY_LEVEL, vec_scale(SKY_RISE, vec_dot(path->ray.direction, day->up)));
    light = vec_scale(vec_times(light, day->sky_tint), day->ambient);
    if (path->matte)
        return light;
    Vec3 backdrop = daylight_backdrop(&moment->day, path->ray.direction);
    return day->graded ? backdrop : vec_greater(light, backdrop);
}

void gather_met_sky(const Moment *moment, Path *path) {
    if (path->through_only) {
        see_backdrop(moment, path);
    } else if (moment->day.environment) {
        EnvironmentRay sky = environment_ahead(moment, path);
        path_gain(path, sky.radiance,
                  moment->day.environment_strength * share_of(path->density, sky.density));
    } else {
        path_gain(path, sky_light(moment, path), path->daylight);
    }
}
