#include "core/grammar/eisenscript/hiding.h"

#include <glib.h>
#include <string.h>

#include "core/grammar/eisenscript/signature.h"

// Macros go by letter case, so a macro N is still seen beside a parameter n.
static void mark_names(const Reader *reader, Span word, const Parameters *parameters,
                       bool **hidden) {
    for (size_t start = 0, end = 0; start < word.length; start = ++end) {
        while (end < word.length && char_is_word(word.at[end]))
            end++;
        for (uint32_t i = 0; i < parameters->count; i++) {
            if (!span_equal(parameters->names[i], (Span){word.at + start, end - start}))
                continue;
            if (!*hidden)
                *hidden = g_new0(bool, reader->grammar->source.length + 1);
            for (size_t k = start; k < end; k++)
                (*hidden)[reader_place(reader, word.at + k)] = true;
        }
    }
}

// From a rule's name to the end of its body. Mistakes are left for the parser to report.
static void mark_rule(Lexer *lexer, bool **hidden) {
    Signature signature;
    Parameters parameters;
    if (!signature_read(lexer, &signature) ||
        !parameters_read(lexer->reader, signature.list, &parameters))
        return;
    mark_names(lexer->reader, signature.list, &parameters, hidden);
    for (int depth = 0; lexer->word.length > 0 && !lexer_at(lexer, "rule");) {
        depth += lexer_at(lexer, "{") - lexer_at(lexer, "}");
        mark_names(lexer->reader, lexer->word, &parameters, hidden);
        if ((depth == 0 && lexer_at(lexer, "}")) || !lexer_next(lexer))
            return;
    }
}

bool *hiding_find(const Reader *reader) {
    const Source *source = &reader->grammar->source;
    if (!reader->with_parameters || !memchr(source->text, '#', source->length))
        return NULL;
    Grammar scratch = {.source = *source}; // takes the warnings, which the parser will give
    Reader search = {&scratch, reader->desc, &(Error){0}, .with_parameters = true};
    text_append_span(&search.text, (Span){source->text, source->length}, 0, 1);
    bool *hidden = NULL;
    Lexer lexer;
    for (bool ok = lexer_start(&lexer, &search); ok && lexer.word.length > 0;) {
        bool rule = lexer_at(&lexer, "rule");
        ok = lexer_next(&lexer);
        if (ok && rule)
            mark_rule(&lexer, &hidden);
    }
    text_finish(&search.text);
    return hidden;
}
