#include "core/grammar/eisenscript/lexer.h"

#include <string.h>

// Copies the text onto itself, leaving things out.
typedef struct {
    Reader *reader;
    Span rest;
    size_t kept;
    bool in_line_comment, in_block, after_tab;
    uint32_t block_place;
} Strip;

static void keep(Strip *strip, char byte) {
    Text *text = &strip->reader->text;
    text->places[strip->kept] = text->places[strip->rest.at - text->bytes];
    text->bytes[strip->kept++] = byte;
    strip->rest = span_from(strip->rest, 1);
}

// The three marks count everywhere, even inside another comment.
static bool skip_comment_mark(Strip *strip) {
    if (*strip->rest.at != '/' && *strip->rest.at != '*')
        return false;
    uint32_t place = reader_place(strip->reader, strip->rest.at);
    if (span_starts(strip->rest, "*/")) {
        strip->in_block = false;
    } else if (span_starts(strip->rest, "//")) {
        strip->in_line_comment = true;
    } else if (span_starts(strip->rest, "/*")) {
        strip->block_place = strip->in_block ? strip->block_place : place;
        strip->in_block = true;
    } else {
        return false;
    }
    strip->rest = span_from(strip->rest, 2);
    return true;
}

static bool keep_bracket(Strip *strip) {
    const char *close = memchr(strip->rest.at, ']', strip->rest.length);
    if (!close)
        return reader_error(strip->reader, strip->rest.at, "this '[' is never closed");
    while (strip->rest.at <= close)
        keep(strip, *strip->rest.at);
    return true;
}

static bool separates(char byte) {
    return byte == ' ' || byte == '\n' || byte == '{' || byte == '}';
}

// Structure Synth deletes every blank but the space.
static void keep_byte(Strip *strip) {
    Reader *reader = strip->reader;
    char byte = *strip->rest.at;
    bool tab = char_is_blank(byte) && !separates(byte);
    if (tab && reader->strict) {
        strip->rest = span_from(strip->rest, 1);
    } else {
        if (reader->strict && strip->after_tab && !separates(byte) && strip->kept > 0 &&
            !separates(reader->text.bytes[strip->kept - 1]))
            reader_warn(reader, reader_place(reader, strip->rest.at),
                        "as in Structure Synth, the words around this tab are read as one");
        keep(strip, (char)(tab ? ' ' : byte));
    }
    strip->after_tab = tab;
}

static bool strip_comments(Reader *reader) {
    Strip strip = {.reader = reader, .rest = text_span(&reader->text)};
    for (bool line_start = true; strip.rest.length > 0;) {
        char byte = *strip.rest.at;
        strip.in_line_comment =
            (strip.in_line_comment || (line_start && byte == '#')) && byte != '\n';
        line_start = byte == '\n';
        if (skip_comment_mark(&strip))
            continue;
        if (strip.in_line_comment || strip.in_block)
            strip.rest = span_from(strip.rest, 1);
        else if (byte != '[')
            keep_byte(&strip);
        else if (!keep_bracket(&strip))
            return false;
    }
    if (strip.in_block)
        reader_warn(reader, strip.block_place, "this /* is never closed, and hides the rest");
    text_truncate(&reader->text, strip.kept);
    return true;
}

bool lexer_start(Lexer *lexer, Reader *reader) {
    if (!strip_comments(reader))
        return false;
    // A last blank gives the end of the file a place: just after the last word.
    Text *text = &reader->text;
    Span words = span_trim(text_span(text));
    uint32_t end = words.length > 0 ? reader_place(reader, words.at + words.length - 1) + 1 : 0;
    if (end > reader->grammar->source.length)
        end--;
    text_append_span(text, span_of(" "), end, 0);
    *lexer = (Lexer){.reader = reader, .rest = {text->bytes, arrlenu(text->bytes) - 1}};
    return lexer_next(lexer);
}

static bool stands_alone(const Lexer *lexer, char byte) {
    return byte == '{' || byte == '}' || (!lexer->reader->strict && (byte == '*' || byte == '>'));
}

static bool measure_word(const Lexer *lexer, size_t *length) {
    Span rest = lexer->rest;
    int depth = 0;
    size_t n = 0;
    for (; n < rest.length; n++) {
        char byte = rest.at[n];
        if (separates(byte) ? depth == 0 || byte != ' ' : depth == 0 && stands_alone(lexer, byte))
            break;
        if (byte == '[') {
            const char *close = memchr(rest.at + n, ']', rest.length - n);
            n = close ? (size_t)(close - rest.at) + 1 : rest.length;
            if (lexer->reader->strict || !span_starts(span_from(rest, n), "::"))
                break; // else a triangle's tag follows
        }
        if (!lexer->reader->strict)
            depth += byte == '(' ? 1 : byte == ')' && depth > 0 ? -1 : 0;
    }
    *length = n;
    return depth == 0 ||
           reader_error(lexer->reader, rest.at, "this expression's '(' is not closed on its line");
}

bool lexer_next(Lexer *lexer) {
    while (lexer->rest.length > 0 && char_is_blank(*lexer->rest.at))
        lexer->rest = span_from(lexer->rest, 1);
    size_t length = lexer->rest.length > 0;
    if (length > 0 && !stands_alone(lexer, *lexer->rest.at) && !measure_word(lexer, &length))
        return false;
    lexer->word = (Span){lexer->rest.at, length};
    lexer->rest = span_from(lexer->rest, length);
    return !memchr(lexer->word.at, '\0', length) ||
           reader_error(lexer->reader, lexer->word.at,
                        "this is not UTF-8 text: it holds a zero byte");
}

bool lexer_at(const Lexer *lexer, const char *word) {
    return span_is(lexer->word, word);
}

bool lexer_next_is(const Lexer *lexer, const char *word) {
    Lexer ahead = *lexer;
    return lexer_next(&ahead) && lexer_at(&ahead, word);
}

bool lexer_at_number(const Lexer *lexer) {
    char first = *lexer->word.at;
    return char_is_digit(first) || first == '+' || first == '-' ||
           (!lexer->reader->strict && (first == '.' || first == '('));
}

bool lexer_expected(const Lexer *lexer, const char *what) {
    if (lexer->word.length == 0)
        return reader_error(lexer->reader, lexer->word.at, "expected %s, but the file ends", what);
    return reader_error(lexer->reader, lexer->word.at, "expected %s, found '%.*s'", what,
                        SPAN_QUOTED(lexer->word));
}
