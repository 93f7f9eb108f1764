// The order in which calls run, and the limits that end a derivation.
#include "core/scene/expand/expand.h"

#include <inttypes.h>
#include <stb_ds.h>

#include "core/scene/expand/run.h"

static void queue_finish(Queue *queue) {
    arrfree(queue->bodies);
    arrfree(queue->previous);
    arrfree(queue->counters);
    arrfree(queue->drawn);
}

static void queue_keep(Queue *queue, size_t bodies, size_t counters, size_t drawn) {
    arrsetlen(queue->bodies, bodies);
    if (queue->previous)
        arrsetlen(queue->previous, bodies);
    arrsetlen(queue->counters, counters);
    arrsetlen(queue->drawn, drawn);
}

static bool ends_at(Run *run, uint64_t reached, CountSetting limit, DeriveEnd end) {
    if (reached < limit.value || limit.value == UNLIMITED)
        return false;
    run->result.end = end;
    run->result.by_default_limit = !limit.given && end != DERIVE_OVER_BUDGET;
    return true;
}

static bool is_over_budget(Run *run) {
    return ends_at(run, run->next.calls, (CountSetting){false, run->desc.budget + 1},
                   DERIVE_OVER_BUDGET);
}

static bool may_go_on(Run *run) {
    const Settings *settings = &run->result.settings;
    return !run->stopped && run->next.calls > 0 &&
           !ends_at(run, run->generation, settings->max_generations, DERIVE_MAX_GENERATIONS) &&
           !ends_at(run, run->counted, settings->max_objects, DERIVE_MAX_OBJECTS) &&
           !ends_at(run, run->next.calls, settings->max_objects, DERIVE_MAX_PENDING) &&
           !is_over_budget(run);
}

static bool run_generation(Run *run, Queue *queue) {
    Callee callee = {0};
    for (size_t i = 0; i < arrlenu(queue->bodies) && !run->stopped;) {
        bool made = false;
        if (!run_make_call(run, queue, i, &callee, &made) || (made && !run_call(run, &callee)))
            return false;
        i += !made;
    }
    return true;
}

static bool run_breadth_first(Run *run) {
    Queue queue = {0};
    bool ok = true;
    while (ok && may_go_on(run)) {
        Queue spent = queue;
        queue = run->next;
        run->next = spent;
        run->next.calls = 0;
        queue_keep(&run->next, 0, 0, 0);
        run->sync_seed = chance_integer(&run->chance);
        run->generation++;
        ok = run_generation(run, &queue);
        run->result.generations += !run->stopped;
    }
    queue_finish(&queue);
    return ok;
}

// The queue serves as a stack.
static bool run_depth_first(Run *run) {
    Queue *stack = &run->next;
    Callee callee = {0};
    while (!run->stopped && stack->calls > 0 &&
           !ends_at(run, run->counted, run->result.settings.max_objects, DERIVE_MAX_OBJECTS) &&
           !is_over_budget(run)) {
        size_t depth = arrlenu(stack->bodies);
        run->generation = depth + 1;
        if (run->generation > run->result.generations)
            run->result.generations = run->generation;
        bool made = false;
        if (!run_make_call(run, stack, depth - 1, &callee, &made))
            return false;
        stack->calls -= made;
        if (!made)
            queue_keep(stack, depth - 1, arrlenu(stack->counters), arrlenu(stack->drawn));
        else if (!run_call(run, &callee))
            return false;
        if (depth > run->desc.budget) {
            run->result.end = DERIVE_OVER_BUDGET;
            break;
        }
    }
    return true;
}

static bool run_start(Run *run) {
    const Grammar *grammar = run->grammar;
    Settings *settings = &run->result.settings;
    *settings = grammar_start_settings(grammar);
    if (run->desc.lift_default_limits)
        settings->max_generations.value = settings->max_objects.value = UNLIMITED;
    // `set seed` runs after the first generation's draw, and the toolbar's seed before it.
    chance_seed(&run->chance, grammar->seed);
    if (grammar->seed_kind == SEED_TOOLBAR && !run->depth_first)
        run->sync_seed = chance_integer(&run->chance);
    run->generation = run->result.generations = 1;
    Callee start = {.rule = GRAMMAR_START,
                    .seed = grammar->lineage_seed,
                    .pose = {AFFINE_IDENTITY, PAINT_START},
                    .on_path = run->search != NULL};
    return run_call(run, &start) &&
           (run->depth_first ? run_depth_first(run) : run_breadth_first(run));
}

static bool derive(const Grammar *grammar, const DeriveDesc *desc, Search *search,
                   DeriveResult *result, Error *err) {
    Run run = {.grammar = grammar,
               .desc = *desc,
               .err = err,
               .search = search,
               .last_counters = calloc(grammar->definition_count, sizeof(uint32_t)),
               .loops = calloc(grammar->loop_count + 1, sizeof(LoopMemory)),
               .depth_first = grammar->settings.depth_first.value};
    uint64_t budget = desc->budget ? desc->budget : DERIVE_DEFAULT_BUDGET;
    run.desc.budget = budget < INT32_MAX ? budget : INT32_MAX;
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        run.has_mesh |= grammar->rules[i].primitive == PRIMITIVE_MESH;
    bool ok = run.last_counters && run.loops ? run_start(&run) : error_out_of_memory(err);
    *result = run.result;
    queue_finish(&run.next);
    arrfree(run.counters);
    free(run.last_counters);
    free(run.loops);
    return ok;
}

bool derive_run(const Grammar *grammar, const DeriveDesc *desc, DeriveResult *result, Error *err) {
    return derive(grammar, desc, NULL, result, err);
}

bool derive_find(const Grammar *grammar, const DeriveDesc *desc, const uint32_t *indices,
                 uint32_t length, DeriveLink *links, Error *err) {
    Search search = {.indices = indices, .length = length};
    search.links = links;
    DeriveResult result;
    if (length == 0)
        return true;
    if (!derive(grammar, desc, &search, &result, err))
        return false;
    return search.done ||
           derive_refuse_index(grammar, NULL, search.link_count, indices[search.link_count], err);
}

bool derive_refuse_index(const Grammar *grammar, const Definition *caller, uint32_t level,
                         uint32_t index, Error *err) {
    if (!caller || !caller->product)
        return error_input(err,
                           "index number %u of the address is %u, but the call before it makes "
                           "no calls, so the address must end there",
                           level + 1, index);
    return error_input(
        err, "index number %u of the address is %u, but %s%.80s%s allows only 0 to %" PRIu64,
        level + 1, index, level ? "rule '" : "the top level",
        level ? grammar_rule_name(grammar, caller->rule) : "", level ? "'" : "",
        caller->product - 1);
}
