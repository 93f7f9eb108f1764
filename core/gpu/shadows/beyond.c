#include "core/gpu/shadows/beyond.h"

#include "core/engine/probe.h"

enum { CORNERS = 4, RAYS_A_CORNER = 16, SKY_RAYS_A_CORNER = 8 };
static const double KEY_COARSENESS = 0.02, SKY_COARSENESS = 0.1;
// The rays begin at this share of the map's reach, so that no light gets in between the two.
static const double OVERLAP = 0.6;
static const double LEAST_KEY_DEGREES = 1;

// Place `index` of `count` that are spread evenly over the unit disc.
static Vec3 in_disc(int index, int count) {
    double radius = sqrt((index + 0.5) / count), angle = index * M_PI * (3 - sqrt(5));
    return (Vec3){radius * cos(angle), radius * sin(angle), 0};
}

static double mean_of(const double *shares, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += shares[i];
    return sum / count;
}

static void cast(const Surroundings *around, const ProbeRay *rays, int rays_a_corner,
                 double coarseness, LightView *view) {
    double shares[CORNERS * RAYS_A_CORNER];
    probe_light(around->table, around->roots, around->shot->pose.time, coarseness, rays,
                CORNERS * rays_a_corner, shares);
    for (int corner = 0; corner < CORNERS; corner++)
        view->beyond[corner] =
            mean_of(&shares[(size_t)corner * (size_t)rays_a_corner], rays_a_corner);
}

// The tangent of half its angle.
static double key_width(const Surroundings *around) {
    return tan(fmax(around->shot->light.sun_size.value, LEAST_KEY_DEGREES) * M_PI / 360);
}

static void find_for_key(const Surroundings *around, LightView *view) {
    Affine axes = light_view_axes(view);
    double half = view->spread * view->middle;
    Vec3 lamp = vec_scale(around->key.toward, around->key.range);
    ProbeRay rays[CORNERS * RAYS_A_CORNER];
    for (int i = 0; i < CORNERS * RAYS_A_CORNER; i++) {
        int corner = i / RAYS_A_CORNER;
        Vec3 origin = affine_point(
            &axes, (Vec3){corner & 1 ? half : -half, corner & 2 ? half : -half, view->middle});
        Vec3 aside = vec_scale(in_disc(i % RAYS_A_CORNER, RAYS_A_CORNER), key_width(around));
        bool is_lamp = isfinite(around->key.range);
        Vec3 toward = is_lamp ? vec_unit(vec_sub(lamp, origin)) : around->key.toward;
        rays[i] = (ProbeRay){origin, vec_unit(vec_add(toward, affine_vector(&axes, aside))),
                             OVERLAP * (view->middle - view->near),
                             is_lamp ? vec_length(vec_sub(lamp, origin)) : INFINITY};
    }
    cast(around, rays, RAYS_A_CORNER, KEY_COARSENESS, view);
}

// Its rays are spread over a quarter of the sky as the light on a floor is, and each corner has a
// quarter of those. They begin a little before they leave the map's box.
static void find_for_sky(const Surroundings *around, LightView *view) {
    Affine axes = light_view_axes(view);
    ProbeRay rays[CORNERS * SKY_RAYS_A_CORNER];
    for (int i = 0; i < CORNERS * SKY_RAYS_A_CORNER; i++) {
        int corner = i / SKY_RAYS_A_CORNER, own = i % SKY_RAYS_A_CORNER;
        double across =
            ((corner & 1) + (own * 3 % SKY_RAYS_A_CORNER + 0.5) / SKY_RAYS_A_CORNER) / 2;
        double down = ((corner >> 1) + (own + 0.5) / SKY_RAYS_A_CORNER) / 2;
        double level = sqrt(down * SKY_SHARE), height = sqrt(1 - level * level);
        double ahead = level * cos((across - 0.5) * M_PI_2);
        Vec3 way = {level * sin((across - 0.5) * M_PI_2), (height - ahead) * M_SQRT1_2,
                    -(height + ahead) * M_SQRT1_2};
        double to_side = view->spread * view->middle / fmax(fabs(way.x), fabs(way.y));
        rays[i] =
            (ProbeRay){affine_point(&axes, (Vec3){0, 0, view->middle}), affine_vector(&axes, way),
                       OVERLAP * fmin(to_side, (view->near - view->middle) / way.z), INFINITY};
    }
    cast(around, rays, SKY_RAYS_A_CORNER, SKY_COARSENESS, view);
}

void beyond_find(const Surroundings *around, int number, LightView *view) {
    if (view->side == 0 || view->near == 0) // that one reaches its lamp
        return;
    if (number < FIRST_SKY_VIEW)
        find_for_key(around, view);
    else if (is_wide_sky(number))
        find_for_sky(around, view);
}

void beyond_find_at_eye(const Surroundings *around, ShadingBlock *block) {
    enum { TO_KEY = 4, TO_SKY = 16 };
    Affine to_key = axes_around(around->key.toward);
    Affine to_sky = axes_around(lights_daylight(around->shot, around->key).up);
    ProbeRay rays[TO_KEY + TO_SKY];
    for (int i = 0; i < TO_KEY; i++) {
        Vec3 way = vec_scale(in_disc(i, TO_KEY), key_width(around));
        way.z = 1;
        rays[i] = (ProbeRay){.direction = vec_unit(affine_vector(&to_key, way)),
                             .end = around->key.range};
    }
    for (int i = 0; i < TO_SKY; i++) {
        Vec3 way = in_disc(i, TO_SKY);
        way.z = sqrt(1 - vec_dot(way, way));
        rays[TO_KEY + i] = (ProbeRay){.direction = affine_vector(&to_sky, way), .end = INFINITY};
    }
    double shares[TO_KEY + TO_SKY];
    probe_light(around->table, around->roots, around->shot->pose.time, SKY_COARSENESS, rays,
                TO_KEY + TO_SKY, shares);
    block->key_at_eye = (float)mean_of(shares, TO_KEY);
    block->sky_at_eye = (float)mean_of(&shares[TO_KEY], TO_SKY);
}
