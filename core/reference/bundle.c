#include "core/reference/bundle.h"

#include <stb_ds.h>

// Light that gets through less than this cannot change a byte of the picture, even as sRGB.
static const float OPAQUE_ENOUGH = 1e-4F;
// Bounds grow by this share of their distance, so that rounding never culls what they hold.
static const double SLACK = 1e-12;

static void fit_cone(Bundle *bundle) {
    Vec3 sum = {0, 0, 0};
    FOR_EACH_RAY (i, bundle->present)
        sum = vec_add(sum, bundle->rays[i].direction);
    bundle->axis = vec_length(sum) > 0 ? vec_unit(sum) : (Vec3){0, 0, 1};
    double chord = 0;
    FOR_EACH_RAY (i, bundle->present)
        chord = fmax(chord, vec_length(vec_sub(bundle->rays[i].direction, bundle->axis)));
    bool narrow = chord < 1;
    bundle->sine = narrow ? sin(2 * asin(chord / 2)) : 0;
    bundle->cosine = narrow ? cos(2 * asin(chord / 2)) : 0;
}

// A dot reaches as far as the corners of a pixel, which may be long and thin in a wide lens.
static double hairline_margin(const Lens *lens, const Ray *ray) {
    double margin = lens_pixel_width(lens, ray->direction, 1) / 2;
    for (int corner = 0; corner < 4; corner++) {
        Ray beside;
        lens_ray(lens, fmin(fmax(ray->x + (corner & 1 ? 0.5 : -0.5), 0), lens->width),
                 fmin(fmax(ray->y + (corner & 2 ? 0.5 : -0.5), 0), lens->height), &beside);
        margin = fmax(margin, vec_length(vec_sub(beside.direction, ray->direction)));
    }
    return 1.25 * margin;
}

void bundle_aim(Bundle *bundle, const Lens *lens, double x, double y, bool hairlines) {
    bundle->present = bundle->closed = 0;
    bundle->margin = SLACK;
    bundle->offset = bundle->exponent = 0;
    for (int i = 0; i < BUNDLE_RAYS; i++) {
        int column = i % BUNDLE_SIDE, row = i / BUNDLE_SIDE;
        Ray *ray = &bundle->rays[i];
        bundle->limit[i] = INFINITY;
        if (bundle->hits[i])
            stbds_header(bundle->hits[i])->length = 0;
        if (x + column >= lens->width || y + row >= lens->height ||
            !lens_ray(lens, x + column, y + row, ray))
            continue;
        bundle->present |= (RaySet)1 << i;
        bundle->offset = fmax(bundle->offset, vec_length(ray->origin));
        if (hairlines)
            bundle->margin = fmax(bundle->margin, hairline_margin(lens, ray));
    }
    fit_cone(bundle);
}

void bundle_finish(Bundle *bundle) {
    for (int i = 0; i < BUNDLE_RAYS; i++)
        arrfree(bundle->hits[i]);
}

static double distance_in(const Hit *hit, int exponent) {
    return hit->exponent == exponent ? hit->distance
                                     : ldexp(hit->distance, hit->exponent - exponent);
}

void bundle_set_exponent(Bundle *bundle, int exponent) {
    if (exponent == bundle->exponent)
        return;
    if (bundle->offset > 0) {
        double scale = ldexp(1, bundle->exponent - exponent);
        bundle->offset *= scale;
        FOR_EACH_RAY (i, bundle->present)
            bundle->rays[i].origin = vec_scale(bundle->rays[i].origin, scale);
    }
    bundle->exponent = exponent;
    FOR_EACH_RAY (i, bundle->closed)
        bundle->limit[i] = distance_in(&arrlast(bundle->hits[i]), exponent);
}

bool bundle_cone_meets(const Bundle *bundle, Vec3 centre, double radius, int exponent) {
    if (bundle->offset > 0)
        radius += ldexp(bundle->offset, bundle->exponent - exponent);
    double along = vec_dot(centre, bundle->axis);
    double off_axis = vec_length(vec_cross(centre, bundle->axis));
    radius += bundle->margin * (fabs(along) + off_axis + radius);
    return off_axis * bundle->cosine - along * bundle->sine <= radius;
}

RaySet bundle_meet_ball(const Bundle *bundle, RaySet rays, Vec3 centre, double radius) {
    double square = vec_dot(centre, centre), distance = sqrt(square);
    radius += bundle->offset + bundle->margin * (distance + radius);
    // A ray meets the ball if it runs at least this far toward the centre.
    double tangent = distance > radius ? sqrt(square - radius * radius) * (1 - SLACK) : -INFINITY;
    RaySet met = 0;
    FOR_EACH_RAY (i, rays)
        met |= (RaySet)((vec_dot(centre, bundle->rays[i].direction) >= tangent) &
                        (distance - radius <= bundle->limit[i]))
               << i;
    return met;
}

RaySet bundle_meet_box(const Bundle *bundle, RaySet rays, const Affine *frame, double farthest) {
    Affine inverse;
    if (!affine_invert(frame, &inverse))
        return 0;
    const Vec3 *a = inverse.axis;
    double pad = bundle->offset + bundle->margin * farthest;
    Vec3 half = {1 + pad * (fabs(a[0].x) + fabs(a[1].x) + fabs(a[2].x)),
                 1 + pad * (fabs(a[0].y) + fabs(a[1].y) + fabs(a[2].y)),
                 1 + pad * (fabs(a[0].z) + fabs(a[1].z) + fabs(a[2].z))};
    RaySet met = 0;
    FOR_EACH_RAY (i, rays) {
        Vec3 step = affine_vector(&inverse, bundle->rays[i].direction);
        RaySpan inside =
            ray_span_in_box((RaySpan){0, bundle->limit[i]}, inverse.origin, step, half);
        met |= (RaySet)(inside.enter <= inside.leave) << i;
    }
    return met;
}

// Drops the hits that those in front of them hide.
static void close_if_opaque(Bundle *bundle, size_t ray) {
    Hit *hits = bundle->hits[ray];
    float through = 1;
    for (size_t i = 0; i < arrlenu(hits); i++) {
        through *= 1 - hits[i].color.alpha;
        if (through < OPAQUE_ENOUGH) {
            stbds_header(hits)->length = i + 1;
            bundle->closed |= (RaySet)1 << ray;
            bundle->limit[ray] = distance_in(&hits[i], bundle->exponent);
            return;
        }
    }
}

void bundle_add_hit(Bundle *bundle, size_t ray, Hit hit) {
    arrput(bundle->hits[ray], hit);
    Hit *hits = bundle->hits[ray];
    size_t place = arrlenu(hits) - 1;
    for (; place > 0 && distance_in(&hits[place - 1], hit.exponent) > hit.distance; place--)
        hits[place] = hits[place - 1];
    hits[place] = hit;
    close_if_opaque(bundle, ray);
}
