#include "core/scene/call/limits.h"

void progress_count(Progress *progress, Primitive primitive, bool has_previous, double calls) {
    if (!PRIMITIVES[primitive].counted)
        return;
    progress->counted += calls;
    if (primitive_is_drawn(primitive, has_previous))
        progress->objects += calls;
}

void progress_note_fate(Progress *progress, CallFate fate) {
    progress->too_small |= fate == CALL_TOO_SMALL;
    progress->too_large |= fate == CALL_TOO_LARGE;
    progress->overflowed |= fate == CALL_OVERFLOWS;
}

bool progress_ends(Progress *progress, Limits limits, double waiting) {
    if (waiting == 0)
        progress->end = END_FINISHED;
    else if (progress->generations >= limits.generations)
        progress->end = END_MAX_GENERATIONS;
    else if (limit_is_reached(fmax(progress->counted, waiting), limits.objects))
        progress->end = END_MAX_OBJECTS;
    else if (fmax(progress->objects, waiting) > limits.budget)
        progress->end = END_OVER_BUDGET;
    else
        return false;
    return true;
}

bool progress_hit_default(const Progress *progress, const Settings *settings) {
    return (progress->end == END_MAX_GENERATIONS && !settings->max_generations.given) ||
           (progress->end == END_MAX_OBJECTS && !settings->max_objects.given);
}
