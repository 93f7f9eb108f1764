#include "core/base/graph.h"

#include "core/base/containers.h"

#define UNSEEN UINT32_MAX

// Tarjan's algorithm.
typedef struct {
    uint32_t number, lowest, next_edge;
    bool calls_itself;
} Visit;

typedef struct {
    const Graph *graph;
    Visit *visits;
    uint32_t *path, *waiting;
    uint32_t visited;
    Components result;
} Search;

void graph_add_node(Graph *graph) {
    arrput(graph->first_edge, arrcount(graph->edges));
}

void graph_add_edge(Graph *graph, uint32_t to) {
    arrput(graph->edges, to);
}

static void enter(Search *search, uint32_t node) {
    uint32_t number = search->visited++;
    search->visits[node] = (Visit){number, number, search->graph->first_edge[node], false};
    arrput(search->path, node);
    arrput(search->waiting, node);
}

static void close_component(Search *search, uint32_t head) {
    Components *result = &search->result;
    Component component = {.first = arrcount(result->order)};
    for (uint32_t node = UNSEEN; node != head; component.count++) {
        node = arrpop(search->waiting);
        result->of[node] = arrcount(result->list);
        arrput(result->order, node);
    }
    component.cyclic = component.count > 1 || search->visits[head].calls_itself;
    arrput(result->list, component);
}

static void advance(Search *search) {
    uint32_t node = arrlast(search->path);
    Visit *visit = &search->visits[node];
    if (visit->next_edge == search->graph->first_edge[node + 1]) {
        (void)arrpop(search->path);
        if (visit->lowest == visit->number)
            close_component(search, node);
        return;
    }
    uint32_t to = search->graph->edges[visit->next_edge];
    if (search->visits[to].number == UNSEEN) {
        enter(search, to); // this edge is looked at again on the way back
        return;
    }
    visit->next_edge++;
    visit->calls_itself |= to == node;
    if (search->result.of[to] == UNSEEN && search->visits[to].lowest < visit->lowest)
        visit->lowest = search->visits[to].lowest;
}

Components graph_components(Graph *graph) {
    uint32_t count = arrcount(graph->first_edge);
    graph_add_node(graph); // ends the last node's edges
    Search search = {.graph = graph};
    for (uint32_t node = 0; node < count; node++) {
        arrput(search.visits, (Visit){.number = UNSEEN});
        arrput(search.result.of, UNSEEN);
    }
    for (uint32_t node = 0; node < count; node++) {
        if (search.visits[node].number == UNSEEN)
            enter(&search, node);
        while (arrlen(search.path))
            advance(&search);
    }
    arrfree(search.visits);
    arrfree(search.path);
    arrfree(search.waiting);
    arrfree(graph->first_edge);
    arrfree(graph->edges);
    return search.result;
}

void components_finish(Components *components) {
    arrfree(components->list);
    arrfree(components->order);
    arrfree(components->of);
}
