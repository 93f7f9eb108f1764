#include "core/scene/call/rule_traits.h"

#include <glib.h>

Components rule_components(const Grammar *grammar) {
    Graph graph = {0};
    for (const Rule *rule = grammar->rules; rule < grammar->rules + arrcount(grammar->rules);
         rule++) {
        graph_add_node(&graph);
        for (uint32_t d = 0; d < rule->definition_count; d++) {
            const Definition *definition = &grammar->definitions[rule->first_definition + d];
            if (definition->successor != GRAMMAR_NONE)
                graph_add_edge(&graph, definition->successor);
            for (uint32_t i = 0; i < definition->statement_count; i++)
                graph_add_edge(&graph, grammar->statements[definition->first_statement + i].rule);
        }
    }
    return graph_components(&graph);
}

bool grades_mesh(const Grammar *grammar, const unsigned *below, const Statement *call) {
    if (!(below[call->rule] & BELOW_MESH))
        return false;
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count) {
        const ColorChange *change = &loop->color;
        if (loop->color_uses || change->mode != COLOR_RELATIVE || change->blend_strength != 0 ||
            change->by.saturation <= 0 || change->by.value <= 0)
            return true;
    }
    return false;
}

static unsigned find_below(const Grammar *grammar, const unsigned *below, const Rule *rule) {
    bool round = rule->primitive == PRIMITIVE_SPHERE || rule->primitive == PRIMITIVE_JOINT;
    unsigned found = round ? BELOW_SPHERE : rule->primitive == PRIMITIVE_MESH ? BELOW_MESH : 0;
    found |= rule->primitive == PRIMITIVE_DOT ? BELOW_DOT : 0;
    if (rule->primitive == PRIMITIVE_PIECE)
        found |= BELOW_PIECE |
                 (grammar->imports[rule->import].located ? BELOW_RAND | BELOW_POSITION : 0);
    found |= rule->definition_count > 1 ? BELOW_CHOICE : 0;
    for (uint32_t d = 0; d < rule->definition_count; d++) {
        const Definition *definition = &grammar->definitions[rule->first_definition + d];
        if (definition->successor != GRAMMAR_NONE)
            found |= below[definition->successor];
        for (uint32_t i = 0; i < definition->statement_count; i++) {
            const Statement *call = &grammar->statements[definition->first_statement + i];
            found |= below[call->rule] & (call->loop_count ? ~(unsigned)BELOW_MESH : ~0U);
            found |= call->uses & USES_NODE ? BELOW_RAND : 0;
            found |= call->arguments.uses & USES_NODE ? BELOW_RAND | BELOW_RANDOM_ARGUMENT : 0;
            found |= (call->uses | call->arguments.uses) & USES_POSITION ? BELOW_POSITION : 0;
            found |= (call->uses | call->arguments.uses) & USES_LEVEL ? BELOW_LEVEL : 0;
            found |= grades_mesh(grammar, below, call) ? BELOW_GRADING : 0;
            found |=
                statement_draws_color(grammar, definition->first_statement + i) ? BELOW_CHOICE : 0;
        }
    }
    return found;
}

static void mark_below(const Grammar *grammar, const Components *cycles, Component component,
                       unsigned *below) {
    const uint32_t *rules = &cycles->order[component.first];
    unsigned shared = 0; // what one rule of a cycle reaches, all do
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = 0; i < component.count; i++) {
            unsigned found = find_below(grammar, below, &grammar->rules[rules[i]]);
            shared |= found & ~(unsigned)BELOW_MESH;
            changed |= below[rules[i]] != (found | shared);
            below[rules[i]] = found | shared;
        }
    }
}

unsigned *rules_find_below(const Grammar *grammar, const Components *cycles) {
    unsigned *below = g_new0(unsigned, arrcount(grammar->rules) + 1);
    for (size_t i = 0; i < arrlenu(cycles->list); i++)
        mark_below(grammar, cycles, cycles->list[i], below);
    return below;
}

double rules_count_seeds(const Grammar *grammar, const Components *cycles, const unsigned *below) {
    double *needed = g_new0(double, arrcount(grammar->rules) + 1);
    FOR_EACH_OF (const Component, component, cycles->list, 0, arrlenu(cycles->list)) {
        for (uint32_t i = 0; i < component->count; i++) {
            uint32_t index = cycles->order[component->first + i];
            const Rule *rule = &grammar->rules[index];
            if (!(below[index] & BELOW_RAND))
                continue;
            FOR_EACH_OF (const Definition, definition, grammar->definitions, rule->first_definition,
                         rule->definition_count) {
                double sum = component->cyclic ? INFINITY : 1;
                if (definition->successor != GRAMMAR_NONE)
                    sum += needed[definition->successor];
                FOR_EACH_OF (const Statement, call, grammar->statements,
                             definition->first_statement, definition->statement_count)
                    sum += (double)call->product * needed[call->rule];
                needed[index] = fmax(needed[index], sum);
            }
        }
    }
    double all = needed[GRAMMAR_START];
    g_free(needed);
    return all;
}
