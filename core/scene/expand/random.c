#include "core/scene/expand/random.h"

#include "core/scene/expand/expand.h"
#include "core/scene/table/lineage.h"

void chance_seed(Chance *chance, uint32_t seed) {
    chance->seed = seed;
    twister_seed(&chance->choices, seed);
    twister_seed(&chance->colors, seed);
    if (chance->old)
        initstate_r(seed, (char *)chance->library_words, sizeof chance->library_words,
                    &chance->library);
}

void chance_use_old(Chance *chance, bool old) {
    chance->old = old;
    chance_seed(chance, chance->seed);
}

uint32_t chance_integer(Chance *chance) {
    if (!chance->old)
        return twister_draw(&chance->choices);
    int32_t value = 0;
    random_r(&chance->library, &value);
    return (uint32_t)value;
}

uint32_t chance_definition(Chance *chance, const Grammar *grammar, const Rule *rule) {
    uint32_t low = rule->first_definition;
    uint32_t high = low + rule->definition_count - 1;
    if (low == high)
        return low;
    double fraction = chance_integer(chance) / (double)(chance->old ? INT32_MAX : UINT32_MAX);
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (fraction * rule->total_weight <= grammar->definitions[middle].weight_sum)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static uint32_t up_to(Chance *chance, uint32_t max) {
    return chance->old ? chance_integer(chance) % (max + 1) : twister_up_to(&chance->colors, max);
}

// A hue, or else red, green and blue.
static void draw(Chance *chance, const Pool *pool, uint32_t drawn[3]) {
    if (pool->kind == POOL_HUE) {
        drawn[0] = up_to(chance, 359);
    } else if (pool->kind == POOL_GREY) {
        drawn[0] = drawn[1] = drawn[2] = up_to(chance, 255);
    } else if (pool->kind == POOL_RGB) {
        for (int i = 0; i < 3; i++)
            drawn[i] = up_to(chance, 255);
    } else {
        size_t pixel = up_to(chance, pool->width - 1);
        if (pool->kind == POOL_IMAGE)
            pixel += (size_t)up_to(chance, pool->height - 1) * pool->width;
        for (size_t i = 0; i < 3; i++)
            drawn[i] = pool->pixels[3 * pixel + i];
    }
}

Paint chance_paint(Chance *chance, const Pool *pool, uint64_t times) {
    uint32_t drawn[3] = {0};
    for (uint64_t i = 0; i < times; i++)
        draw(chance, pool, drawn);
    if (pool->kind == POOL_HUE)
        return (Paint){(float)drawn[0], 1, 1, 1};
    return paint_from_rgb(
        (Rgb){(float)drawn[0] / 255, (float)drawn[1] / 255, (float)drawn[2] / 255});
}

void derive_pool(const Pool *pool, uint32_t seed, Hsva *colors, uint32_t count) {
    Chance chance = {0};
    chance_seed(&chance, seed);
    for (uint32_t i = 0; i < count; i++)
        colors[i] = paint_to_hsva(chance_paint(&chance, pool, 1));
}

ExprInput seed_input(uint32_t seed, double time) {
    ExprInput input = {.time = time};
    for (uint32_t k = 0; k < EXPR_RANDS; k++)
        input.rand[k] = (lineage_mix(seed + (k + 1) * 0x632be5abU) >> 8) * 0x1p-24;
    return input;
}

Hsva paint_to_hsva(Paint paint) {
    float alpha = fminf(fmaxf(paint.alpha, 0), 1);
    if (!(paint.hue >= 0 && paint.saturation >= 0 && paint.saturation <= 1 && paint.value >= 0 &&
          paint.value <= 1))
        paint = paint_from_rgb(paint_to_rgb(paint));
    // A grey's hue of -1 is 359 after the next brace, and a blend shows it.
    float turns = (paint.hue < 0 ? paint.hue + 360 : paint.hue) / 360;
    return (Hsva){turns < 1 ? turns : 0, paint.saturation, paint.value, alpha};
}
