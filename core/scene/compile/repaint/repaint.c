#include "core/scene/compile/repaint/repaint.h"

// A blend makes ever new hues. Past these, a state that has a known hue already gets no more.
enum { MOST_HUES = 1 << 15, MOST_HUE_CALLS = 1 << 18 };
// No table holds the calls that this would take, so the scene is refused when it is written out.
enum { MOST_WORK = 1 << 23 };
enum { TRIED_AT_EACH_END = 8 }; // of the calls of a loop

// What lies at or below a state.
enum {
    BELOW_SHOWS = 1,  // a shape whose colour comes from the state's
    BELOW_BLENDS = 2, // one whose colour comes from it through a blend
    BELOW_RISK = 4,   // any call that a tint may get wrong
};

// A state with what is known of its colour. Compared as bytes.
typedef struct {
    uint32_t state;
    Inherited from;
} NodeKey;

// A part of one of a node's edges.
typedef struct {
    Edge edge;
    uint32_t alternative; // from the state's first
    uint32_t node;        // of the callee; NO_STATE where nothing below it can go wrong
} Link;

typedef struct {
    NodeKey key;
    uint32_t first_link, link_count;
    uint32_t state; // the original, or its copy
    bool copied;
} Node;

// The arrays and maps are stb_ds's.
typedef struct {
    StateGraph *graph;
    CallContext context;
    Brush *brushes; // for each statement
    uint8_t *below; // for each state
    bool *has_hue;  // for each state: some node of it knows its hue
    Node *nodes;    // a map
    Link *links;
    Repair *repairs; // their `state` is a node's index until the copies are made
    struct {
        struct Tried {
            uint32_t statement, n, drawn;
            Inherited from;
        } key;
    } * tried;
    uint64_t hues, hue_calls, work;
} Painter;

static const Brush *brush_of_edge(const Painter *painter, const Edge *edge) {
    static const Brush NONE = {0};
    return edge->statement == GRAMMAR_NONE ? &NONE : &painter->brushes[edge->statement];
}

static unsigned find_below(const Painter *painter, uint32_t state) {
    const StateGraph *graph = painter->graph;
    const StateKey *key = &graph->states[state].key;
    bool drawn = primitive_is_drawn(state_rule(graph, state)->primitive, key->has_previous);
    unsigned found = drawn && !key->invisible ? BELOW_SHOWS : 0;
    FOR_EACH_ALTERNATIVE (alternative, graph, state) {
        FOR_EACH_EDGE (edge, graph, alternative) {
            const Brush *brush = brush_of_edge(painter, edge);
            unsigned below = edge->target == NO_STATE ? 0 : painter->below[edge->target];
            if (below & BELOW_SHOWS)
                below |=
                    (brush->blends ? BELOW_BLENDS : 0) | (brush_is_risky(brush) ? BELOW_RISK : 0);
            found |= brush->sets ? below & BELOW_RISK : below;
        }
    }
    return found;
}

// The states of a cycle share their marks. Each mark can lead to another, so it takes a few rounds.
static void mark_below(Painter *painter) {
    g_auto(Components) components = state_graph_components(painter->graph);
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        const uint32_t *states = &components.order[component->first];
        for (unsigned shared = 0, before = UINT_MAX; shared != before;) {
            before = shared;
            for (uint32_t i = 0; i < component->count; i++)
                shared |= find_below(painter, states[i]);
            for (uint32_t i = 0; i < component->count; i++)
                painter->below[states[i]] = (uint8_t)shared;
        }
    }
}

static bool affords_hue(Painter *painter, uint32_t state) {
    if (!painter->has_hue[state])
        return painter->has_hue[state] = true;
    if (painter->hues >= MOST_HUES || painter->hue_calls >= MOST_HUE_CALLS)
        return false;
    painter->hues++;
    FOR_EACH_ALTERNATIVE (alternative, painter->graph, state)
        FOR_EACH_EDGE (edge, painter->graph, alternative)
            painter->hue_calls += MIN(edge->count, MOST_HUE_CALLS);
    return true;
}

static uint32_t node_of(Painter *painter, NodeKey key) {
    if (state_rule(painter->graph, key.state)->primitive != PRIMITIVE_NONE)
        return NO_STATE;
    unsigned below = painter->below[key.state];
    if (key.from.known == KNOWN_HUE &&
        (!(below & BELOW_BLENDS) ||
         (hmgeti(painter->nodes, key) < 0 && !affords_hue(painter, key.state))))
        key.from = INHERITED_NOTHING;
    if (key.from.known == KNOWN_NOTHING && !(below & BELOW_RISK))
        return NO_STATE;
    if (hmgeti(painter->nodes, key) < 0)
        hmputs(painter->nodes, ((Node){key, .state = key.state}));
    return (uint32_t)hmgeti(painter->nodes, key);
}

static void add_link(Painter *painter, Link link) {
    Link *last = link.edge.first > 0 && painter->links ? &arrlast(painter->links) : NULL;
    if (last && last->node == link.node && last->edge.target == link.edge.target)
        last->edge.count += link.edge.count;
    else
        arrput(painter->links, link);
}

static bool is_worth_trying(Painter *painter, const Edge *edge, Stroke stroke) {
    uint64_t before = stroke.site.n - edge->first;
    if (MIN(before, edge->count - 1 - before) >= TRIED_AT_EACH_END)
        return false;
    struct Tried key = {edge->statement, (uint32_t)stroke.site.n, stroke.drawn, stroke.from};
    size_t count = hmlenu(painter->tried);
    return hmintern(painter->tried, key) == count;
}

// Judges a call, and `calls` - 1 after it that are known to be alike.
static Inherited judge(Painter *painter, uint32_t node, uint32_t alternative, const Edge *edge,
                       uint64_t n, uint64_t calls) {
    const Grammar *grammar = painter->context.grammar;
    NodeKey key = painter->nodes[node].key;
    const Brush *brush = brush_of_edge(painter, edge);
    Stroke stroke = {{edge->statement, 0, n, state_caller(painter->graph, key.state).spot},
                     key.from,
                     state_rule(painter->graph, edge->target)->primitive != PRIMITIVE_NONE};
    bool bare = edge->statement == GRAMMAR_NONE || !grammar->statements[edge->statement].loop_count;
    Verdict verdict = bare ? brush_pass_on(stroke) : brush_judge(&painter->context, brush, stroke);
    painter->work++;
    painter->nodes[node].copied |= verdict.fate == TINT_REPLACED;
    if (verdict.fate == TINT_IN_DOUBT && is_worth_trying(painter, edge, stroke))
        arrput(painter->repairs, ((Repair){node, alternative, stroke, verdict}));
    for (;
         verdict.fate == TINT_REPLACED && stroke.site.n < n + calls && painter->work++ < MOST_WORK;
         stroke.site.n++)
        arrput(painter->repairs, ((Repair){node, alternative, stroke, verdict}));
    return verdict.handed_on;
}

static void follow_edge(Painter *painter, uint32_t node, uint32_t alternative, const Edge *edge) {
    const Brush *brush = brush_of_edge(painter, edge);
    Link link = {*edge, alternative, NO_STATE};
    if (edge->target == NO_STATE || edge->count + painter->work > MOST_WORK) {
        add_link(painter, link);
        return;
    }
    unsigned below = painter->below[edge->target];
    bool matters = below & BELOW_SHOWS && (brush_is_risky(brush) || below & BELOW_BLENDS ||
                                           painter->nodes[node].key.from.known >= KNOWN_EXCESS);
    link.edge.count = matters && brush->by_call ? 1 : edge->count;
    for (; link.edge.first < edge->first + edge->count; link.edge.first += link.edge.count) {
        Inherited handed_on =
            matters ? judge(painter, node, alternative, edge, link.edge.first, link.edge.count)
                    : INHERITED_NOTHING;
        link.node = node_of(painter, (NodeKey){edge->target, handed_on});
        add_link(painter, link);
    }
}

static void follow_node(Painter *painter, uint32_t node) {
    uint32_t first = arrcount(painter->links);
    uint32_t index = 0;
    FOR_EACH_ALTERNATIVE (alternative, painter->graph, painter->nodes[node].state) {
        FOR_EACH_EDGE (edge, painter->graph, alternative)
            follow_edge(painter, node, index, edge);
        index++;
    }
    painter->nodes[node].first_link = first;
    painter->nodes[node].link_count = arrcount(painter->links) - first;
}

#define FOR_EACH_LINK(name, painter, node)                                                         \
    FOR_EACH_OF (const Link, name, (painter)->links, (node)->first_link, (node)->link_count)

// A node needs a copy if one of its callees does.
static void mark_copies(Painter *painter) {
    Graph plain = {0};
    FOR_EACH_OF (const Node, node, painter->nodes, 0, hmlenu(painter->nodes)) {
        graph_add_node(&plain);
        FOR_EACH_LINK (link, painter, node)
            if (link->node != NO_STATE)
                graph_add_edge(&plain, link->node);
    }
    g_auto(Components) components = graph_components(&plain);
    FOR_EACH_OF (const Component, component, components.list, 0, arrlenu(components.list)) {
        bool copied = false;
        FOR_EACH_OF (const uint32_t, index, components.order, component->first, component->count) {
            copied |= painter->nodes[*index].copied;
            FOR_EACH_LINK (link, painter, &painter->nodes[*index])
                copied |= link->node != NO_STATE && painter->nodes[link->node].copied;
        }
        FOR_EACH_OF (const uint32_t, index, components.order, component->first, component->count)
            painter->nodes[*index].copied = copied;
    }
}

static void write_copy(Painter *painter, const Node *node) {
    StateGraph *graph = painter->graph;
    State original = graph->states[node->key.state];
    graph->states[node->state].first_alternative = arrcount(graph->alternatives);
    uint32_t next = node->first_link;
    for (uint32_t a = 0; a < original.alternative_count; a++) {
        Alternative copy = graph->alternatives[original.first_alternative + a];
        copy.first_edge = arrcount(graph->edges);
        for (; next < node->first_link + node->link_count && painter->links[next].alternative == a;
             next++) {
            Link link = painter->links[next];
            link.edge.target =
                link.node == NO_STATE ? link.edge.target : painter->nodes[link.node].state;
            arrput(graph->edges, link.edge);
        }
        copy.edge_count = arrcount(graph->edges) - copy.first_edge;
        arrput(graph->alternatives, copy);
    }
}

static void make_copies(Painter *painter) {
    StateGraph *graph = painter->graph;
    mark_copies(painter);
    FOR_EACH_OF (Node, node, painter->nodes, 0, hmlenu(painter->nodes)) {
        if (!node->copied)
            continue;
        State copy = graph->states[node->state];
        node->state = arrcount(graph->states);
        arrput(graph->states, copy);
    }
    FOR_EACH_OF (const Node, node, painter->nodes, 0, hmlenu(painter->nodes))
        if (node->copied)
            write_copy(painter, node);
    graph->start = painter->nodes[0].state;
    FOR_EACH_OF (Repair, repair, painter->repairs, 0, arrlenu(painter->repairs))
        repair->state = painter->nodes[repair->state].state;
}

Repair *repaint_plan(StateGraph *graph) {
    const Grammar *grammar = graph->keys.grammar;
    AUTO_ARRAY Brush *brushes = NULL;
    bool risky = false;
    FOR_EACH_OF (const Statement, call, grammar->statements, 0, arrlenu(grammar->statements)) {
        arrput(brushes, brush_of(grammar, call));
        risky |= brush_is_risky(&arrlast(brushes));
    }
    if (!risky)
        return NULL;
    Painter painter = {graph,
                       {grammar, &grammar->settings, graph->keys.options.time,
                        .cache = loop_cache_create(grammar)},
                       brushes,
                       .below = g_new0(uint8_t, arrcount(graph->states) + 1),
                       .has_hue = g_new0(bool, arrcount(graph->states) + 1)};
    mark_below(&painter);
    (void)node_of(&painter, (NodeKey){graph->start, {KNOWN_HUE, COLOR_START}});
    for (uint32_t node = 0; node < hmlenu(painter.nodes); node++)
        follow_node(&painter, node);
    if (arrlen(painter.repairs))
        make_copies(&painter);
    g_free(painter.context.cache);
    g_free(painter.below);
    g_free(painter.has_hue);
    hmfree(painter.nodes);
    hmfree(painter.tried);
    arrfree(painter.links);
    return painter.repairs;
}
