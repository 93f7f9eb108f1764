// Strongly connected components of a directed graph.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Fill it node by node: graph_add_node(), then that node's edges. Zeroed, it is empty.
typedef struct {
    uint32_t *first_edge, *edges;
} Graph;

typedef struct {
    uint32_t first, count; // a range of `order`
    bool cyclic;
} Component;

// Every edge leads to its own component or to an earlier one. The arrays are stb_ds arrays.
typedef struct {
    Component *list;
    uint32_t *order; // the nodes, component by component
    uint32_t *of;    // each node's component
} Components;

void graph_add_node(Graph *graph);
void graph_add_edge(Graph *graph, uint32_t to);
// Empties the graph. Uses no recursion, so chains may have any length.
Components graph_components(Graph *graph);
void components_finish(Components *components);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Components, components_finish)
