#include "core/impostor/lobes.h"

#include <assert.h>

void bins_add(Bins *bins, uint32_t swatch, Vec3 normal, double weight) {
    Vec3 size = vec_magnitudes(normal);
    Bin *bin = &bins->of[swatch][size.x >= greater(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2];
    *bin = (Bin){bin->weight + weight, vec_add(bin->normal, vec_scale(normal, weight))};
}

static void pour(Bin *from, Bin *to, double weight) {
    Vec3 normal = vec_scale(from->normal, weight / from->weight);
    *to = (Bin){to->weight + weight, vec_add(to->normal, normal)};
    *from = (Bin){from->weight - weight, vec_sub(from->normal, normal)};
}

typedef struct {
    Bin *first, *second; // the bins of two swatches
    int axis, other_axis;
    double weight;
} Trade;

// Two swatches trade equal amounts of surface that faces along two axes, until one bin is empty.
// That blurs no normal, so flat faces gain no highlight. Swatches are in order of brightness.
static bool trade_colors(Bins *bins) {
    Trade best = {0};
    double least = INFINITY;
    for (int low = 0; low < IMPOSTOR_SWATCHES; low++) {
        for (int high = low + 1; high < IMPOSTOR_SWATCHES; high++) {
            Bin *first = bins->of[low], *second = bins->of[high];
            for (int pair = 0; pair < 6; pair++) {
                int axis = pair / 2, other = (axis + 1 + pair % 2) % 3;
                double weight = lesser(first[axis].weight, second[other].weight);
                if (weight > 0 && first[other].weight > 0 && second[axis].weight > 0 &&
                    weight * (high - low) < least) {
                    least = weight * (high - low);
                    best = (Trade){first, second, axis, other, weight};
                }
            }
        }
    }
    if (!best.first)
        return false;
    pour(&best.first[best.axis], &best.second[best.axis], best.weight);
    pour(&best.second[best.other_axis], &best.first[best.other_axis], best.weight);
    return true;
}

// Joins the lightest bin that can be spared to the heaviest of its swatch.
static void blur_normals(Bins *bins) {
    Bin *lightest = NULL, *partner = NULL;
    for (int swatch = 0; swatch < IMPOSTOR_SWATCHES; swatch++) {
        Bin *own = bins->of[swatch];
        Bin *heaviest = &own[own[1].weight > own[0].weight];
        heaviest = own[2].weight > heaviest->weight ? &own[2] : heaviest;
        for (Bin *bin = own; bin < own + 3; bin++) {
            if (bin->weight > 0 && bin != heaviest &&
                (!lightest || bin->weight < lightest->weight)) {
                lightest = bin;
                partner = heaviest;
            }
        }
    }
    static_assert(IMPOSTOR_SWATCHES <= IMPOSTOR_LOBES, "some swatch must have a bin to spare");
    assert(lightest);
    pour(lightest, partner, lightest->weight);
}

static int count_filled(const Bins *bins) {
    int count = 0;
    for (int i = 0; i < 3 * IMPOSTOR_SWATCHES; i++)
        count += bins->of[i / 3][i % 3].weight > 0;
    return count;
}

uint32_t bins_to_lobes(Bins *bins, Lobe lobes[IMPOSTOR_LOBES]) {
    while (count_filled(bins) > IMPOSTOR_LOBES)
        if (!trade_colors(bins))
            blur_normals(bins);
    double total = 0;
    for (int i = 0; i < 3 * IMPOSTOR_SWATCHES; i++)
        total += bins->of[i / 3][i % 3].weight;
    uint32_t count = 0;
    for (uint32_t i = 0; i < 3 * IMPOSTOR_SWATCHES; i++) {
        const Bin *bin = &bins->of[i / 3][i % 3];
        if (bin->weight == 0)
            continue;
        Vec3 normal = vec_scale(bin->normal, 1 / bin->weight);
        lobes[count++] = (Lobe){(float)(bin->weight / total),
                                {(float)normal.x, (float)normal.y, (float)normal.z},
                                i / 3};
    }
    return count;
}
