#include "core/path/light/glow.h"

enum { SHELL_OCTAVES = 6 };

static const Vec3 UNIT_HALF = {1, 1, 1};

static int compare_ids(const void *first, const void *second) {
    uint32_t a = ((const Glower *)first)->id, b = ((const Glower *)second)->id;
    return (a > b) - (a < b);
}

static int compare_words(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

// From the eye.
static double reach_of(const Glower *glower) {
    return vec_largest(glower->outward.origin) + affine_largest_axis_entry(&glower->outward);
}

static Box box_of(const Glower *glower) {
    return box_transform(&glower->outward, box_around((Vec3){0}, UNIT_HALF));
}

// Brings those on one side of their middle to the front, and says how many they are.
static uint32_t halve(const Glower *glowers, uint32_t *members, uint32_t count) {
    Box box = BOX_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        box = box_join(box, box_around(glowers[members[i]].outward.origin, (Vec3){0}));
    Vec3 half = box_half(box);
    int axis = half.x == vec_largest(half) ? 0 : half.y == vec_largest(half) ? 1 : 2;
    uint32_t front = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t member = members[i];
        members[i] = members[front];
        members[front] = member;
        front += vec_get(glowers[member].outward.origin, axis) < vec_get(box_center(box), axis);
    }
    return front > 0 && front < count ? front : count / 2;
}

static void fill_cluster(Glow *glow, uint32_t index, uint32_t parent, uint32_t *members,
                         uint32_t count) {
    Box box = BOX_EMPTY;
    double power = 0;
    for (uint32_t i = 0; i < count; i++) {
        box = box_join(box, box_of(&glow->glowers[members[i]]));
        power += glow->glowers[members[i]].power;
    }
    uint32_t first = count == 1 ? *members : arrcount(glow->clusters);
    glow->clusters[index] =
        (Cluster){box_center(box), vec_length(box_half(box)), power, parent, first, count == 1};
    if (count == 1) {
        glow->glowers[first].cluster = index;
        return;
    }
    arrsetlen(glow->clusters, first + 2);
    uint32_t front = halve(glow->glowers, members, count);
    fill_cluster(glow, first, index, members, front);
    fill_cluster(glow, first + 1, index, members + front, count - front);
}

void glow_update(Glow *glow, const Stage *stage) {
    if (!glow->rows && stage->table->materials)
        glow->rows = glow_find_rows(stage->table);
    arrsetlen(glow->glowers, 0);
    if (glow->rows)
        glow_list(stage, glow->rows, &glow->glowers);
    uint32_t count = arrcount(glow->glowers);
    if (count == 0)
        return;
    qsort(glow->glowers, count, sizeof *glow->glowers, compare_ids);
    // The members' numbers are in the low half, and their shells in the high one.
    uint64_t *sorted = g_new(uint64_t, count);
    uint32_t *members = g_new(uint32_t, count);
    double nearest = INFINITY;
    for (uint32_t i = 0; i < count; i++)
        nearest = lesser(reach_of(&glow->glowers[i]), nearest);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] =
            (uint64_t)(log2(reach_of(&glow->glowers[i]) / nearest) / SHELL_OCTAVES) << 32 | i;
    qsort(sorted, count, sizeof *sorted, compare_words);
    AUTO_ARRAY uint32_t *starts = NULL;
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (uint32_t)sorted[i];
        if (i == 0 || sorted[i] >> 32 != sorted[i - 1] >> 32)
            arrput(starts, i);
    }
    glow->shells = arrcount(starts);
    arrput(starts, count);
    arrsetlen(glow->clusters, glow->shells);
    for (uint32_t shell = 0; shell < glow->shells; shell++)
        fill_cluster(glow, shell, shell, &members[starts[shell]],
                     starts[shell + 1] - starts[shell]);
    g_free(sorted);
    g_free(members);
}

void glow_finish(Glow *glow) {
    g_free(glow->rows);
    arrfree(glow->glowers);
    arrfree(glow->clusters);
}

// About how much light it gives the gatherer; 0 only if it can give none.
static double importance(const Cluster *cluster, const Gatherer *from) {
    Vec3 way = vec_sub(cluster->centre, from->place);
    double height = greater(vec_dot(way, from->normal) + cluster->radius, 0);
    double square = vec_dot(way, way) + cluster->radius * cluster->radius / 4;
    return cluster->power * lesser(height / sqrt(square), 1) / square;
}

// Not a number if neither of the two gives light.
static double chance_of_first(const Cluster *pair, const Gatherer *from) {
    double first = importance(&pair[0], from);
    return first / (first + importance(&pair[1], from));
}

// In a deep zoom every level may have its lamps, all as bright from here. Most are hidden, and the
// nearer ones the least often.
static double shell_importance(const Glow *glow, const Gatherer *from, uint32_t shell) {
    const Cluster *cluster = &glow->clusters[shell];
    double octaves = ilogb(cluster->radius + vec_largest(cluster->centre)) -
                     ilogb(vec_largest(from->place) + 1e-300);
    double farther = greater(octaves / SHELL_OCTAVES - 1, 0);
    return importance(cluster, from) / (1 + farther * farther);
}

static double shells_importance(const Glow *glow, const Gatherer *from) {
    double sum = 0;
    for (uint32_t shell = 0; shell < glow->shells; shell++)
        sum += shell_importance(glow, from, shell);
    return sum;
}

static double shell_chance(const Glow *glow, const Gatherer *from, uint32_t shell) {
    return glow->shells == 1 ? 1
                             : shell_importance(glow, from, shell) / shells_importance(glow, from);
}

static uint32_t choose_shell(const Glow *glow, const Gatherer *from, double *which) {
    double left = glow->shells == 1 ? 0 : shells_importance(glow, from);
    for (uint32_t shell = 0; shell + 1 < glow->shells; shell++) {
        double own = shell_importance(glow, from, shell);
        if (chance_decides(which, own / left))
            return shell;
        left -= own;
    }
    return glow->shells - 1;
}

// Of the cone around a ball: 1 less the cosine of its half angle, and 2 from within.
static double spread_of(const Glower *ball, Vec3 place) {
    Vec3 way = vec_sub(ball->outward.origin, place);
    double sine = vec_dot(ball->outward.axis[0], ball->outward.axis[0]) / vec_dot(way, way);
    return sine < 1 ? sine / (1 + sqrt(1 - sine)) : 2;
}

// Any other shape is aimed at through the faces of its cube, each by the height above it.
static Vec3 face_chances(Vec3 in_cube) {
    Vec3 heights = vec_greater(vec_sub(vec_magnitudes(in_cube), UNIT_HALF), (Vec3){0});
    return vec_scale(heights, 1 / (heights.x + heights.y + heights.z));
}

static Vec3 aim(const Glower *glower, Vec3 place, Chance chance) {
    if (glower->round)
        return in_cone(vec_unit(vec_sub(glower->outward.origin, place)), spread_of(glower, place),
                       chance);
    Vec3 in_cube = affine_point(&glower->inward, place), faces = face_chances(in_cube);
    int axis = chance_decides(&chance.u, faces.x)                         ? 0
               : chance_decides(&chance.u, faces.y / (faces.y + faces.z)) ? 1
                                                                          : 2;
    Vec3 on_face = vec_add(vec_along(axis, copysign(1, vec_get(in_cube, axis))),
                           vec_add(vec_along((axis + 1) % 3, 2 * chance.u - 1),
                                   vec_along((axis + 2) % 3, 2 * chance.v - 1)));
    return vec_unit(vec_sub(affine_point(&glower->outward, on_face), place));
}

static double aim_density(const Glower *glower, Vec3 place, Vec3 direction) {
    if (glower->round) {
        double spread = spread_of(glower, place);
        double cosine = vec_dot(direction, vec_unit(vec_sub(glower->outward.origin, place)));
        return 1 - cosine < spread + 1e-5 ? 1 / (2 * M_PI * spread) : 0;
    }
    Vec3 in_cube = affine_point(&glower->inward, place),
         step = affine_vector(&glower->inward, direction);
    Crossing way = impostor_cross(UNIT_HALF, in_cube, step);
    if (!(way.enter > 0))
        return 0;
    return vec_get(face_chances(in_cube), way.axis) * way.enter * way.enter /
           (4 * fabs(affine_determinant(&glower->outward) * vec_get(step, way.axis)));
}

GlowRay glow_sample(const Glow *glow, const Gatherer *from, double which, Chance where) {
    uint32_t shell = choose_shell(glow, from, &which);
    const Cluster *cluster = &glow->clusters[shell];
    double density = shell_chance(glow, from, shell);
    while (!cluster->alone && density > 0) {
        const Cluster *pair = &glow->clusters[cluster->first];
        double first = chance_of_first(pair, from);
        cluster = &pair[!chance_decides(&which, first)];
        density *= cluster == pair ? first : 1 - first;
    }
    if (!(density > 0))
        return (GlowRay){0};
    const Glower *glower = &glow->glowers[cluster->first];
    Vec3 direction = aim(glower, from->place, where);
    density *= aim_density(glower, from->place, direction);
    return (GlowRay){direction, isnormal(density) ? density : 0, glower->id};
}

double glow_density(const Glow *glow, const Gatherer *from, Vec3 direction, uint32_t id) {
    Glower key;
    key.id = id;
    const Glower *glower =
        arrlen(glow->glowers) == 0
            ? NULL
            : bsearch(&key, glow->glowers, arrlenu(glow->glowers), sizeof key, compare_ids);
    if (!glower)
        return 0;
    double density = aim_density(glower, from->place, direction);
    uint32_t index = glower->cluster;
    for (; index >= glow->shells; index = glow->clusters[index].parent) {
        uint32_t pair = glow->clusters[glow->clusters[index].parent].first;
        double first = chance_of_first(&glow->clusters[pair], from);
        density *= index == pair ? first : 1 - first;
    }
    density *= shell_chance(glow, from, index);
    return isnormal(density) ? density : 0;
}
