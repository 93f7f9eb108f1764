#include "core/scene/call/site_tint.h"

static float turns(float degrees) {
    return degrees / 360 - floorf(degrees / 360);
}

static Tint blend_tint(const PaintChange *change) {
    float own = 1 / (1 + change->blend_strength);
    Paint other = change->blend;
    return (Tint){.hue_scale = own,
                  .hue_offset = (1 - own) * other.hue / 360,
                  .scale = {own, own, 1},
                  .offset = {(1 - own) * other.saturation, (1 - own) * other.value, 0},
                  .high = {1, 1, 1}};
}

// `color` may leave a colour out of range. It is `drawn` as it is, but another brace corrects it.
static Tint tint_of_change(const PaintChange *change, bool drawn, bool *exact) {
    if (change->mode == PAINT_ABSOLUTE) {
        Paint paint = paint_apply(change, PAINT_START);
        return tint_constant(paint_to_hsva(drawn ? paint : paint_apply(&PAINT_UNCHANGED, paint)));
    }
    Tint tint = TINT_UNCHANGED;
    tint.random = change->mode == PAINT_RANDOM;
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

static bool is_drawn(const Grammar *grammar, const Call *call, uint32_t loop) {
    return loop + 1 == call->loop_count && grammar->rules[call->rule].primitive != PRIMITIVE_NONE;
}

bool statement_passes_excess_color(const Grammar *grammar, const Call *call) {
    uint32_t last = statement_first_painting_loop(grammar, call);
    if (call->loop_count == 0 || is_drawn(grammar, call, last))
        return false;
    const PaintChange *change = &grammar->loops[call->first_loop + last].paint;
    Paint paint = paint_apply(change, PAINT_START);
    if (paint.hue == -1 && paint.saturation == 0)
        paint.hue = 0;
    return change->mode == PAINT_ABSOLUTE &&
           !paint_same(paint, paint_apply(&PAINT_UNCHANGED, paint));
}

bool site_tint(const Grammar *grammar, CallSite site, double time, bool still, Tint *tint,
               bool *exact, Error *err) {
    const Call *call = &grammar->calls[site.statement];
    uint32_t repetitions[GRAMMAR_MAX_LOOPS];
    call_repetitions(grammar, call, site.n, repetitions);
    *tint = TINT_UNCHANGED;
    for (uint32_t i = 0; i < call->loop_count; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        PaintChange change = loop->paint;
        if (still && loop->paint_uses & USES_TIME) {
            change = loop_set_color(grammar, loop);
        } else if (loop->paint_uses) {
            ExprInput input = seed_input(site.seed, time);
            Affine frame;
            if (!loop_evaluate(grammar, loop, &input, &frame, &change, err))
                return false;
        }
        if (!paint_changes(&change))
            continue;
        Tint once = tint_of_change(&change, is_drawn(grammar, call, i), exact);
        Tint repeated = tint_power(once, repetitions[i], exact);
        *tint = tint_compose(tint, &repeated, exact);
    }
    return true;
}
