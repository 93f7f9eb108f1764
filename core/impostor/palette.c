#include "core/impostor/palette.h"

#include <glib.h>

#include "core/impostor/material_groups.h"

// A shade is placed by what it makes of two colours far apart, and by whether it is random.
enum { FEATURES = 7 };

static const double ALIKE = 1e-5; // a variance of features that is not worth another swatch

typedef struct {
    double of[FEATURES];
} Features;

// The widest spread of some shades.
typedef struct {
    double spread, middle;
    int feature;
} Split;

// Several tints on their way to being one.
typedef struct {
    const Tint *heaviest;
    double weight, most, alpha;
    Vec3 light;
    bool dimmed; // some light counts for less than its weight
} Blend;

// A grey has no hue to show how it was shifted, nor black a saturation.
static Hsva telling(Hsva color) {
    return (Hsva){color.hue, fmaxf(color.saturation, 0.02F), fmaxf(color.value, 0.02F),
                  color.alpha};
}

// Its light counts `gain` times.
static void blend_in(Blend *blend, const Tint *tint, double weight, double gain, Hsva color,
                     const Hsva *pool) {
    Hsva result = tint_apply(tint, telling(color), pool, 0);
    blend->light = vec_add(blend->light, vec_scale(linear_light(result), weight * gain));
    blend->alpha += weight * result.alpha;
    blend->weight += weight;
    blend->dimmed |= gain != 1;
    if (weight > blend->most) {
        blend->most = weight;
        blend->heaviest = tint;
    }
}

static float ratio(float wanted, float had) {
    return had > 1e-6F ? wanted / had : 1;
}

// The heaviest tint, followed by the change that takes its result to the mean.
static Tint blended(const Blend *blend, Hsva color, const Hsva *pool) {
    if (blend->most == blend->weight && !blend->dimmed)
        return *blend->heaviest;
    Hsva mean = color_of_light(vec_scale(blend->light, 1 / blend->weight),
                               (float)(blend->alpha / blend->weight));
    if (tint_is_constant(blend->heaviest))
        return tint_constant(mean);
    Hsva had = tint_apply(blend->heaviest, telling(color), pool, 0);
    Tint change = TINT_UNCHANGED;
    change.hue_shift =
        mean.saturation > 0 ? mean.hue - had.hue + (mean.hue < had.hue ? 1.F : 0) : 0;
    change.scale[0] = ratio(mean.saturation, had.saturation);
    change.scale[1] = ratio(mean.value, had.value);
    change.scale[2] = ratio(mean.alpha, had.alpha);
    return tint_compose(blend->heaviest, &change, &(bool){0});
}

static Features features_of(const Tint *tint, Hsva color, const Hsva *pool) {
    Hsva other = {fmodf(color.hue + 0.4F, 1), 0.75F, color.value > 0.7F ? 0.55F : 0.85F, 1};
    Rgb first = hsva_to_rgb(tint_apply(tint, color, pool, 0));
    Rgb second = hsva_to_rgb(tint_apply(tint, other, pool, 0));
    return (Features){{first.red, first.green, first.blue, second.red, second.green, second.blue,
                       tint->random ? 10 : 0}};
}

static Split widest_split(const Shade *shades, const Features *features, uint32_t count,
                          uint32_t swatch) {
    double weight = 0, sums[FEATURES] = {0}, squares[FEATURES] = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (shades[i].swatch != swatch)
            continue;
        weight += shades[i].weight;
        for (int f = 0; f < FEATURES; f++) {
            sums[f] += shades[i].weight * features[i].of[f];
            squares[f] += shades[i].weight * features[i].of[f] * features[i].of[f];
        }
    }
    Split widest = {0};
    for (int f = 0; f < FEATURES; f++) {
        double spread = squares[f] - sums[f] * sums[f] / weight;
        if (spread > widest.spread && spread > ALIKE * weight)
            widest = (Split){spread, sums[f] / weight, f};
    }
    return widest;
}

// Halves the group that varies most, again and again. Returns how many there are.
static uint32_t split_groups(Shade *shades, const Features *features, uint32_t count,
                             uint32_t groups, uint32_t materials[IMPOSTOR_SWATCHES]) {
    Split splits[IMPOSTOR_SWATCHES] = {0};
    for (uint32_t i = 0; i < groups; i++)
        splits[i] = widest_split(shades, features, count, i);
    for (; groups < IMPOSTOR_SWATCHES; groups++) {
        uint32_t worst = 0;
        for (uint32_t i = 1; i < groups; i++)
            worst = splits[i].spread > splits[worst].spread ? i : worst;
        Split split = splits[worst];
        if (split.spread == 0)
            break;
        for (uint32_t i = 0; i < count; i++)
            if (shades[i].swatch == worst && features[i].of[split.feature] > split.middle)
                shades[i].swatch = groups;
        materials[groups] = materials[worst];
        splits[worst] = widest_split(shades, features, count, worst);
        splits[groups] = widest_split(shades, features, count, groups);
    }
    return groups;
}

static double brightness(const Blend *blend) {
    return blend->weight > 0 ? vec_dot(blend->light, (Vec3){0.2, 0.7, 0.1}) / blend->weight : 0;
}

// In this order, evenly spread draws give evenly spread colours even if they fall on several
// points.
static void rank_by_brightness(const Blend *blends, uint32_t count, uint32_t *ranks) {
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = 0;
        for (uint32_t other = 0; other < count; other++) {
            double lead = brightness(&blends[i]) - brightness(&blends[other]);
            ranks[i] += lead > 0 || (lead == 0 && other < i);
        }
    }
}

// A light that has joined a stronger one is the darker for it.
static double gain_of(const Table *table, uint32_t own, uint32_t joined) {
    double glow = material_glow(table_material(table, joined));
    return glow > 0 ? material_glow(table_material(table, own)) / glow : 1;
}

void palette_choose(Shade *shades, uint32_t count, Hsva color, const Table *table,
                    Impostor *impostor) {
    const Hsva *pool = table->pool;
    Features *features = g_new(Features, count);
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        features[i] = features_of(&shades[i].tint, color, pool);
        total += shades[i].weight;
    }
    uint32_t materials[IMPOSTOR_SWATCHES];
    uint32_t groups = material_groups_make(shades, count, table, materials);
    impostor->swatch_count = split_groups(shades, features, count, groups, materials);
    g_free(features);
    Blend blends[IMPOSTOR_SWATCHES] = {0};
    FOR_EACH_OF (const Shade, shade, shades, 0, count)
        blend_in(&blends[shade->swatch], &shade->tint, shade->weight,
                 gain_of(table, shade->material, materials[shade->swatch]), color, pool);
    uint32_t ranks[IMPOSTOR_SWATCHES];
    rank_by_brightness(blends, impostor->swatch_count, ranks);
    for (uint32_t i = 0; i < count; i++)
        shades[i].swatch = ranks[shades[i].swatch];
    for (uint32_t i = 0; i < impostor->swatch_count; i++) {
        Tint tint = blends[i].heaviest ? blended(&blends[i], color, pool) : TINT_UNCHANGED;
        impostor->swatches[ranks[i]] =
            (Swatch){tint, fmaxf(tint_apply(&tint, color, pool, 0).alpha, 1e-5F),
                     total > 0 ? (float)(blends[i].weight / total) : 1, materials[i]};
    }
}

static void add_set_color(MeanColor *mean, Hsva color, double share) {
    mean->set = vec_add(mean->set, vec_scale(linear_light(color), share));
    mean->set_alpha += (float)(share * color.alpha);
}

MeanColor palette_mean(const Impostor *impostor, const double weights[IMPOSTOR_SWATCHES],
                       Hsva color, const Hsva *pool) {
    enum { POOL_STRIDE = 4 };
    double total = 0;
    for (uint32_t i = 0; i < impostor->swatch_count; i++)
        total += weights[i];
    MeanColor mean = {.tint = TINT_UNCHANGED};
    Blend inherited = {0};
    for (uint32_t i = 0; i < impostor->swatch_count; i++) {
        Tint tint = impostor->swatches[i].tint;
        double share = total > 0 ? weights[i] / total : impostor->swatches[i].share;
        if (tint.random) {
            tint.random = false;
            for (uint32_t entry = 0; entry < LINEAGE_POOL_SIZE; entry += POOL_STRIDE)
                add_set_color(&mean, tint_apply(&tint, pool[tint.pool + entry], NULL, 0),
                              share * POOL_STRIDE / LINEAGE_POOL_SIZE);
        } else if (tint_is_constant(&tint)) {
            add_set_color(&mean, tint_apply(&tint, color, NULL, 0), share);
        } else {
            blend_in(&inherited, &impostor->swatches[i].tint, share, 1, color, pool);
        }
    }
    if (inherited.heaviest)
        mean.tint = blended(&inherited, color, pool);
    mean.inherited = (float)inherited.weight;
    return mean;
}
