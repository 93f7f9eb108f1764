// Runs one call: draws a primitive, or picks a definition and starts its body.
#include <stb_ds.h>
#include <string.h>

#include "core/scene/expand/run.h"
#include "core/scene/table/lineage.h"

enum { WORK_PER_BUDGET = 16, COUNTERS_PER_BUDGET = 8, MAX_SKIPPED_DRAWS = 1 << 26 };

static void stop_over_budget(Run *run) {
    run->result.end = DERIVE_OVER_BUDGET;
    run->stopped = true;
}

static bool has_room(Run *run) {
    if (run->result.objects + run->joints >= run->desc.budget)
        stop_over_budget(run);
    return !run->stopped;
}

static bool draw(Run *run, const Callee *callee, const Rule *rule) {
    Primitive kind = rule->primitive;
    run->counted += kind != PRIMITIVE_TEMPLATE && kind != PRIMITIVE_JOINT;
    if (kind > PRIMITIVE_JOINT || (kind == PRIMITIVE_MESH && !callee->has_previous) ||
        !has_room(run))
        return true;
    ++*(kind == PRIMITIVE_JOINT ? &run->joints : &run->result.objects);
    if (!run->desc.object || run->search)
        return true;
    const Placement *previous = callee->has_previous ? &callee->previous : &callee->pose;
    DeriveObject object = {
        kind, rule, callee->pose.frame, callee->pose.paint, previous->frame, previous->paint};
    return run->desc.object(run->desc.context, &object, run->err);
}

// False if the definition has retired on this path.
static bool count_run(Run *run, uint32_t index) {
    const Definition *definition = &run->grammar->definitions[index];
    if (definition->max_depth == 0 || definition->max_depth == DEPTH_UNLIMITED)
        return true;
    size_t count = arrlenu(run->counters);
    size_t at = 0;
    while (at < count && run->counters[at].definition < index)
        at++;
    if (at == count || run->counters[at].definition != index) {
        DeriveCounter fresh = {index, definition->max_depth};
        arrput(run->counters, fresh);
        memmove(run->counters + at + 1, run->counters + at, (count - at) * sizeof fresh);
        run->counters[at] = fresh;
    }
    if (run->counters[at].left > 0) {
        run->counters[at].left--;
        return true;
    }
    if (!definition->stays_retired)
        arrdel(run->counters, at);
    return false;
}

// Runs of one definition mostly have the same counters, and share them.
static uint32_t store_counters(Run *run, uint32_t definition) {
    size_t count = arrlenu(run->counters);
    size_t bytes = count * sizeof *run->counters;
    uint32_t *last = &run->last_counters[definition];
    size_t end = arrlenu(run->next.counters);
    if (count == 0 ||
        (*last + count <= end && memcmp(run->next.counters + *last, run->counters, bytes) == 0))
        return *last;
    memcpy(arraddnptr(run->next.counters, count), run->counters, bytes);
    if (end / COUNTERS_PER_BUDGET > run->desc.budget)
        stop_over_budget(run);
    return *last = (uint32_t)end;
}

static void apply_set(Run *run, const Set *set, Callee *callee) {
    Settings *settings = &run->result.settings;
    if (set->kind == SET_SEED)
        chance_seed(&run->chance, set->seed);
    if (set->kind == SET_SEED_INITIAL) {
        run->initial_seed = run->initial_seed ? run->initial_seed : chance_integer(&run->chance);
        callee->stream_seed = run->initial_seed;
    }
    settings_apply(settings, set);
    if (set->kind == SET_VALUE && set->offset == offsetof(Settings, old_rng))
        chance_use_old(&run->chance, settings->old_rng.value);
}

// Structure Synth draws at every repetition of a loop, which takes quadratic time. Only a scene far
// larger than it can build has so many unseen draws that they are left out.
static void draw_colors(Run *run, const Call *call) {
    const Loop *loops = run->grammar->loops;
    for (uint64_t n = 0; n < call->product && call->loop_count > 0; n++) {
        uint32_t repetitions[GRAMMAR_MAX_LOOPS];
        call_repetitions(run->grammar, call, n, repetitions);
        uint64_t times = 0;
        for (uint32_t i = 0; i < call->loop_count; i++)
            times += loops[call->first_loop + i].paint.mode == PAINT_RANDOM ? repetitions[i] : 0;
        if (times == 0)
            return;
        run->skipped_draws += times - 1;
        Paint paint = chance_paint(&run->chance, &run->result.settings.pool,
                                   run->skipped_draws > MAX_SKIPPED_DRAWS ? 1 : times);
        arrput(run->next.drawn, paint);
    }
}

static bool follow_address(Run *run, const Callee *callee, uint32_t index) {
    const Definition *definition = &run->grammar->definitions[index];
    Search *search = run->search;
    uint32_t level = search->link_count;
    uint32_t ordinal = search->indices[level];
    if (definition->product == 0)
        return true;
    if (ordinal >= definition->product)
        return derive_refuse_index(run->grammar, definition, level, ordinal, run->err);
    uint32_t call = definition_find_call(run->grammar, definition, ordinal);
    search->links[level] = (DeriveLink){call, lineage_seed(callee->seed, ordinal),
                                        ordinal - run->grammar->calls[call].first_ordinal};
    search->done = run->stopped = ++search->link_count == search->length;
    return true;
}

// Sets act and colours are drawn now, in the body's order, though its calls run later.
static void run_statements(Run *run, Callee *callee, const Definition *definition) {
    const Grammar *grammar = run->grammar;
    uint32_t sets = 0;
    run->work += (definition->call_count + definition->set_count) / 16;
    for (uint32_t i = 0;; i++) {
        for (; sets < definition->set_count &&
               grammar->sets[definition->first_set + sets].before_call == i;
             sets++)
            apply_set(run, &grammar->sets[definition->first_set + sets], callee);
        if (i == definition->call_count)
            return;
        const Call *call = &grammar->calls[definition->first_call + i];
        if (__builtin_add_overflow(run->next.calls, call->product, &run->next.calls))
            run->next.calls = UINT64_MAX;
        if (run->next.calls <= run->desc.budget)
            draw_colors(run, call);
    }
}

static bool start_body(Run *run, Callee *callee, uint32_t index) {
    const Definition *definition = &run->grammar->definitions[index];
    if (callee->on_path && !follow_address(run, callee, index))
        return false;
    Body body = {.pose = callee->pose,
                 .definition = index,
                 .seed = callee->seed,
                 .stream_seed = callee->stream_seed,
                 .counter_count = (uint32_t)arrlenu(run->counters),
                 .next_drawn = (uint32_t)arrlenu(run->next.drawn),
                 .has_previous = callee->has_previous,
                 .on_path = callee->on_path};
    uint64_t waiting = run->next.calls;
    run_statements(run, callee, definition);
    // A generation that is past the budget will not run, so it is only counted.
    if (run->next.calls == waiting || run->next.calls > run->desc.budget)
        return true;
    body.first_counter = store_counters(run, index);
    arrput(run->next.bodies, body);
    if (run->has_mesh)
        arrput(run->next.previous, callee->previous);
    return true;
}

static bool fits_size(Run *run, const Affine *frame) {
    if (!affine_is_finite(frame)) {
        run->result.overflowed++;
        return false;
    }
    double low = run->result.settings.min_size.value;
    double high = run->result.settings.max_size.value;
    if (low == 0 && high == 0)
        return true;
    double size = vec_length(affine_vector(frame, (Vec3){1, 1, 1}));
    bool large = high != 0 && size > high;
    run->result.too_large += large;
    run->result.too_small += !large && size < low;
    return !large && size >= low;
}

bool run_call(Run *run, Callee *callee) {
    if (callee->stream_seed) {
        chance_seed(&run->chance, callee->stream_seed);
        callee->stream_seed = chance_integer(&run->chance);
    }
    if (run->result.settings.sync_random.value && !run->depth_first)
        chance_seed(&run->chance, run->sync_seed);
    bool fits = fits_size(run, &callee->pose.frame);
    while (++run->work / WORK_PER_BUDGET <= run->desc.budget) {
        if (!fits || callee->rule == GRAMMAR_NONE)
            return true;
        const Rule *rule = &run->grammar->rules[callee->rule];
        if (rule->primitive != PRIMITIVE_NONE)
            return draw(run, callee, rule);
        uint32_t definition = chance_definition(&run->chance, run->grammar, rule);
        if (count_run(run, definition))
            return start_body(run, callee, definition);
        callee->rule = run->grammar->definitions[definition].successor;
    }
    stop_over_budget(run);
    return true;
}
