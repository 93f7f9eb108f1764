#include "core/scene/call/call.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/scene/table/shape.h"

struct LoopCache {
    uint32_t frame_times, paint_times;
    Affine frame;
    Paint from, to;
};

LoopCache *loop_cache_create(const Grammar *grammar) {
    return g_new0(LoopCache, grammar->loop_count + 1);
}

CallState call_start(const Grammar *grammar) {
    return (CallState){GRAMMAR_START, grammar->lineage_seed,
                       .here = {AFFINE_IDENTITY, PAINT_START}};
}

static const Affine *repeat_frame(const Affine *once, uint32_t times, LoopCache *cache) {
    if (times > 1 && times == cache->frame_times + 1)
        cache->frame = affine_compose(&cache->frame, once);
    else if (times != cache->frame_times)
        cache->frame = affine_power(once, times);
    cache->frame_times = times;
    return &cache->frame;
}

static Paint repeat_paint(const PaintChange *once, Paint from, uint32_t times, LoopCache *cache,
                          uint64_t *work) {
    // Even a brace with no colour operator brings what `color` left into range.
    if (times == 1 || once->mode != PAINT_RELATIVE || !paint_changes(once))
        return paint_apply(once, from);
    bool follows = times == cache->paint_times + 1 && paint_same(from, cache->from);
    cache->to = follows ? paint_apply(once, cache->to) : paint_repeat(once, from, times, work);
    cache->from = from;
    cache->paint_times = times;
    return cache->to;
}

// Multiplies `frame` on the right by that of the call's first `loops`, and changes `paint` unless
// it is NULL.
static bool apply_loops(CallContext *context, CallSite site, uint32_t loops, Paint random,
                        Affine *frame, Paint *paint, Error *err) {
    const Grammar *grammar = context->grammar;
    const Call *call = &grammar->calls[site.statement];
    uint32_t times[GRAMMAR_MAX_LOOPS];
    call_repetitions(grammar, call, site.n, times);
    for (uint32_t i = 0; i < loops; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        Loop evaluated;
        LoopCache unshared;
        unshared.frame_times = unshared.paint_times = 0;
        LoopCache *cache = context->cache ? &context->cache[call->first_loop + i] : &unshared;
        if (loop->frame_uses || (paint && loop->paint_uses)) {
            ExprInput input = seed_input(site.seed, context->time);
            if (!loop_evaluate(grammar, loop, &input, &evaluated.frame, &evaluated.paint, err))
                return false;
            if (context->for_table && loop->paint_uses & USES_TIME)
                evaluated.paint = loop_set_color(grammar, loop);
            context->work += loop->operator_count;
            loop = &evaluated;
            cache = &unshared;
        }
        *frame = affine_compose(frame, times[i] > 1 ? repeat_frame(&loop->frame, times[i], cache)
                                                    : &loop->frame);
        if (paint)
            *paint = repeat_paint(&loop->paint, loop->paint.mode == PAINT_RANDOM ? random : *paint,
                                  times[i], cache, &context->work);
    }
    context->work += call->loop_count / 4;
    return true;
}

bool site_partial_frame(const Grammar *grammar, CallSite site, uint32_t loops, double time,
                        Affine *frame, Error *err) {
    *frame = AFFINE_IDENTITY;
    CallContext context = {.grammar = grammar, .time = time};
    return apply_loops(&context, site, loops, PAINT_START, frame, NULL, err);
}

bool site_frame(const Grammar *grammar, CallSite site, double time, Affine *frame, Error *err) {
    return site_partial_frame(grammar, site, grammar->calls[site.statement].loop_count, time, frame,
                              err);
}

static CallFate fate_of(const Settings *settings, const Affine *frame) {
    if (!affine_is_finite(frame))
        return CALL_OVERFLOWS;
    if (!settings_limit_size(settings))
        return CALL_RUNS;
    int side = size_compare(frame_size(frame), settings->min_size.value, settings->max_size.value);
    return side > 0 ? CALL_TOO_LARGE : side < 0 ? CALL_TOO_SMALL : CALL_RUNS;
}

CallFate call_apply(CallContext *context, CallSite site, Paint random, CallState *state,
                    Error *err) {
    const Call *call = &context->grammar->calls[site.statement];
    state->rule = call->rule;
    state->seed = lineage_seed(state->seed, (uint32_t)(call->first_ordinal + site.n));
    if (call->loop_count > 0) {
        state->previous = state->here;
        state->has_previous = true;
        Affine local = AFFINE_IDENTITY;
        if (!apply_loops(context, site, call->loop_count, random,
                         context->for_table ? &local : &state->here.frame, &state->here.paint, err))
            return CALL_FAILS;
        if (context->for_table) {
            (void)shape_thicken(&local);
            state->here.frame = affine_compose(&state->here.frame, &local);
        }
    }
    return fate_of(context->settings, &state->here.frame);
}

bool call_count_depth(const Grammar *grammar, uint32_t definition, uint32_t limit,
                      DepthCounter **counters) {
    if (limit == 0)
        return true;
    size_t count = arrlenu(*counters);
    size_t at = 0;
    while (at < count && (*counters)[at].definition < definition)
        at++;
    if (at == count || (*counters)[at].definition != definition) {
        arrput(*counters, (DepthCounter){0});
        memmove(*counters + at + 1, *counters + at, (count - at) * sizeof **counters);
        (*counters)[at] = (DepthCounter){definition, 0};
    }
    if ((*counters)[at].runs < limit) {
        (*counters)[at].runs++;
        return true;
    }
    if (!grammar->definitions[definition].stays_retired)
        arrdel(*counters, at);
    return false;
}
