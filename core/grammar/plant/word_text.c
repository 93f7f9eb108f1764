#include "core/grammar/plant/word_text.h"

#include <errno.h>
#include <stb_sprintf.h>
#include <string.h>

#include "core/grammar/plant/depth_first.h"
#include "core/grammar/plant/written.h"

static bool put_module(void *context, const Word *word, Module module, Error *err) {
    FILE *out = context;
    (void)putc_unlocked(module.symbol == SYMBOL_MARKED_BRACE ? '{' : module.symbol, out);
    for (uint32_t i = 0; i < module.count; i++) {
        char text[32];
        stbsp_snprintf(text, sizeof text, "%c%g%s", i ? ',' : '(',
                       word->arguments[module.first + i] + 0.0, i + 1 < module.count ? "" : ")");
        (void)fputs_unlocked(text, out);
    }
    return !ferror_unlocked(out) || error_machine(err, "cannot write: %s", strerror(errno));
}

static bool put_word(Grammar *grammar, FILE *out, Error *err) {
    const Plant *plant = grammar->plant;
    const PlantLimits *limits = &plant->limits;
    uint32_t steps = (uint32_t)grammar->plant_steps;
    g_auto(Machine) machine;
    if (!machine_start(&machine, &plant->lsystem, grammar, limits->work, err))
        return false;
    if (plant->method == METHOD_WRITTEN) {
        g_auto(Word) word = {0};
        bool ok = written_derive(&machine, &plant->style, steps, limits->modules, &word);
        for (uint32_t i = 0; ok && i < word_length(&word); i++)
            ok = put_module(out, &word, word.modules[i], err);
        return ok;
    }
    if (!depth_first_check_length(&machine, steps, false, limits->modules))
        return false;
    machine_finish(&machine);
    return machine_start(&machine, &plant->lsystem, grammar, limits->work, err) &&
           depth_first_list(&machine, steps, plant->method == METHOD_VARIANTS, put_module, out);
}

bool word_text_write(const Grammar *grown, FILE *out, Error *err) {
    Grammar *grammar = plant_copy_grammar(grown, grown->plant_steps);
    bool ok = put_word(grammar, out, err);
    if (ok)
        (void)fputc('\n', out);
    grammar_destroy(grammar);
    return ok;
}
