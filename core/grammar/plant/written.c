#include "core/grammar/plant/written.h"

#include <string.h>

#include "core/grammar/lsystem/rewrite.h"
#include "core/grammar/plant/fold.h"

static void swap_words(Word *a, Word *b) {
    Word was = *a;
    *a = *b;
    *b = was;
}

static bool has_homomorphism(const LSystem *lsystem) {
    return rewrite_has_stage(lsystem, STAGE_HOMOMORPHISM) ||
           rewrite_cuts(lsystem, STAGE_HOMOMORPHISM);
}

static void number_origins(Word *word) {
    arrfree(word->origins);
    for (uint32_t i = 0; i < word_length(word); i++)
        arrput(word->origins, i);
}

// What is drawn of a word, with the origin of each module. The word keeps its own origins.
static bool trace_image(Machine *machine, Word *word, uint64_t most_modules, Word *image) {
    uint32_t *origins = g_steal_pointer(&word->origins);
    number_origins(word);
    bool ok = rewrite_word(machine, STAGE_HOMOMORPHISM, word, image, most_modules);
    arrfree(word->origins);
    word->origins = origins;
    return ok;
}

static bool is_query(const Word *word, uint32_t index) {
    uint8_t symbol = word->modules[index].symbol;
    return index > 0 && word->modules[index - 1].symbol == '?' && strchr("PHLU", symbol) &&
           word->modules[index].count > 0;
}

// Each query is told where the turtle is when it comes to it.
static bool answer_queries(Machine *machine, const Style *style, uint64_t most_modules,
                           Word *word) {
    enum { WORK_OF_A_MOVE = 4 };
    if (!machine->lsystem->queries)
        return true;
    g_auto(Word) image = {0};
    g_auto(Turtle) turtle = turtle_create(machine, style, NULL, 1);
    bool ok = trace_image(machine, word, most_modules, &image);
    machine->environment.work += WORK_OF_A_MOVE * (uint64_t)word_length(&image);
    for (uint32_t i = 0, drawn = 0; ok && i < word_length(word); i++) {
        Module module = word->modules[i];
        if (is_query(word, i))
            turtle_answer(&turtle, module.symbol, word_arguments(word, module), module.count);
        for (; ok && drawn < word_length(&image) && image.origins[drawn] == i; drawn++) {
            module = image.modules[drawn];
            ok = turtle_obey(&turtle, (Order){module, word_arguments(&image, module), 1});
        }
    }
    return ok;
}

// Replaces a word with what is drawn of it.
static bool interpret(Machine *machine, const Style *style, uint64_t most_modules, Word *word) {
    if (!has_homomorphism(machine->lsystem))
        return true;
    g_auto(Word) image = {0};
    bool ok = answer_queries(machine, style, most_modules, word) &&
              rewrite_word(machine, STAGE_HOMOMORPHISM, word, &image, most_modules);
    swap_words(word, &image);
    return ok;
}

typedef struct {
    Machine *machine;
    const Style *style;
    uint64_t most_modules;
    Word *word;
    Word spare;
} Derivation;

static bool apply_stage(Derivation *derivation, StageKind stage) {
    bool ok = rewrite_word(derivation->machine, stage, derivation->word, &derivation->spare,
                           derivation->most_modules);
    swap_words(derivation->word, &derivation->spare);
    return ok;
}

static bool take_step(Derivation *derivation, uint32_t step) {
    Machine *machine = derivation->machine;
    machine->environment.variables[VARIABLE_STEP] = step;
    return answer_queries(machine, derivation->style, derivation->most_modules, derivation->word) &&
           machine_run_blocks(machine, BLOCK_START_EACH) &&
           apply_stage(derivation, STAGE_PRODUCTION) &&
           (!rewrite_has_stage(machine->lsystem, STAGE_DECOMPOSITION) ||
            apply_stage(derivation, STAGE_DECOMPOSITION)) &&
           machine_run_blocks(machine, BLOCK_END_EACH) &&
           ((step < machine->lsystem->step_count && !machine->environment.stopped) ||
            machine_run_blocks(machine, BLOCK_END));
}

bool written_derive(Machine *machine, const Style *style, uint32_t steps, uint64_t most_modules,
                    Word *word) {
    Derivation derivation = {machine, style, most_modules, .word = word};
    bool ok = machine_write(machine, machine->lsystem->axiom, word);
    for (uint32_t step = 1; ok && step <= steps && !machine->environment.stopped; step++)
        ok = take_step(&derivation, step);
    word_finish(&derivation.spare);
    return ok;
}

// A fold cannot be handed over in parts.
static bool draw_word(Drawing *drawing, const Word *interpreted) {
    if (word_length(interpreted) > 2 * drawing->plant->limits.small_modules) {
        PartVisitor *spill = drawing->spill;
        drawing->spill = NULL;
        bool folded = fold_draw(drawing, interpreted);
        if (folded || !drawing->machine.outgrown)
            return folded;
        drawing->spill = spill;
        drawing_restart(drawing);
    }
    // Finding that there is no room for the joints would take a drawing of its own.
    uint64_t stems = 0;
    for (uint32_t i = 0; i < word_length(interpreted); i++)
        stems += drawing->plant->style.actions[interpreted->modules[i].symbol] == ACT_DRAW;
    drawing->turtle.omits_joints |= 2 * stems > drawing->plant->limits.calls;
    for (uint32_t i = 0; i < word_length(interpreted); i++)
        if (!drawing_obey(drawing, interpreted, i))
            return false;
    return true;
}

static Slice take_origin(const Word *word, Slice last, uint32_t origin) {
    Slice slice = {last.first + last.count, 0};
    while (slice.first < word_length(word) && word->origins[slice.first] < origin)
        slice.first++;
    while (slice.first + slice.count < word_length(word) &&
           word->origins[slice.first + slice.count] == origin)
        slice.count++;
    return slice;
}

// Looking at the word as it is must not change what the next step makes of it.
static bool peek_at_image(Machine *machine, const Style *style, Word *word, uint64_t most_modules,
                          Word *image) {
    size_t bytes = arrlenu(machine->lsystem->variables) * sizeof(double);
    Machine saved = *machine;
    saved.environment.variables = g_memdup2(machine->environment.variables, bytes);
    if (!answer_queries(machine, style, most_modules, word) ||
        !trace_image(machine, word, most_modules, image)) {
        machine_finish(&saved);
        return false;
    }
    machine_finish(machine);
    *machine = saved;
    return true;
}

static bool draw_next_step(Drawing *drawing, Word *word, uint32_t done) {
    Machine *machine = &drawing->machine;
    Derivation derivation = {machine, &drawing->plant->style, drawing->plant->limits.modules,
                             .word = word};
    g_auto(Word) old_image = {0};
    bool ok = peek_at_image(machine, derivation.style, word, derivation.most_modules, &old_image);
    number_origins(word);
    ok = ok && take_step(&derivation, done + 1) &&
         interpret(machine, derivation.style, derivation.most_modules, word);
    word_finish(&derivation.spare);
    for (Slice before = {0}, after = {0}; ok && after.first + after.count < word_length(word);) {
        uint32_t origin = word->origins[after.first + after.count];
        before = take_origin(&old_image, before, origin);
        after = take_origin(word, after, origin);
        ok = drawing_blend(drawing, &old_image, before, word, after, drawing->steps - done);
    }
    return ok;
}

bool written_draw(Drawing *drawing, uint64_t most_modules) {
    Machine *machine = &drawing->machine;
    uint32_t done = (uint32_t)drawing->steps;
    g_auto(Word) word = {0};
    if (!written_derive(machine, &drawing->plant->style, done, most_modules, &word))
        return false;
    if (drawing->steps > done && !machine->environment.stopped)
        return draw_next_step(drawing, &word, done);
    return interpret(machine, &drawing->plant->style, most_modules, &word) &&
           draw_word(drawing, &word);
}
