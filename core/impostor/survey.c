#include "core/impostor/survey.h"

#include "core/scene/table/intersect.h"

// The random numbers of one ray.
enum { DRAW_U, DRAW_V, DRAW_INSTANCE, DRAW_PART, DRAW_SLOPE, DRAW_FACE = DRAW_SLOPE + 3, DRAWS };

static const double FAINTEST = 0.003; // of a ray, which then counts as stopped

static const double RUN_UP = 8; // to the centre, from where a ray starts outside every part

// A part in a ray's way.
typedef struct {
    double distance, alpha, layers;
    Sighting sighting;
} Obstacle;

typedef struct {
    Survey *survey;
    const Stock *stock;
    const Opening *opening;
    int slopes[3];
    int even_rays, aimed_rays;
    float *clearances;
    Obstacle *obstacles;
} Caster;

typedef struct {
    Vec3 origin, direction; // the direction is a unit vector
    const Instance *instance;
    uint32_t hash;
} Probe;

// Steps of irrational numbers spread any number of rays evenly.
static void draw_numbers(int ray, uint32_t stream, double draws[DRAWS]) {
    static const double STEPS[DRAWS] = {0.7548776662, 0.5698402910, 0.6180339887, 0.4142135624,
                                        0.7320508076, 0.6457513111, 0.3166247904, 0.1231056256};
    for (uint32_t i = 0; i < DRAWS; i++) {
        double sum = hash_mix(stream * DRAWS + i) * 0x1p-32 + ray * STEPS[i];
        draws[i] = sum - (int)sum;
    }
}

// Rays stray from the exact direction, along which the rows of a lattice would hide each other.
static Vec3 choose_direction(const Caster *caster, int ray, const double draws[DRAWS]) {
    double along[3];
    for (int axis = 0; axis < 3; axis++) {
        double stray = FLAT_SLOPE * draws[DRAW_SLOPE + axis];
        along[axis] = caster->slopes[axis] * (1 - stray);
        if (caster->slopes[axis] == 0) {
            along[axis] = (ray % 2 ? 1 : -1) * (0.25 * FLAT_SLOPE + 0.75 * stray);
            ray /= 2;
        }
    }
    return vec_unit((Vec3){along[0], along[1], along[2]});
}

static Vec3 point_on_face(Vec3 half, int axis, double side, const double draws[DRAWS]) {
    Vec3 unit =
        vec_add(vec_along(axis, side), vec_add(vec_along((axis + 1) % 3, 2 * draws[DRAW_U] - 1),
                                               vec_along((axis + 2) % 3, 2 * draws[DRAW_V] - 1)));
    return (Vec3){unit.x * half.x, unit.y * half.y, unit.z * half.z};
}

static double shown_area(const Part *part, Vec3 direction) {
    return fabs(vec_dot(part->faces[0], direction)) + fabs(vec_dot(part->faces[1], direction)) +
           fabs(vec_dot(part->faces[2], direction));
}

// Evenly over what the ray sees of a part's box.
static Vec3 point_on_part(const Opening *opening, const Probe *probe, const double draws[DRAWS]) {
    const Part *part = &opening->parts[probe->instance->first_part];
    for (const Part *last = part + probe->instance->part_count - 1;
         part < last && part->aims < draws[DRAW_PART];)
        part++;
    double rest = draws[DRAW_FACE] * shown_area(part, probe->direction);
    int axis = 0;
    while (axis < 2 && (rest -= fabs(vec_dot(part->faces[axis], probe->direction))) > 0)
        axis++;
    double side = vec_get(affine_vector(&part->inward, probe->direction), axis) < 0 ? 1 : -1;
    return affine_point(&part->outward, point_on_face(part->half, axis, side, draws));
}

static bool meet_shape(const Part *part, Vec3 start, Vec3 step, Obstacle *obstacle) {
    if (part->kind == ROW_TRIANGLE) // whose own frame starts at a corner
        obstacle->distance = intersect_triangle(vec_add(start, (Vec3){1, 1, 0}), step, 2);
    else
        obstacle->distance = intersect_solid(part->kind, part->taper, start, step);
    if (obstacle->distance == INFINITY)
        return false;
    Vec3 normal = intersect_normal(part->kind, part->taper,
                                   vec_add(start, vec_scale(step, obstacle->distance)));
    normal = vec_scale(normal, vec_dot(normal, step) > 0 ? -1 : 1);
    obstacle->sighting.normal = vec_unit(affine_pull_back(&part->inward, normal));
    return true;
}

static bool meet_impostor(const Caster *caster, const Part *part, Vec3 start, Vec3 step,
                          uint32_t hash, Obstacle *obstacle) {
    uint32_t index = impostor_level(part->plan->ref, part->level, (hash & 1023) / 1024.0);
    const Impostor *impostor = &caster->stock->impostors[index];
    int view = impostor_view(step, (hash >> 10 & 1023) / 1024.0);
    Crossing crossing = impostor_cross_core(impostor, view, start, step);
    if (crossing.enter > crossing.leave)
        return false;
    const Cell *cell = &impostor->cells[impostor_cell(view, crossing.axis)];
    double chord = crossing.leave - crossing.enter;
    double depth = cell->near + (cell->far - cell->near) * ((hash >> 20) / 4096.0);
    obstacle->distance = crossing.enter + chord * depth;
    obstacle->alpha *= -expm1f((float)(-cell->extinction * part->plan->density * chord *
                                       impostor_exposure(impostor, step)));
    obstacle->layers = impostor->layers;
    obstacle->sighting.level = index - part->plan->ref.first;
    obstacle->sighting.shown = cell;
    return cell->lobe_count > 0;
}

// Returns the density of the rays that are aimed through it here.
static double meet_part(Caster *caster, const Probe *probe, const Part *part, uint32_t hash) {
    Vec3 start = affine_point(&part->inward, probe->origin);
    Vec3 step = affine_vector(&part->inward, probe->direction);
    Crossing crossing = impostor_cross(part->half, start, step);
    bool crosses = crossing.enter <= crossing.leave;
    if (!crosses && !part->plan->hairy)
        return 0;
    if (part->plan->hairy) // it is met all the same, as if through its middle
        start = vec_scale(step, vec_dot(start, step) / vec_dot(step, step));
    Obstacle obstacle = {-vec_dot(start, step) / vec_dot(step, step),
                         part->alpha,
                         1,
                         {.part = part, .normal = vec_scale(probe->direction, -1)}};
    bool met = part->plan->ref.levels
                   ? meet_impostor(caster, part, start, step, hash, &obstacle)
                   : part->plan->hairy || meet_shape(part, start, step, &obstacle);
    if (met) {
        size_t place = arrlenu(caster->obstacles);
        arrput(caster->obstacles, obstacle);
        for (; place > 0 && caster->obstacles[place - 1].distance > obstacle.distance; place--)
            caster->obstacles[place] = caster->obstacles[place - 1];
        caster->obstacles[place] = obstacle;
    }
    return crosses ? part->aim / shown_area(part, probe->direction) : 0;
}

// By how much the square of each ball's radius falls short of reaching the ray.
static void find_clearances(const Balls *balls, const Probe *probe, float *restrict clearances) {
    Vec3 way = probe->direction;
    Vec3 nearest = vec_add(probe->origin, vec_scale(way, RUN_UP));
    float at[3] = {(float)nearest.x, (float)nearest.y, (float)nearest.z};
    float along[3] = {(float)way.x, (float)way.y, (float)way.z};
    size_t first = probe->instance->first_part, count = probe->instance->part_count;
    for (size_t i = 0; i < count; i++) {
        float x = balls->x[first + i] - at[0], y = balls->y[first + i] - at[1],
              z = balls->z[first + i] - at[2];
        float ahead = x * along[0] + y * along[1] + z * along[2];
        clearances[i] = x * x + y * y + z * z - ahead * ahead - balls->square_radius[first + i];
    }
}

static void note_sightings(Caster *caster, SurveyRay ray) {
    FOR_EACH_OF (const Obstacle, obstacle, caster->obstacles, 0, arrlenu(caster->obstacles))
        ray.layers += (float)(obstacle->alpha * obstacle->layers);
    double through = 1;
    for (size_t i = 0; i < arrlenu(caster->obstacles) && through > 0; i++) {
        const Obstacle *obstacle = &caster->obstacles[i];
        double stopped =
            through * (1 - obstacle->alpha) < FAINTEST ? through : through * obstacle->alpha;
        Sighting sighting = obstacle->sighting;
        sighting.ray = arrcount(caster->survey->rays);
        sighting.weight = (float)(ray.weight * stopped);
        sighting.distance = (float)(obstacle->distance - RUN_UP);
        if (sighting.weight > 0)
            arrput(caster->survey->sightings, sighting);
        ray.stopped += (float)stopped;
        through -= stopped;
    }
    arrput(caster->survey->rays, ray);
}

static int view_of(const Caster *caster, Vec3 direction) {
    int view = 0;
    for (int axis = 0; axis < 3; axis++)
        view |= ((caster->slopes[axis] != 0) << 3 | (vec_get(direction, axis) < 0)) << axis;
    return view;
}

// A ray counts for less where more rays fall, by either way of choosing them.
static void cast(Caster *caster, Probe probe) {
    const Opening *opening = caster->opening;
    Vec3 half = opening->half;
    Vec3 nearest =
        vec_sub(probe.origin, vec_scale(probe.direction, vec_dot(probe.origin, probe.direction)));
    probe.origin = vec_sub(nearest, vec_scale(probe.direction, RUN_UP));
    Crossing crossing = impostor_cross(half, probe.origin, probe.direction);
    if (!(crossing.leave - crossing.enter > 1e-12))
        return;
    double face = 4 * half.x * half.y * half.z / vec_get(half, crossing.axis) *
                  fabs(vec_get(probe.direction, crossing.axis));
    double density = caster->even_rays / (3 * face);
    arrsetlen(caster->obstacles, 0);
    arrsetlen(caster->clearances, probe.instance->part_count);
    find_clearances(&opening->balls, &probe, caster->clearances);
    for (uint32_t i = 0; i < probe.instance->part_count; i++)
        if (caster->clearances[i] <= 0)
            density += caster->aimed_rays *
                       meet_part(caster, &probe, &opening->parts[probe.instance->first_part + i],
                                 lineage_seed(probe.hash, i));
    SurveyRay ray = {impostor_cell(view_of(caster, probe.direction), crossing.axis),
                     (float)(probe.instance->weight / density),
                     0,
                     0,
                     nearest,
                     probe.direction,
                     (float)(crossing.enter - RUN_UP),
                     (float)(crossing.leave - crossing.enter)};
    note_sightings(caster, ray);
}

// Ray `number` of those through the faces of one axis, or with an axis of 3, of the aimed ones.
static void cast_one(Caster *caster, int direction, int axis, int number) {
    const Opening *opening = caster->opening;
    uint32_t stream = (uint32_t)(4 * direction + axis);
    double draws[DRAWS];
    draw_numbers(number, stream, draws);
    Probe probe = {
        .direction = choose_direction(caster, number, draws),
        .instance =
            &opening->instances[(size_t)(draws[DRAW_INSTANCE] * arrcount(opening->instances))],
        .hash = lineage_seed(stream, (uint32_t)number)};
    if (axis < 3)
        probe.origin =
            point_on_face(opening->half, axis, vec_get(probe.direction, axis) < 0 ? 1 : -1, draws);
    else if (probe.instance->part_count)
        probe.origin = point_on_part(opening, &probe, draws);
    else
        return;
    cast(caster, probe);
}

void survey_run(Survey *survey, const Stock *stock, const Opening *opening, int direction,
                int ray_count) {
    // Even rays would mostly miss sparse parts, and aimed ones only add noise among dense parts,
    // unless they find a light there.
    double aimed = 0.7 * greater(1 - opening->fill, opening->glows ? 0.5 : 0);
    int a_face = 4 * (int)ceil(ray_count * (1 - aimed) / 12); // each sign of a flat slope as often
    Caster caster = {survey, stock, opening, {0}, 3 * a_face, 4 * (int)ceil(ray_count * aimed / 4),
                     NULL,   NULL};
    impostor_slopes(direction, caster.slopes);
    arrsetlen(survey->rays, 0);
    arrsetlen(survey->sightings, 0);
    for (int axis = 0; axis <= 3; axis++)
        for (int i = 0; i < (axis < 3 ? a_face : caster.aimed_rays); i++)
            cast_one(&caster, direction, axis, i);
    arrfree(caster.clearances);
    arrfree(caster.obstacles);
}

void survey_finish(Survey *survey) {
    arrfree(survey->rays);
    arrfree(survey->sightings);
}
