#include "core/scene/call/call.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/scene/table/shape.h"

// Instances bring loops without end, which share these entries.
enum { SHARED_ENTRIES = 64 };

struct LoopCache {
    uint32_t loop;
    uint32_t matrix_times, color_times;
    Affine matrix;
    Color from, to;
};

LoopCache *loop_cache_create(const Grammar *grammar) {
    return g_new0(LoopCache, grammar_written_loops(grammar) + SHARED_ENTRIES);
}

static LoopCache *entry_of_loop(const CallContext *context, uint32_t loop) {
    uint32_t own = grammar_written_loops(context->grammar);
    LoopCache *entry = &context->cache[loop < own ? loop : own + loop % SHARED_ENTRIES];
    if (entry->loop != loop)
        *entry = (LoopCache){.loop = loop};
    return entry;
}

CallState call_start(const Grammar *grammar) {
    return (CallState){GRAMMAR_START, grammar->lineage_seed,
                       .here = {AFFINE_IDENTITY, COLOR_START, false}};
}

static const Affine *repeat_matrix(const Affine *once, uint32_t times, LoopCache *cache) {
    if (times > 1 && times == cache->matrix_times + 1)
        cache->matrix = affine_compose(&cache->matrix, once);
    else if (times != cache->matrix_times)
        cache->matrix = affine_power(once, times);
    cache->matrix_times = times;
    return &cache->matrix;
}

static Color repeat_color(const ColorChange *once, Color from, uint32_t times, LoopCache *cache,
                          uint64_t *work) {
    // Even a brace with no colour operator brings what `color` left into range.
    if (times == 1 || once->mode != COLOR_RELATIVE || !color_changes(once))
        return color_apply(once, from);
    bool follows = times == cache->color_times + 1 && color_same(from, cache->from);
    cache->to = follows ? color_apply(once, cache->to) : color_repeat(once, from, times, work);
    cache->from = from;
    cache->color_times = times;
    return cache->to;
}

// Leaves out what moves, but keeps an alpha that does not, as it may hide the call.
static ColorChange still_color(const CallContext *context, const Loop *loop,
                               const ColorChange *whole) {
    ColorChange still = loop_set_color(context->grammar, loop);
    if (!(loop_alpha_uses(context->grammar, loop) & context->moving))
        still.by.alpha = whole->by.alpha;
    return still;
}

// Multiplies `matrix` on the right by that of the call's first `loops`, and changes `color` unless
// it is NULL.
static bool apply_loops(CallContext *context, CallSite site, uint32_t loops, Color random,
                        Affine *matrix, Color *color, Error *err) {
    const Grammar *grammar = context->grammar;
    const Statement *call = &grammar->statements[site.statement];
    uint32_t times[GRAMMAR_MAX_LOOPS];
    statement_repetitions(grammar, call, site.n, times);
    for (uint32_t i = 0; i < loops && i < call->loop_count; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        Loop evaluated;
        LoopCache unshared;
        unshared.matrix_times = unshared.color_times = 0;
        LoopCache *cache = context->cache && times[i] > 1
                               ? entry_of_loop(context, call->first_loop + i)
                               : &unshared;
        if (loop->matrix_uses || (color && loop->color_uses)) {
            ExprInput input = site_input(site, context->time);
            if (!loop_evaluate(grammar, loop, &input, &evaluated.matrix, &evaluated.color, err))
                return false;
            if (loop->color_uses & context->moving)
                evaluated.color = still_color(context, loop, &evaluated.color);
            context->work += loop->operator_count;
            loop = &evaluated;
            cache = &unshared;
        }
        *matrix = affine_compose(
            matrix, times[i] > 1 ? repeat_matrix(&loop->matrix, times[i], cache) : &loop->matrix);
        if (color)
            *color = repeat_color(&loop->color, loop->color.mode == COLOR_RANDOM ? random : *color,
                                  times[i], cache, &context->work);
    }
    context->work += call->loop_count / 4;
    return true;
}

bool site_matrix(const Grammar *grammar, CallSite site, uint32_t loops, double time, Affine *matrix,
                 Error *err) {
    *matrix = AFFINE_IDENTITY;
    CallContext context = {.grammar = grammar, .time = time};
    return apply_loops(&context, site, loops, COLOR_START, matrix, NULL, err);
}

static CallFate fate_of(const Settings *settings, const Affine *matrix) {
    if (!affine_is_finite(matrix))
        return CALL_OVERFLOWS;
    if (!settings_limit_size(settings))
        return CALL_RUNS;
    int side =
        size_compare(matrix_size(matrix), settings->min_size.value, settings->max_size.value);
    return side > 0 ? CALL_TOO_LARGE : side < 0 ? CALL_TOO_SMALL : CALL_RUNS;
}

CallFate call_apply(CallContext *context, CallSite site, Color random, CallState *state,
                    Error *err) {
    const Statement *call = &context->grammar->statements[site.statement];
    state->rule = call->rule;
    state->seed = site.seed;
    if (call->loop_count > 0) {
        state->previous = state->here;
        state->has_previous = true;
        FOR_EACH_OF (const Loop, loop, context->grammar->loops, call->first_loop, call->loop_count)
            state->here.painted |= loop->color.mode != COLOR_RELATIVE;
        Affine local = AFFINE_IDENTITY;
        if (!apply_loops(context, site, ALL_LOOPS, random,
                         context->for_table ? &local : &state->here.matrix, &state->here.color,
                         err))
            return CALL_FAILS;
        if (context->for_table) {
            (void)shape_thicken(&local);
            state->here.matrix = affine_compose(&state->here.matrix, &local);
        }
    }
    return fate_of(context->settings, &state->here.matrix);
}

bool call_count_depth(const Grammar *grammar, uint32_t definition, uint32_t limit,
                      DepthCounter **counters) {
    if (limit == 0)
        return true;
    bool stays_retired = grammar->definitions[definition].stays_retired;
    definition = definition_as_written(grammar, definition);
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
    if (!stays_retired)
        arrdel(*counters, at);
    return false;
}
