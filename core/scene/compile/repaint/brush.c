#include "core/scene/compile/repaint/brush.h"

#include "core/scene/call/site_tint.h"
#include "core/scene/table/lineage.h"

enum { EXAMPLES = 32, TRIED_HUES = 72, TRIED_OTHERWISE = 20 };

// In turns: how far a hue may have drifted on the GPU, which keeps 16 bits of it.
static const float HUE_DRIFT = 0.05F / 360;
static const float SAME = 1e-3F, UNSEEN = 0.02F; // of a channel
static const double TIMES[] = {0.37, 0.83, 1.37, 4.1, 13.7};

// How far out of range a colour is. A grey's hue of -1 is not, as a tint knows it.
static float excess_of(Color color) {
    Color within = color_in_range(color);
    return (float)(color.hue < 0 && !(color.hue == -1 && color.saturation == 0)) +
           fabsf(color.saturation - within.saturation) + fabsf(color.value - within.value) +
           fabsf(color.alpha - within.alpha);
}

Brush brush_of(const Grammar *grammar, const Statement *call) {
    Brush brush = {0};
    uint32_t changes = 0;
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count) {
        const ColorChange *change = &loop->color;
        bool sets = change->mode != COLOR_RELATIVE;
        if (sets) {
            brush = (Brush){.sets = true, .random = change->mode == COLOR_RANDOM};
            brush.exceeds =
                !brush.random && ((loop->color_uses && !(loop->color_uses & USES_TIME)) ||
                                  excess_of(color_apply(change, COLOR_START)) > 0);
            changes = 0;
        }
        if (!loop->color_uses && !color_changes(change))
            continue;
        bool repeats = !sets && loop->count > 1;
        changes += 1 + repeats;
        brush.blends |= change->blend_strength != 0;
        brush.by_call |= repeats;
        brush.uses |= loop->color_uses;
        FOR_EACH_OF (const Operator, op, grammar->operators, loop->first_operator,
                     loop->operator_count)
            brush.hue_varies |= op->uses && (op->kind == OP_HUE || op->kind == OP_BLEND);
    }
    brush.compound = changes > 1;
    return brush;
}

// As on the exact route. `from` serves as the pool's colour too.
static bool true_color(CallContext *context, CallSite site, Color from, Color *color) {
    CallState state = {.here = {AFFINE_IDENTITY, from, false}};
    bool ok = call_apply(context, site, from, &state, &(Error){0}) != CALL_FAILS;
    *color = state.here.color;
    return ok;
}

// A primitive shows a colour as it is, but a rule's next brace brings it into range.
static Hsva as_table_has_it(Color color, bool drawn) {
    return color_to_hsva(drawn ? color : color_in_range(color));
}

static Hsva applied(Tint tint, Hsva color) {
    tint.random = false;
    return tint_apply(&tint, color, NULL, 0);
}

static float hue_gap(float a, float b) {
    return fabsf(a - b - roundf(a - b));
}

static bool is_same(Hsva a, Hsva b) {
    return hue_gap(a.hue, b.hue) < HUE_DRIFT && fabsf(a.saturation - b.saturation) < SAME &&
           fabsf(a.value - b.value) < SAME && fabsf(a.alpha - b.alpha) < SAME;
}

static bool looks_alike(Hsva a, Hsva b) {
    Rgb p = hsva_to_rgb(a);
    Rgb q = hsva_to_rgb(b);
    return fabsf(p.red - q.red) < UNSEEN && fabsf(p.green - q.green) < UNSEEN &&
           fabsf(p.blue - q.blue) < UNSEEN && fabsf(a.alpha - b.alpha) < UNSEEN;
}

bool brush_shows_in_range(Color color) {
    return looks_alike(as_table_has_it(color, true), as_table_has_it(color, false));
}

static Inherited hue_of(Color color) {
    return (Inherited){KNOWN_HUE, {color.hue, 1, 1, 1}};
}

Verdict brush_pass_on(Stroke stroke) {
    Verdict verdict = {.handed_on = stroke.from};
    if (stroke.drawn && stroke.from.known == KNOWN_EXAMPLE)
        verdict.fate = TINT_IN_DOUBT;
    if (stroke.drawn && stroke.from.known == KNOWN_EXCESS) {
        verdict.fate = TINT_REPLACED;
        verdict.tint = tint_constant(color_to_hsva(stroke.from.color));
    }
    return verdict;
}

static CallSite tried_site(CallSite site, uint32_t trial) {
    return site_trial(site, lineage_seed(site.seed, trial));
}

static Verdict judge_varying(CallContext *context, const Brush *brush, Stroke stroke, Color truth) {
    Knowledge known = stroke.from.known;
    bool inherits_risk = known >= KNOWN_EXCESS ||
                         (known == KNOWN_HUE && brush->blends && stroke.from.color.hue == 360);
    bool doubted =
        brush->compound || (brush->sets ? brush->exceeds && stroke.drawn : inherits_risk);
    bool hue_known = !brush->random && !brush->hue_varies &&
                     (brush->sets || known == KNOWN_HUE || known == KNOWN_EXCESS);
    Verdict verdict = {doubted ? TINT_IN_DOUBT : TINT_SERVES,
                       .handed_on = hue_known ? hue_of(truth) : INHERITED_NOTHING};
    float most = 0;
    for (uint32_t i = 0; brush->exceeds && !stroke.drawn && i < EXAMPLES; i++) {
        if (true_color(context, tried_site(stroke.site, i), COLOR_START, &truth) &&
            excess_of(truth) > most) {
            most = excess_of(truth);
            verdict.handed_on = (Inherited){KNOWN_EXAMPLE, truth};
        }
    }
    return verdict;
}

// A blend tells 0 from 360, so a hue near those may come out far off.
static bool keeps_hue(const Tint *tint, float from, float wanted) {
    for (int side = -1; side <= 1; side += 2)
        if (hue_gap(applied(*tint, (Hsva){.hue = from + (float)side * HUE_DRIFT}).hue, wanted) >
            4 * HUE_DRIFT)
            return false;
    return true;
}

Verdict brush_judge(CallContext *context, const Brush *brush, Stroke stroke) {
    Verdict verdict = {.handed_on = INHERITED_NOTHING};
    Knowledge known = brush->random ? KNOWN_NOTHING : stroke.from.known;
    Color truth;
    if (!true_color(context, stroke.site, stroke.from.color, &truth))
        return verdict; // the table reports it
    if (brush->uses)
        return judge_varying(context, brush, stroke, truth);
    bool exact = true;
    (void)site_tint(context->grammar, stroke.site, context->time, true, &verdict.tint, &exact,
                    &(Error){0});
    Hsva from = as_table_has_it(stroke.from.color, false);
    Hsva wanted = as_table_has_it(truth, stroke.drawn);
    if (known == KNOWN_EXCESS || (brush->sets && !brush->random)) {
        verdict.handed_on = excess_of(truth) > 0 ? (Inherited){KNOWN_EXCESS, truth} : hue_of(truth);
        if (!is_same(applied(verdict.tint, from), wanted) ||
            (brush->blends && !keeps_hue(&verdict.tint, from.hue, wanted.hue))) {
            verdict.fate = TINT_REPLACED;
            verdict.tint = tint_constant(wanted);
        }
    } else if (known == KNOWN_HUE) {
        verdict.handed_on = hue_of(truth);
        if (brush->blends && !keeps_hue(&verdict.tint, from.hue, wanted.hue)) {
            verdict.fate = TINT_REPLACED;
            verdict.tint.hue_shift = verdict.tint.hue_scale = 0;
            verdict.tint.hue_offset = wanted.hue;
        }
    } else if (!exact || known == KNOWN_EXAMPLE) {
        verdict.fate = TINT_IN_DOUBT;
    }
    return verdict;
}

bool brush_tint_holds(const Grammar *grammar, const Brush *brush, Stroke stroke,
                      TintSource *tint_at, const void *source) {
    Knowledge known = brush->random ? KNOWN_NOTHING : stroke.from.known;
    uint32_t trials = known == KNOWN_NOTHING ? TRIED_HUES : TRIED_OTHERWISE;
    for (uint32_t i = 0; i < trials; i++) {
        Color from = stroke.from.color;
        if (known == KNOWN_NOTHING)
            from.hue = ((float)i + 0.5F) * 360 / TRIED_HUES;
        if (known < KNOWN_EXCESS && i % 2)
            from = (Color){from.hue, 0.7F, 0.6F, 0.8F};
        CallSite site = (brush->uses & (USES_NODE | USES_TIME)) == USES_NODE
                            ? tried_site(stroke.site, i)
                            : stroke.site;
        CallContext context = {grammar, &grammar->settings,
                               .time = TIMES[i % (sizeof TIMES / sizeof *TIMES)]};
        Color truth;
        Tint tint;
        if (true_color(&context, site, from, &truth) &&
            tint_at(source, site, context.time, &tint) &&
            !looks_alike(applied(tint, as_table_has_it(from, false)),
                         as_table_has_it(truth, stroke.drawn)))
            return false;
    }
    return true;
}
