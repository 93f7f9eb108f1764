#include "core/scene/expand/by_address.h"

#include "core/scene/table/lineage.h"

Chooser chooser_of(uint32_t seed, uint32_t beat) {
    return (Chooser){lineage_draw(seed) / (double)UINT32_MAX, beat, 0};
}

// One draw serves for all: a successor's definitions share out the stretch of the one that retired.
uint32_t chooser_next(Chooser *chooser, const Grammar *grammar, const Rule *rule) {
    if (chooser->beat)
        return beat_choose(grammar, chooser->beat, rule, chooser->retirements++);
    uint32_t chosen = rule->first_definition;
    double wanted = chooser->draw * rule->total_weight;
    for (uint32_t i = chosen; i < rule->first_definition + rule->definition_count; i++) {
        const Definition *definition = &grammar->definitions[i];
        if (definition->weight <= 0)
            continue;
        chosen = i;
        chooser->draw = 1 - (definition->weight_sum - wanted) / definition->weight;
        if (wanted <= definition->weight_sum)
            break;
    }
    return chosen;
}
