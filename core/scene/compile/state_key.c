#include "core/scene/compile/state_key.h"

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

// While there are few states, each gets the very `rand` that the exact derivation would give it.
enum { MOST_SEEDED_STATES = 1024, MOST_SEEDED_CALLS = 1 << 18, COARSE_STEPS_AN_OCTAVE = 256 };

// What lies below a rule. A mesh counts only if no transformed call comes between.
enum { BELOW_SPHERE = 1, BELOW_MESH = 2, BELOW_RAND = 4 };

typedef struct {
    uint32_t definition, runs, next; // by ascending definition
} Counter;

typedef struct {
    int64_t lengths[3], angles[3];
} ShapeKey;

struct Unrolling {
    Components rules;
    unsigned *below;
    Counter *counters;
    uint64_t seeded_states, seeded_calls;
    struct {
        Situation key;
        uint32_t value;
    } * known_states;
    struct {
        Counter key;
        uint32_t value;
    } * known_counters;
    struct {
        ShapeKey key;
        uint32_t value;
    } * known_shapes;
};

static Components rule_components(const Grammar *grammar) {
    Graph graph = {0};
    for (const Rule *rule = grammar->rules; rule < grammar->rules + grammar->rule_count; rule++) {
        graph_add_node(&graph);
        for (uint32_t d = 0; d < rule->definition_count; d++) {
            const Definition *definition = &grammar->definitions[rule->first_definition + d];
            if (definition->successor != GRAMMAR_NONE)
                graph_add_edge(&graph, definition->successor);
            for (uint32_t i = 0; i < definition->call_count; i++)
                graph_add_edge(&graph, grammar->calls[definition->first_call + i].rule);
        }
    }
    return graph_components(&graph);
}

static unsigned find_below(const Grammar *grammar, const unsigned *below, const Rule *rule) {
    bool round = rule->primitive == PRIMITIVE_SPHERE || rule->primitive == PRIMITIVE_JOINT;
    unsigned found = round ? BELOW_SPHERE : rule->primitive == PRIMITIVE_MESH ? BELOW_MESH : 0;
    for (uint32_t d = 0; d < rule->definition_count; d++) {
        const Definition *definition = &grammar->definitions[rule->first_definition + d];
        if (definition->successor != GRAMMAR_NONE)
            found |= below[definition->successor];
        for (uint32_t i = 0; i < definition->call_count; i++) {
            const Call *call = &grammar->calls[definition->first_call + i];
            found |= below[call->rule] & (call->loop_count ? ~(unsigned)BELOW_MESH : ~0U);
            found |= call->uses & USES_RAND ? BELOW_RAND : 0;
        }
    }
    return found;
}

static void mark_below(Unrolling *unrolling, const Grammar *grammar, Component component) {
    const uint32_t *rules = &unrolling->rules.order[component.first];
    unsigned shared = 0; // what one rule of a cycle reaches, all do
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < component.count; i++) {
            unsigned found = find_below(grammar, unrolling->below, &grammar->rules[rules[i]]);
            shared |= found & ~(unsigned)BELOW_MESH;
            changed |= unrolling->below[rules[i]] != (found | shared);
            unrolling->below[rules[i]] = found | shared;
        }
    }
}

Unrolling *unrolling_create(const Grammar *grammar) {
    Unrolling *unrolling = NULL;
    arrput(unrolling, (Unrolling){.rules = rule_components(grammar)});
    arrput(unrolling->counters, (Counter){0});
    for (uint32_t i = 0; i < grammar->rule_count; i++)
        arrput(unrolling->below, 0);
    for (size_t i = 0; i < arrlenu(unrolling->rules.list); i++)
        mark_below(unrolling, grammar, unrolling->rules.list[i]);
    return unrolling;
}

void unrolling_destroy(Unrolling *unrolling) {
    if (!unrolling)
        return;
    components_finish(&unrolling->rules);
    arrfree(unrolling->below);
    arrfree(unrolling->counters);
    hmfree(unrolling->known_states);
    hmfree(unrolling->known_counters);
    hmfree(unrolling->known_shapes);
    arrfree(unrolling);
}

bool unrolling_same_cycle(const Unrolling *unrolling, uint32_t rule, uint32_t other) {
    uint32_t component = unrolling->rules.of[rule];
    return component == unrolling->rules.of[other] && unrolling->rules.list[component].cyclic;
}

uint32_t situation_runs(const Outline *outline, const Situation *situation, uint32_t definition) {
    const Counter *counters = outline->unrolling->counters;
    for (uint32_t at = situation->counters; at; at = counters[at].next)
        if (counters[at].definition == definition)
            return counters[at].runs;
    return 0;
}

// Equal lists have the same head, so situations can be compared as bytes.
static uint32_t share_counter(Unrolling *unrolling, Counter counter) {
    if (hmgeti(unrolling->known_counters, counter) < 0) {
        hmput(unrolling->known_counters, counter, arrcount(unrolling->counters));
        arrput(unrolling->counters, counter);
    }
    return hmget(unrolling->known_counters, counter);
}

void situation_set_runs(Outline *outline, Situation *situation, uint32_t definition,
                        uint32_t runs) {
    Unrolling *unrolling = outline->unrolling;
    Counter *earlier = NULL;
    uint32_t list = situation->counters;
    for (; list && unrolling->counters[list].definition <= definition;
         list = unrolling->counters[list].next)
        if (unrolling->counters[list].definition < definition)
            arrput(earlier, unrolling->counters[list]);
    if (runs)
        arrput(earlier, ((Counter){definition, runs, 0}));
    while (arrlen(earlier)) {
        Counter counter = arrpop(earlier);
        counter.next = list;
        list = share_counter(unrolling, counter);
    }
    arrfree(earlier);
    situation->counters = list;
    outline->overflowed |= arrcount(unrolling->counters) / 8 > outline->desc.most_states;
}

static bool limits_size(const Outline *outline) {
    const Settings *settings = &outline->desc.grammar->settings;
    return settings->min_size.value > 0 || settings->max_size.value > 0;
}

static bool follows_shape(const Outline *outline, uint32_t rule) {
    return limits_size(outline) || outline->unrolling->below[rule] & BELOW_SPHERE;
}

void situation_enter(Outline *outline, Situation *situation, uint32_t rule) {
    const Unrolling *unrolling = outline->unrolling;
    unsigned below = unrolling->below[rule];
    bool primitive = outline->desc.grammar->rules[rule].primitive != PRIMITIVE_NONE;
    if (!unrolling_same_cycle(unrolling, situation->rule, rule))
        situation->counters = 0;
    if (!follows_shape(outline, rule) || (primitive && !(below & BELOW_SPHERE)))
        situation->shape = 0;
    if (!(below & BELOW_MESH) || !situation->trailed) {
        situation->trailed = false;
        situation->trail = (CallSite){0};
    }
    if (!(below & BELOW_RAND) || !situation->seeded) {
        situation->seeded = false;
        situation->seed = 0;
    }
    situation->rule = rule;
}

static bool passes_seed(const Outline *outline, const Situation *caller, const Call *call) {
    const Unrolling *unrolling = outline->unrolling;
    return caller->seeded && unrolling->below[call->rule] & BELOW_RAND &&
           unrolling->seeded_states + call->product <= MOST_SEEDED_STATES &&
           unrolling->seeded_calls <= MOST_SEEDED_CALLS;
}

// Frames that differ only by a turn or a mirror on the outside have the same key.
static ShapeKey shape_key(const Affine *shape, bool sized) {
    ShapeKey key;
    double unit = sized ? 1 : vec_length(shape->axis[2]);
    for (int i = 0; i < 3; i++) {
        Vec3 next = shape->axis[(i + 1) % 3];
        key.lengths[i] = llround(1e7 * log(vec_length(shape->axis[i]) / unit));
        key.angles[i] = llround(1e7 * vec_dot(vec_unit(shape->axis[i]), vec_unit(next)));
    }
    return key;
}

static bool is_even(const Affine *frame) {
    ShapeKey key = shape_key(frame, false);
    return memcmp(&key, &(ShapeKey){0}, sizeof key) == 0;
}

static bool keeps_shape(const Outline *outline, const Situation *caller, const Call *call) {
    bool keeps = !limits_size(outline) && caller->shape == 0;
    for (uint32_t i = 0; keeps && i < call->loop_count; i++) {
        const Loop *loop = &outline->desc.grammar->loops[call->first_loop + i];
        Affine frame = loop->frame;
        keeps = !loop->frame_uses && shape_thicken(&frame) && is_even(&frame);
    }
    return keeps;
}

bool situation_varies(const Outline *outline, const Situation *caller, uint32_t statement) {
    const Call *call = &outline->desc.grammar->calls[statement];
    return (follows_shape(outline, call->rule) && !keeps_shape(outline, caller, call)) ||
           outline->unrolling->below[call->rule] & BELOW_MESH || passes_seed(outline, caller, call);
}

static uint32_t share_shape(Outline *outline, Affine shape) {
    Unrolling *unrolling = outline->unrolling;
    bool sized = limits_size(outline);
    shape.origin = (Vec3){0, 0, 0};
    if (!sized)
        shape = affine_times(&shape, 1 / affine_largest_axis_entry(&shape));
    ShapeKey key = shape_key(&shape, sized);
    if (memcmp(&key, &(ShapeKey){0}, sizeof key) == 0)
        return 0;
    if (hmgeti(unrolling->known_shapes, key) < 0) {
        hmput(unrolling->known_shapes, key, arrcount(outline->shapes));
        arrput(outline->shapes, shape);
    }
    return hmget(unrolling->known_shapes, key);
}

// An even shape that is at least as large, from a short list of sizes.
static Affine coarsen(const Affine *shape) {
    double steps = ceil(log2(shape_stretch(shape)) * COARSE_STEPS_AN_OCTAVE - 1e-6);
    return affine_times(&AFFINE_IDENTITY, exp2(steps / COARSE_STEPS_AN_OCTAVE));
}

static bool is_dropped(Outline *outline, const Affine *shape) {
    const Settings *settings = &outline->desc.grammar->settings;
    double size = vec_length(affine_vector(shape, (Vec3){1, 1, 1}));
    bool too_small = size < settings->min_size.value;
    bool too_large =
        settings->max_size.value > 0 && size > settings->max_size.value && !outline->desc.coarse;
    outline->too_small |= too_small;
    outline->too_large |= too_large;
    return too_small || too_large;
}

static bool changes_with_time(const Outline *outline, const Affine *outer, const Affine *shape,
                              CallSite site) {
    const Grammar *grammar = outline->desc.grammar;
    Affine later;
    Error ignored;
    if (!(grammar->calls[site.statement].uses & USES_TIME) ||
        !site_frame(grammar, site, outline->desc.time + 0.618, &later, &ignored))
        return false;
    later = affine_compose(outer, &later);
    ShapeKey now = shape_key(shape, limits_size(outline));
    ShapeKey then = shape_thicken(&later) ? shape_key(&later, limits_size(outline)) : now;
    return memcmp(&now, &then, sizeof now) != 0;
}

static bool reshape(Outline *outline, Situation *situation, CallSite site, bool *dropped,
                    Error *err) {
    const Grammar *grammar = outline->desc.grammar;
    uint32_t rule = grammar->calls[site.statement].rule;
    Affine outer = outline->shapes[situation->shape];
    Affine frame;
    if (!site_frame(grammar, site, outline->desc.time, &frame, err))
        return false;
    (void)shape_thicken(&frame);
    Affine shape = affine_compose(&outer, &frame);
    *dropped = is_dropped(outline, &shape);
    if (*dropped || !shape_thicken(&shape))
        return true;
    if (changes_with_time(outline, &outer, &shape, site))
        outline->misshapen = site.statement;
    if (outline->desc.coarse && grammar->rules[rule].primitive == PRIMITIVE_NONE) {
        if (outline->unrolling->below[rule] & BELOW_SPHERE && !is_even(&shape))
            outline->misshapen = site.statement;
        shape = coarsen(&shape);
    }
    situation->shape = share_shape(outline, shape);
    return true;
}

static bool repaint(const Outline *outline, Situation *situation, CallSite site, Error *err) {
    Tint tint;
    bool exact = true;
    if (!site_tint(outline->desc.grammar, site, outline->desc.time, true, &tint, &exact, err))
        return false;
    Hsva pool[LINEAGE_POOL_SIZE];
    pool[lineage_pool_index(0)] = (Hsva){.alpha = 1};
    Hsva color = {.alpha = situation->clear ? 0 : 1};
    situation->clear = tint_apply(&tint, color, pool, 0).alpha <= 0;
    return true;
}

bool situation_call(Outline *outline, Situation *situation, CallSite site, Error *err) {
    const Call *call = &outline->desc.grammar->calls[site.statement];
    bool dropped = false;
    if (follows_shape(outline, call->rule) && !reshape(outline, situation, site, &dropped, err))
        return false;
    if (call->loop_count) {
        situation->trailed = true;
        situation->trail = site;
        situation->trail.seed = call->uses & USES_RAND ? site.seed : 0;
    }
    // A statement that has begun to pass its seed on goes on doing so.
    Call rest = *call;
    rest.product -= site.n;
    situation->seeded = passes_seed(outline, situation, &rest) &&
                        (site.n == 0 || call->product <= MOST_SEEDED_STATES);
    situation->seed = site.seed;
    situation_enter(outline, situation, call->rule);
    situation->rule = dropped ? GRAMMAR_NONE : call->rule;
    return repaint(outline, situation, site, err);
}

uint32_t situation_state(Outline *outline, const Situation *situation) {
    Unrolling *unrolling = outline->unrolling;
    ptrdiff_t known = hmgeti(unrolling->known_states, *situation);
    if (known >= 0)
        return unrolling->known_states[known].value;
    uint32_t state = arrcount(outline->states);
    hmput(unrolling->known_states, *situation, state);
    arrput(outline->states, (State){.situation = *situation});
    outline->overflowed |= state >= outline->desc.most_states;
    if (situation->seeded && situation->rule != GRAMMAR_START) {
        const Grammar *grammar = outline->desc.grammar;
        unrolling->seeded_states++;
        unrolling->seeded_calls +=
            grammar->definitions[grammar->rules[situation->rule].first_definition].product;
    }
    return state;
}
