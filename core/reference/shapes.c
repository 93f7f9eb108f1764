#include "core/reference/shapes.h"

static const RaySpan WHOLE_LINE = {-INFINITY, INFINITY};
static const RaySpan NOWHERE = {INFINITY, -INFINITY};

bool shape_init(RayShape *shape, const TableRow *row, const Affine *matrix) {
    shape->kind = row->kind == ROW_RULE ? ROW_BOX : row->kind;
    shape->matrix = *matrix;
    if (row->kind == ROW_LINE || row->kind == ROW_DOT)
        return true;
    if (row->kind != ROW_TRIANGLE) {
        Affine box = affine_from_box(row->kind == ROW_RULE ? row->bounds : BOX_UNIT);
        shape->matrix = affine_compose(matrix, &box);
    }
    return affine_invert(&shape->matrix, &shape->inverse);
}

// Works from the line's closest point, since the usual quadratic cancels for a distant ball.
static RaySpan ray_span_in_ball(Vec3 start, Vec3 step) {
    double speed = vec_dot(step, step);
    if (speed == 0)
        return vec_dot(start, start) <= 1 ? WHOLE_LINE : NOWHERE;
    double middle = -vec_dot(start, step) / speed;
    Vec3 closest = vec_add(start, vec_scale(step, middle));
    double chord = (1 - vec_dot(closest, closest)) / speed;
    return chord >= 0 ? (RaySpan){middle - sqrt(chord), middle + sqrt(chord)} : NOWHERE;
}

static RaySpan ray_span_in_solid(RowKind kind, Vec3 start, Vec3 step) {
    if (kind == ROW_SPHERE)
        return ray_span_in_ball(start, step);
    if (kind == ROW_BOX)
        return ray_span_in_box(WHOLE_LINE, start, step, (Vec3){1, 1, 1});
    RaySpan tube = ray_span_in_ball((Vec3){start.x, 0, start.z}, (Vec3){step.x, 0, step.z});
    return ray_span_in_slab(tube, start.y, step.y, 1);
}

static double triangle_distance(Vec3 start, Vec3 step) {
    double t = -start.z / step.z;
    double u = start.x + t * step.x, v = start.y + t * step.y;
    return t > 0 && u >= 0 && v >= 0 && u + v <= 1 ? t : INFINITY;
}

static Vec3 across(Vec3 v, Vec3 unit) {
    return vec_sub(v, vec_scale(unit, vec_dot(v, unit)));
}

static double line_distance(const Affine *matrix, const Lens *lens, const Ray *ray) {
    Vec3 start = vec_sub(affine_point(matrix, (Vec3){0, 0.5, 0.5}), ray->origin);
    Vec3 run = matrix->axis[0];
    Vec3 sideways = across(run, ray->direction);
    double speed = vec_dot(sideways, sideways);
    // Seen end on, all its points are equally near the ray, and the nearer end hides the rest.
    double along = speed > 0 ? -vec_dot(start, sideways) / speed : vec_dot(run, ray->direction) < 0;
    Vec3 point = vec_add(start, vec_scale(run, fmin(fmax(along, 0), 1)));
    double angle = atan2(vec_length(across(point, ray->direction)), vec_dot(point, ray->direction));
    double distance = vec_length(point);
    double width = lens_pixel_width(lens, ray->direction, distance);
    return distance > 0 && angle * distance <= width / 2 ? distance : INFINITY;
}

// Half open, so that a dot on the border between pixels lights one of them.
static bool within_half(double offset) {
    return offset > -0.5 && offset <= 0.5;
}

static double dot_distance(const Affine *matrix, const Lens *lens, const Ray *ray) {
    Vec3 point = affine_point(matrix, BOX_UNIT_CENTER);
    double distance = vec_length(vec_sub(point, ray->origin)), x, y;
    bool imaged = distance > 0 && lens_project(lens, point, &x, &y);
    return imaged && within_half(ray->x - x) && within_half(ray->y - y) ? distance : INFINITY;
}

double shape_distance(const RayShape *shape, const Lens *lens, const Ray *ray) {
    if (shape->kind == ROW_LINE)
        return line_distance(&shape->matrix, lens, ray);
    if (shape->kind == ROW_DOT)
        return dot_distance(&shape->matrix, lens, ray);
    Vec3 start = affine_point(&shape->inverse, ray->origin);
    Vec3 step = affine_vector(&shape->inverse, ray->direction);
    if (shape->kind == ROW_TRIANGLE)
        return triangle_distance(start, step);
    RaySpan inside = ray_span_in_solid(shape->kind, start, step);
    return inside.enter > 0 && inside.enter <= inside.leave ? inside.enter : INFINITY;
}

static Vec3 local_normal(RowKind kind, Vec3 p) {
    double x = fabs(p.x), y = fabs(p.y), z = fabs(p.z);
    switch (kind) {
    case ROW_SPHERE:
        return p;
    case ROW_CYLINDER:
        return y > hypot(x, z) ? (Vec3){0, 1, 0} : (Vec3){p.x, 0, p.z};
    case ROW_BOX:
        return x > y && x > z ? (Vec3){1, 0, 0} : y > z ? (Vec3){0, 1, 0} : (Vec3){0, 0, 1};
    default:
        return (Vec3){0, 0, 1};
    }
}

Vec3 shape_normal(const RayShape *shape, const Ray *ray, double distance) {
    if (shape->kind == ROW_LINE || shape->kind == ROW_DOT)
        return vec_scale(ray->direction, -1);
    Vec3 n = local_normal(shape->kind, affine_point(&shape->inverse, ray_point(ray, distance)));
    Vec3 normal = vec_unit(affine_pull_back(&shape->inverse, n));
    return vec_dot(normal, ray->direction) > 0 ? vec_scale(normal, -1) : normal;
}
