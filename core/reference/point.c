#include "core/reference/point.h"

enum { LUCK_LEVEL, LUCK_VIEW, LUCK_STOP, LUCK_DEPTH, LUCK_LOBE, LUCK_TILT, LUCK_TURN, LUCKS };

// From 0 up to 1, and evenly spread over the samples.
static double luck(uint32_t hash, PointSample sample, int which) {
    static const uint32_t STEPS[LUCKS] = {0xbb67ae85U, 0x6a09e667U, 0x9e3779b9U, 0xa54ff53aU,
                                          0x510e527fU, 0x9b05688cU, 0x5be0cd19U}; // irrational
    return (lineage_seed(hash, (uint32_t)which) + sample.number * STEPS[which]) * 0x1p-32;
}

RayPoint point_of(const Impostors *impostors, const Table *table, uint32_t row, const RayShape *box,
                  double size, Hsva color, uint32_t id, PointSample sample) {
    uint32_t index = impostor_level(impostors->lineup.rows[row].ref, log2(size) / LEVEL_OCTAVES,
                                    luck(id, sample, LUCK_LEVEL));
    const Impostor *impostor = &impostors->list[index];
    Affine stretch = affine_from_box(box_around((Vec3){0, 0, 0}, impostor->half));
    return (RayPoint){impostor, table->pool, affine_compose(&stretch, &box->inverse),
                      color,    id,          sample};
}

static bool meet_solid(const RayPoint *point, Vec3 start, Vec3 step, Hit *hit) {
    Crossing crossing = impostor_cross(point->impostor->half, start, step);
    if (!(crossing.enter > 0 && crossing.enter <= crossing.leave))
        return false;
    hit->distance = crossing.enter;
    hit->normal = vec_along(crossing.axis, 1);
    hit->color = impostor_mean_color(&point->impostor->means[impostor_face(step, crossing.axis)],
                                     point->color);
    return true;
}

static bool meet_haze(const RayPoint *point, Vec3 start, Vec3 step, uint32_t hash, Hit *hit) {
    const Impostor *impostor = point->impostor;
    PointSample sample = point->sample;
    int view = impostor_view(step, luck(hash, sample, LUCK_VIEW));
    Crossing crossing = impostor_cross_core(impostor, view, start, step);
    if (!(crossing.enter > 0 && crossing.enter <= crossing.leave))
        return false;
    const Cell *cell = &impostor->cells[impostor_cell(view, crossing.axis)];
    double chord = crossing.leave - crossing.enter;
    if (luck(hash, sample, LUCK_STOP) >=
        -expm1(-cell->extinction * chord * impostor_exposure(impostor, step)))
        return false;
    const Lobe *lobe = cell_choose_lobe(cell, luck(hash, sample, LUCK_LOBE));
    Tint tint = swatch_tint(&impostor->swatches[lobe->swatch]);
    double depth = cell->near + (cell->far - cell->near) * luck(hash, sample, LUCK_DEPTH);
    hit->distance = crossing.enter + chord * depth;
    hit->normal =
        lobe_choose_normal(lobe, luck(hash, sample, LUCK_TILT), luck(hash, sample, LUCK_TURN));
    hit->color = tint_apply(&tint, point->color, point->pool, hash + sample.number);
    hit->color.alpha = (float)impostor_faded(impostor, hit->color.alpha);
    return true;
}

bool point_meet(const RayPoint *point, const Ray *ray, Hit *hit) {
    Vec3 start = affine_point(&point->inward, ray->origin);
    Vec3 step = affine_vector(&point->inward, ray->direction);
    uint32_t pixel = (uint32_t)ray->y << 16 ^ (uint32_t)ray->x;
    if (point->sample.porous ? !meet_haze(point, start, step, lineage_seed(point->id, pixel), hit)
                             : !meet_solid(point, start, step, hit))
        return false;
    Vec3 normal = vec_unit(affine_pull_back(&point->inward, hit->normal));
    double away = vec_dot(normal, ray->direction);
    hit->normal = away <= 0              ? normal
                  : point->sample.porous ? vec_sub(normal, vec_scale(ray->direction, 2 * away))
                                         : vec_scale(normal, -1);
    return true;
}
