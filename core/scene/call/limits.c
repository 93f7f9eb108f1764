#include "core/scene/call/limits.h"

void derivation_count(Derivation *derivation, const Grammar *grammar, const Rule *rule,
                      bool has_previous, double calls) {
    Primitive primitive = rule->primitive;
    if (!PRIMITIVES[primitive].counted)
        return;
    derivation->counted += calls;
    if (primitive == PRIMITIVE_PIECE)
        derivation->objects += interval_end_product(calls, grammar->imports[rule->import].objects);
    else if (primitive_is_drawn(primitive, has_previous))
        derivation->objects += calls;
}

void derivation_note_fate(Derivation *derivation, CallFate fate) {
    derivation->too_small |= fate == CALL_TOO_SMALL;
    derivation->too_large |= fate == CALL_TOO_LARGE;
}

bool derivation_ends(Derivation *derivation, Limits limits, double waiting) {
    if (waiting == 0)
        derivation->end = END_FINISHED;
    else if (derivation->generations >= limits.generations)
        derivation->end = END_MAX_GENERATIONS;
    else if (limit_is_reached(fmax(derivation->counted, waiting), limits.objects))
        derivation->end = END_MAX_OBJECTS;
    else if (fmax(derivation->objects, waiting) > limits.budget)
        derivation->end = END_OVER_BUDGET;
    else
        return false;
    return true;
}

bool derivation_hit_default(const Derivation *derivation, const Settings *settings) {
    return (derivation->end == END_MAX_GENERATIONS && !settings->max_generations.given) ||
           (derivation->end == END_MAX_OBJECTS && !settings->max_objects.given);
}
