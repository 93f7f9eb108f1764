#include "core/grammar/eisenscript/import.h"

#include <string.h>

static const char KEYWORD[] = "import";

// What stands between the quote at the start of `text` and the next one on its line.
static bool split_name(Span text, Span *name) {
    Span line, rest = span_from(text, 1);
    (void)span_split(&rest, '\n', &line);
    return span_split(&line, '"', name);
}

static bool ends_in_keyword(Span text) {
    while (text.length > 0 && char_is_blank(text.at[text.length - 1]))
        text.length--;
    size_t start = text.length - (sizeof KEYWORD - 1);
    return text.length >= sizeof KEYWORD - 1 && span_is(span_from(text, start), KEYWORD) &&
           (start == 0 || !char_is_word(text.at[start - 1]));
}

void import_hide_names(Text *line) {
    Span all = text_span(line), name;
    if (!memchr(all.at, '"', all.length))
        return;
    Text shown = {0};
    size_t copied = 0;
    for (size_t i = 0; i < all.length; i++) {
        if (all.at[i] != '"' || !ends_in_keyword((Span){all.at + copied, i - copied}) ||
            !split_name(span_from(all, i), &name))
            continue;
        text_append(&shown, line, copied, i - copied);
        text_append_span(&shown, span_of(" \" "), line->places[i], 0);
        i += name.length + 1;
        copied = i + 1;
    }
    text_append(&shown, line, copied, all.length - copied);
    text_finish(line);
    *line = shown;
}

bool import_is_next(const Lexer *lexer) {
    return !lexer->reader->strict && lexer_at(lexer, KEYWORD) && lexer_next_is(lexer, "\"");
}

bool import_read(Lexer *lexer) {
    Reader *reader = lexer->reader;
    const Source *source = &reader->grammar->source;
    if (!lexer_next(lexer))
        return false;
    uint32_t place = reader_place(reader, lexer->word.at);
    Span name, quoted = span_from((Span){source->text, source->length}, place);
    if (!span_starts(quoted, "\"") || !split_name(quoted, &name) || name.length == 0 ||
        memchr(name.at, '\0', name.length))
        return reader_error(reader, lexer->word.at, "expected the name of a file between quotes");
    Import import = {.name = reader_add_text(reader, name), .place = place + 1};
    arrput(reader->grammar->imports, import);
    if (!lexer_next(lexer))
        return false;
    return lexer_at(lexer, "as") ? lexer_next(lexer)
                                 : lexer_expected(lexer, "'as' and a name for the import");
}
