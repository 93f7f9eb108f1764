// What the fuzzers of both kinds of L-system do.
#pragma once

#include "core/grammar/plant/grow.h"
#include "core/grammar/plant/word_text.h"

// So that small inputs reach every method, and large ones end soon.
static const PlantLimits SMALL_PLANT = {
    .modules = 12800, .small_modules = 50, .work = 400000, .calls = 2000, .rules = 300};

static bool ignore_part(void *context, const Grammar *part, Error *err) {
    (void)context, (void)part, (void)err;
    return true;
}

static void try_plant(const Grammar *grammar) {
    Error err;
    if (!grammar || !grammar->plant)
        return;
    FILE *sink = fopen("/dev/null", "w");
    (void)word_text_write(grammar, sink, &err);
    (void)fclose(sink);
    grammar_destroy(plant_stage(grammar, grammar->plant_steps - 1.5, &err));
    if (grammar->overflow.objects > 0)
        (void)plant_each_part(grammar, ignore_part, NULL, &err);
}
