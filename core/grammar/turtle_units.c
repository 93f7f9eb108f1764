// A turtle's step is fixed, so its structures grow with every iteration, soon past what a float
// holds. Each rule that does gets a larger unit, and its calls shrink as those of a fractal do.
#include "core/grammar/turtle.h"

static const double LARGEST_RADIUS = 1e16; // of a rule, in its own unit

typedef struct {
    double radius, unit; // in steps
} Measure;

static void fit_definition(Grammar *grammar, const Definition *definition, Measure *measures) {
    const Call *calls = grammar->calls;
    uint32_t end = definition->first_call + definition->call_count;
    double radius = 0;
    for (uint32_t i = definition->first_call; i < end; i++)
        radius = fmax(radius, vec_length(grammar->loops[calls[i].first_loop].frame.origin) +
                                  measures[calls[i].rule].radius);
    double unit = pow(10, ceil(log10(fmax(radius / LARGEST_RADIUS, 1))));
    measures[definition->rule] = (Measure){radius, unit};
    for (uint32_t i = definition->first_call; i < end; i++) {
        Affine *frame = &grammar->loops[calls[i].first_loop].frame;
        for (int k = 0; k < 3; k++)
            frame->axis[k] = vec_scale(frame->axis[k], measures[calls[i].rule].unit / unit);
        frame->origin = vec_scale(frame->origin, 1 / unit);
    }
}

void turtle_fit_units(Grammar *grammar) {
    Measure *measures = NULL;
    arrput(measures, ((Measure){1, 1}));
    while (arrlenu(measures) < arrlenu(grammar->rules))
        arrput(measures, ((Measure){1, 1}));
    for (size_t i = GRAMMAR_START + 1; i < arrlenu(grammar->definitions); i++)
        fit_definition(grammar, &grammar->definitions[i], measures);
    fit_definition(grammar, &grammar->definitions[GRAMMAR_START], measures);
    if (measures[GRAMMAR_START].unit > 1)
        notes_add(&grammar->notes, NOTE_REMARK, NULL, NULL,
                  "the structure is so large that one unit of its coordinates is %g steps",
                  measures[GRAMMAR_START].unit);
    arrfree(measures);
}
