#include "core/path/tree/split.h"

#include <string.h>

// Items are sorted into bins by four keys: the coordinates of their middle, and their size. The
// last sets a floor apart from the pebbles on it.
enum { KEYS = 4, BINS = 16 };

static const Bounds NO_BOUNDS = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct {
    Bounds bounds;
    uint32_t count;
} Bin;

typedef struct {
    Float4 low, scale; // from keys to bins
    int bins;
    int key, bin; // the first part has the bins below this
    Bin sides[2];
} Cut;

static Bounds join(Bounds a, Bounds b) {
    return (Bounds){float4_min(a.low, b.low), float4_max(a.high, b.high)};
}

static Bin join_bins(Bin a, Bin b) {
    return (Bin){join(a.bounds, b.bounds), a.count + b.count};
}

ItemRange item_range_of(BoxedItem *items, uint32_t count) {
    ItemRange range = {items, count, NO_BOUNDS};
    for (uint32_t i = 0; i < count; i++)
        range.bounds = join(range.bounds, items[i].bounds);
    return range;
}

static Float4 keys_of(const BoxedItem *item) {
    Float4 keys = item->bounds.low + item->bounds.high;
    keys[3] = float4_most(item->bounds.high - item->bounds.low);
    return keys;
}

static Mask4 bins_of(const Cut *cut, const BoxedItem *item) {
    return __builtin_convertvector((keys_of(item) - cut->low) * cut->scale, Mask4);
}

// Items are tested `unit` at a time, so fewer cost no less.
static float bin_cost(Bin bin, uint32_t unit) {
    uint32_t tests = (bin.count + unit - 1) / unit;
    return bounds_area(bin.bounds) * (float)tests;
}

static Cut start_cut(ItemRange range) {
    Bounds keys = {keys_of(range.items), keys_of(range.items)};
    for (uint32_t i = 1; i < range.count; i++)
        keys = join(keys, (Bounds){keys_of(&range.items[i]), keys_of(&range.items[i])});
    Float4 spread = keys.high - keys.low;
    int bins = range.count <= NODE_FAN ? 4 : BINS;
    Float4 scale = float4_select(spread > 1e-30F, (float)bins * 0.999F / spread, (Float4){0});
    return (Cut){keys.low, scale, bins, .key = -1};
}

// Its key is negative if the items are all alike.
static Cut find_cut(ItemRange range) {
    Cut cut = start_cut(range);
    Bin bins[KEYS][BINS];
    for (int key = 0; key < KEYS; key++)
        for (int bin = 0; bin < cut.bins; bin++)
            bins[key][bin] = (Bin){NO_BOUNDS, 0};
    for (uint32_t i = 0; i < range.count; i++) {
        Mask4 places = bins_of(&cut, &range.items[i]);
        for (int key = 0; key < KEYS; key++) {
            Bin *bin = &bins[key][places[key]];
            *bin = join_bins(*bin, (Bin){range.items[i].bounds, 1});
        }
    }
    uint32_t unit = range.count <= NODE_FAN ? 1 : NODE_FAN;
    float least = INFINITY;
    for (int key = 0; key < KEYS; key++) {
        Bin above[BINS + 1], below = bins[key][0];
        above[cut.bins] = (Bin){NO_BOUNDS, 0};
        for (int bin = cut.bins - 1; bin > 0; bin--)
            above[bin] = join_bins(above[bin + 1], bins[key][bin]);
        for (int bin = 1; bin < cut.bins && above[bin].count > 0; bin++) {
            float cost = bin_cost(below, unit) + bin_cost(above[bin], unit);
            if (cost < least) {
                least = cost;
                cut = (Cut){cut.low, cut.scale, cut.bins, key, bin, {below, above[bin]}};
            }
            below = join_bins(below, bins[key][bin]);
        }
    }
    return cut;
}

// Returns the key along which the halves follow each other.
static int halve(ItemRange range, bool evenly, ItemRange *first, ItemRange *second) {
    Cut cut = evenly ? (Cut){.key = -1} : find_cut(range);
    if (cut.key < 0) {
        *first = item_range_of(range.items, range.count / 2);
        *second = item_range_of(range.items + first->count, range.count - first->count);
        return 0;
    }
    for (uint32_t i = 0, front = 0; i < range.count; i++) {
        BoxedItem item = range.items[i];
        range.items[i] = range.items[front];
        range.items[front] = item;
        front += bins_of(&cut, &item)[cut.key] < cut.bin;
    }
    *first = (ItemRange){range.items, cut.sides[0].count, cut.sides[0].bounds};
    *second = (ItemRange){range.items + first->count, cut.sides[1].count, cut.sides[1].bounds};
    return cut.key;
}

// The largest part with more than `most` items, or -1.
static int next_to_halve(const Split *split, uint32_t most) {
    int largest = -1;
    for (int i = 0; i < split->count; i++)
        if (split->parts[i].count > most &&
            (largest < 0 ||
             bounds_area(split->parts[i].bounds) > bounds_area(split->parts[largest].bounds)))
            largest = i;
    return largest;
}

// By size, the larger items count as nearer: they hide more.
static void order_halves(Split *split, int first, int key) {
    for (int octant = 0; octant < 8; octant++) {
        uint8_t *order = split->far_to_near[octant];
        int place = 0;
        while (order[place] != first)
            place++;
        place += key == 3 || octant >> key & 1;
        memmove(&order[place + 1], &order[place], (size_t)(split->count - place));
        order[place] = (uint8_t)split->count;
    }
}

Split split_range(ItemRange range, bool evenly) {
    Split split = {.parts = {range}, .count = 1};
    uint32_t most = range.count <= NODE_FAN ? 1 : NODE_FAN;
    for (int part; split.count < NODE_FAN && (part = next_to_halve(&split, most)) >= 0;
         split.count++)
        order_halves(
            &split, part,
            halve(split.parts[part], evenly, &split.parts[part], &split.parts[split.count]));
    return split;
}
