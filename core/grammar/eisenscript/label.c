#include "core/grammar/eisenscript/label.h"

#include <glib.h>
#include <string.h>

#include "core/base/digest.h"

void labels_finish(Labels *labels) {
    shfree(labels->names);
}

bool label_is_keyword(const Lexer *start) {
    Lexer lexer = *start;
    for (bool named = false; lexer.word.length > 0;) {
        if (named && (lexer_at(&lexer, "as") || span_starts(lexer.word, "as(")))
            return false;
        named = lexer_at(&lexer, "rule");
        if (!lexer_next(&lexer))
            break; // the parser will come to it
    }
    return true;
}

bool label_is_name(Span word) {
    for (size_t i = 0; i < word.length; i++)
        if (!(g_ascii_isalpha(word.at[i]) || word.at[i] == '_' || (i && char_is_digit(word.at[i]))))
            return false;
    return word.length > 0;
}

bool label_read(Lexer *lexer, Labels *labels, Label *label) {
    if (!lexer_next(lexer))
        return false;
    if (!label_is_name(lexer->word) || lexer_at(lexer, "rule") || lexer_at(lexer, "set"))
        return lexer_expected(lexer, "a label after 'as': a letter, and then letters, digits or _");
    g_autofree char *key = span_lowered(lexer->word);
    if (!labels->names)
        sh_new_arena(labels->names);
    if (shgeti(labels->names, key) >= 0)
        return reader_error(lexer->reader, lexer->word.at,
                            "an earlier call beside this one has the label '%.*s'",
                            SPAN_QUOTED(lexer->word));
    shputs(labels->names, (__typeof__(*labels->names)){key});
    uint64_t digest = digest_add(DIGEST_START, key, strlen(key));
    *label = (Label){.name = reader_add_text(lexer->reader, lexer->word),
                     .hash = (uint32_t)(digest ^ digest >> 32)};
    return lexer_next(lexer);
}
