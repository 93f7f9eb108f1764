#include "core/scene/expand/random.h"

void random_seed(RandomStreams *streams, uint32_t seed) {
    streams->seed = seed;
    twister_seed(&streams->choices, seed);
    twister_seed(&streams->colors, seed);
    if (streams->old)
        initstate_r(seed, (char *)streams->library_words, sizeof streams->library_words,
                    &streams->library);
}

void random_use_old(RandomStreams *streams, bool old) {
    streams->old = old;
    random_seed(streams, streams->seed);
}

uint32_t random_integer(RandomStreams *streams) {
    if (!streams->old)
        return twister_draw(&streams->choices);
    int32_t value = 0;
    random_r(&streams->library, &value);
    return (uint32_t)value;
}

uint32_t random_definition(RandomStreams *streams, const Grammar *grammar, const Rule *rule) {
    uint32_t low = rule->first_definition;
    uint32_t high = low + rule->definition_count - 1;
    if (low == high)
        return low;
    double fraction = random_integer(streams) / (double)(streams->old ? INT32_MAX : UINT32_MAX);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (fraction * rule->total_weight <= grammar->definitions[middle].weight_sum)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static uint32_t up_to(RandomStreams *streams, uint32_t max) {
    return streams->old ? random_integer(streams) % (max + 1)
                        : twister_up_to(&streams->colors, max);
}

// A hue, or else red, green and blue.
static void draw(RandomStreams *streams, const Pool *pool, uint32_t drawn[3]) {
    if (pool->kind == POOL_HUE) {
        drawn[0] = up_to(streams, 359);
    } else if (pool->kind == POOL_GREY) {
        drawn[0] = drawn[1] = drawn[2] = up_to(streams, 255);
    } else if (pool->kind == POOL_RGB) {
        for (int i = 0; i < 3; i++)
            drawn[i] = up_to(streams, 255);
    } else {
        size_t pixel = up_to(streams, pool->width - 1);
        if (pool->kind == POOL_IMAGE)
            pixel += (size_t)up_to(streams, pool->height - 1) * pool->width;
        for (size_t i = 0; i < 3; i++)
            drawn[i] = pool->pixels[3 * pixel + i];
    }
}

Color random_color(RandomStreams *streams, const Pool *pool, uint64_t times) {
    uint32_t drawn[3] = {0};
    for (uint64_t i = 0; i < times; i++)
        draw(streams, pool, drawn);
    if (pool->kind == POOL_HUE)
        return (Color){(float)drawn[0], 1, 1, 1};
    return color_from_rgb(
        (Rgb){(float)drawn[0] / 255, (float)drawn[1] / 255, (float)drawn[2] / 255});
}

void random_fill_pool(const Grammar *grammar, Color pool[LINEAGE_POOL_SIZE]) {
    RandomStreams streams = {0};
    random_seed(&streams, grammar->lineage_seed);
    for (int i = 0; i < LINEAGE_POOL_SIZE; i++)
        pool[i] = random_color(&streams, &grammar->settings.pool, 1);
}
