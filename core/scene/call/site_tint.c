#include "core/scene/call/site_tint.h"

static float turns(float degrees) {
    return degrees / 360 - floorf(degrees / 360);
}

static Tint blend_tint(const ColorChange *change) {
    float own = 1 / (1 + change->blend_strength);
    Color other = change->blend;
    return (Tint){.hue_scale = own,
                  .hue_offset = (1 - own) * other.hue / 360,
                  .scale = {own, own, 1},
                  .offset = {(1 - own) * other.saturation, (1 - own) * other.value, 0},
                  .high = {1, 1, 1}};
}

// `color` may leave a colour out of range. It is `drawn` as it is, but another brace corrects it.
static Tint tint_of_change(const ColorChange *change, bool drawn, bool *exact) {
    if (change->mode == COLOR_ABSOLUTE) {
        Color color = color_apply(change, COLOR_START);
        return tint_constant(color_to_hsva(drawn ? color : color_in_range(color)));
    }
    Tint tint = TINT_UNCHANGED;
    tint.random = change->mode == COLOR_RANDOM;
    if (!tint.random) {
        tint.hue_shift = turns(change->by.hue);
        tint.scale[0] = change->by.saturation;
        tint.scale[1] = change->by.value;
        tint.scale[2] = change->by.alpha;
    }
    if (change->blend_strength == 0)
        return tint;
    Tint blend = blend_tint(change);
    if (tint.random) { // the pool holds a grey's hue as 359, but in this brace it is still -1
        tint.hue_shift = 1.5F / 360;
        blend.hue_offset -= blend.hue_scale * tint.hue_shift;
    }
    return tint_compose(&tint, &blend, exact);
}

static Tint tint_power(Tint tint, uint32_t times, bool *exact) {
    Tint result = TINT_UNCHANGED;
    for (; times; times /= 2) {
        if (times % 2)
            result = tint_compose(&result, &tint, exact);
        if (times > 1)
            tint = tint_compose(&tint, &tint, exact);
    }
    return result;
}

static bool is_drawn(const Grammar *grammar, const Statement *call, uint32_t loop) {
    return loop + 1 == call->loop_count && grammar->rules[call->rule].primitive != PRIMITIVE_NONE;
}

// Widens the clamps that never act. A motion scales what lies between them, and they would hold it
// back.
static void loosen(Tint *tint) {
    for (int i = 0; i < 3; i++) {
        float from = tint->offset[i];
        float to = from + tint->scale[i];
        if (fminf(from, to) >= tint->low[i] && fmaxf(from, to) <= tint->high[i]) {
            tint->low[i] = 0;
            tint->high[i] = 1;
        }
    }
}

bool site_tint(const Grammar *grammar, CallSite site, double time, bool still, Tint *tint,
               bool *exact, Error *err) {
    const Statement *call = &grammar->statements[site.statement];
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, call, site.n, repetitions);
    *tint = TINT_UNCHANGED;
    for (uint32_t i = 0; i < call->loop_count; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        ColorChange change = loop->color;
        bool moves = still && loop->color_uses & USES_TIME;
        if (moves) {
            change = loop_set_color(grammar, loop);
        } else if (loop->color_uses) {
            ExprInput input = site_input(site, time);
            Affine matrix;
            if (!loop_evaluate(grammar, loop, &input, &matrix, &change, err))
                return false;
        }
        if (color_changes(&change)) {
            Tint once = tint_of_change(&change, is_drawn(grammar, call, i), exact);
            Tint repeated = tint_power(once, repetitions[i], exact);
            *tint = tint_compose(tint, &repeated, exact);
        }
        if (moves)
            loosen(tint);
    }
    return true;
}
