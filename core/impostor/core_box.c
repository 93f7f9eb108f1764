#include "core/impostor/core_box.h"

// A larger scale is only noise, and would leave gaps in a tiling.
static const double WHOLE_FROM = 0.9;

static Vec3 in_cube(Vec3 v, Vec3 half) {
    return (Vec3){v.x / half.x, v.y / half.y, v.z / half.z};
}

static Vec3 mean_place(const Survey *surveys) {
    Vec3 sum = {0, 0, 0};
    double weight = 1e-300;
    FOR_EACH_OF (const Survey, survey, surveys, 0, IMPOSTOR_DIRECTIONS) {
        FOR_EACH_OF (const Sighting, sighting, survey->sightings, 0, arrlenu(survey->sightings)) {
            const SurveyRay *ray = &survey->rays[sighting->ray];
            Vec3 place = vec_add(ray->origin, vec_scale(ray->direction, sighting->distance));
            sum = vec_add(sum, vec_scale(place, sighting->weight));
            weight += sighting->weight;
        }
    }
    return vec_scale(sum, 1 / weight);
}

// With the box stretched to a cube.
static double square_distance(const SurveyRay *ray, Vec3 point, Vec3 half) {
    Vec3 direction = in_cube(ray->direction, half);
    Vec3 moment = vec_cross(in_cube(vec_sub(ray->origin, point), half), direction);
    return vec_dot(moment, moment) / vec_dot(direction, direction);
}

static Core fit_core(const Survey *survey, Vec3 centre, Vec3 half) {
    double area = 0, spread = 0, stopped = 0, stopped_spread = 0;
    FOR_EACH_OF (const SurveyRay, ray, survey->rays, 0, arrlenu(survey->rays)) {
        area += ray->weight;
        spread += ray->weight * square_distance(ray, (Vec3){0, 0, 0}, half);
        stopped += (double)ray->weight * ray->stopped;
        stopped_spread += square_distance(ray, centre, half) * ray->weight * ray->stopped;
    }
    double cover = stopped / area;
    double scale = sqrt(greater(stopped_spread / stopped / (spread / area), cover));
    if (!(stopped > 0 && scale < WHOLE_FROM))
        return CORE_WHOLE;
    scale = ceil(greater(scale, 1.0 / 16) * CORE_STEPS) / CORE_STEPS;
    Vec3 room = vec_scale(half, 1 - scale);
    return (Core){vec_lesser(vec_greater(centre, vec_scale(room, -1)), room), scale};
}

void cores_fit(const Survey surveys[IMPOSTOR_DIRECTIONS], Impostor *impostor) {
    Vec3 centre = mean_place(surveys);
    for (int i = 0; i < IMPOSTOR_DIRECTIONS; i++)
        impostor->cores[i] = fit_core(&surveys[i], centre, impostor->half);
}
