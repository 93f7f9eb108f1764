#include "core/impostor/material_groups.h"

static const double OTHER_KIND = 10; // farther than any two materials of one kind

typedef struct {
    uint32_t index; // of the material
    Material material;
    double weight;
} Group;

static bool is_light(const Group *group) {
    return group->material.kind == MATERIAL_LIGHT;
}

static double importance(const Group *group) {
    return group->weight * (is_light(group) ? group->material.strength : 1);
}

static double distance(const Group *a, const Group *b) {
    Material x = a->material, y = b->material;
    if (is_light(a) != is_light(b))
        return INFINITY;
    return (x.kind != y.kind ? OTHER_KIND : fabs(log((1.0 + x.roughness) / (1.0 + y.roughness)))) +
           fabsf(x.mirror - y.mirror) + fabsf(x.dimming - y.dimming);
}

// The group that matters least, of those that have another to join.
static uint32_t find_least(const Group *groups, uint32_t count) {
    uint32_t lights = 0, least = count;
    for (uint32_t i = 0; i < count; i++)
        lights += is_light(&groups[i]);
    for (uint32_t i = 0; i < count; i++)
        if ((is_light(&groups[i]) ? lights : count - lights) > 1 &&
            (least == count || importance(&groups[i]) < importance(&groups[least])))
            least = i;
    return least;
}

static uint32_t find_nearest(const Group *groups, uint32_t count, uint32_t own) {
    uint32_t nearest = own == 0;
    for (uint32_t i = 0; i < count; i++)
        if (i != own &&
            distance(&groups[own], &groups[i]) < distance(&groups[own], &groups[nearest]))
            nearest = i;
    return nearest;
}

// The last group takes the place of the one that goes.
static void join_two(Group *groups, uint32_t count, uint32_t group_of[MOST_MATERIALS]) {
    uint32_t from = find_least(groups, count), to = find_nearest(groups, count, from);
    double weight = groups[from].weight + groups[to].weight;
    // A colour can be darkened to make up for a stronger light, but not brightened.
    if (is_light(&groups[to]) && groups[from].material.strength > groups[to].material.strength)
        groups[to] = groups[from];
    groups[to].weight = weight;
    groups[from] = groups[count - 1];
    for (uint32_t *group = group_of; group < group_of + MOST_MATERIALS; group++) {
        *group = *group == from ? to : *group;
        *group = *group == count - 1 ? from : *group;
    }
}

uint32_t material_groups_make(Shade *shades, uint32_t count, const Table *table,
                              uint32_t materials[IMPOSTOR_SWATCHES]) {
    double weights[MOST_MATERIALS] = {0};
    FOR_EACH_OF (const Shade, shade, shades, 0, count)
        weights[shade->material] += shade->weight;
    Group groups[MOST_MATERIALS] = {0};
    uint32_t group_of[MOST_MATERIALS] = {0}, group_count = 0;
    for (uint32_t i = 0; i < MOST_MATERIALS; i++) {
        if (weights[i] > 0) {
            group_of[i] = group_count;
            groups[group_count++] = (Group){i, table_material(table, i), weights[i]};
        }
    }
    for (; group_count > IMPOSTOR_SWATCHES; group_count--)
        join_two(groups, group_count, group_of);
    FOR_EACH_OF (Shade, shade, shades, 0, count)
        shade->swatch = group_of[shade->material];
    for (uint32_t i = 0; i < IMPOSTOR_SWATCHES; i++)
        materials[i] = groups[i].index;
    return group_count ? group_count : 1;
}
