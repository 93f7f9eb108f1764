#include "core/base/text/source.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/files/file.h"

enum { EXCERPT_REACH = 100 }; // bytes shown on each side of a place

static bool is_utf16(const char *bytes, size_t length) {
    if (length < 2)
        return false;
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)
        return true;
    return length >= 4 && ((!bytes[0] && !bytes[2]) || (!bytes[1] && !bytes[3]));
}

// The length of the no-break space, zero-width space or stray byte-order mark that starts the
// text, or 0. Pasting from a web page leaves these, and nobody can see them.
static size_t unseen_blank(Span text) {
    static const char *const BLANKS[] = {"\u00a0", "\u200b", "\ufeff"};
    for (size_t i = 0; (unsigned char)*text.at >= 0x80 && i < sizeof BLANKS / sizeof *BLANKS; i++)
        if (span_starts(text, BLANKS[i]))
            return strlen(BLANKS[i]);
    return 0;
}

static size_t copy_lines(char *to, const char *from, size_t length) {
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        char next = (char)(i + 1 < length ? from[i + 1] : '\0');
        size_t blank = unseen_blank((Span){from + i, length - i});
        if (blank) {
            to[used++] = '\t';
            i += blank - 1;
        } else if (from[i] != '\r') {
            to[used++] = from[i];
        } else if (next != '\n') {
            to[used++] = '\n';
        }
    }
    to[used] = '\0';
    return used;
}

bool source_init(Source *source, const char *name, const char *bytes, size_t length, Error *err) {
    *source = (Source){0};
    if (length > SOURCE_MAX_BYTES)
        return error_input(err, "'%s' is larger than the limit of %d bytes", name,
                           SOURCE_MAX_BYTES);
    if (is_utf16(bytes, length))
        return error_at(err, (SourcePos){name, 1, 1}, "the file is in UTF-16; save it as UTF-8");
    size_t mark = length >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    source->name = strdup(name);
    source->text = malloc(length + 1);
    if (!source->name || !source->text) {
        source_finish(source);
        return error_out_of_memory(err);
    }
    source->length = copy_lines(source->text, bytes + mark, length - mark);
    return true;
}

bool source_read(Source *source, const char *path, Error *err) {
    *source = (Source){0};
    size_t length = 0;
    char *bytes = file_read(path, SOURCE_MAX_BYTES, &length, err);
    bool ok = bytes && source_init(source, path, bytes, length, err);
    free(bytes);
    return ok;
}

void source_finish(Source *source) {
    free(source->name);
    free(source->text);
    *source = (Source){0};
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

SourcePos source_pos(const Source *source, const char *at) {
    SourcePos pos = {source->name, 1, 1};
    for (const char *p = source->text; p < at; p++) {
        if (*p == '\n')
            pos = (SourcePos){source->name, pos.line + 1, 1};
        else if (!continues_character(*p))
            pos.column++;
    }
    return pos;
}

// A file's control characters must not reach the terminal.
static char printable(char byte) {
    if (byte == '\t')
        return ' ';
    return (char)((unsigned char)byte < ' ' || byte == 0x7f ? '?' : byte);
}

static void make_printable(char *text) {
    for (; *text; text++)
        *text = printable(*text);
}

static void write_excerpt(const Source *source, const char *at, char *out) {
    const char *start = at;
    while (start > source->text && start[-1] != '\n' && at - start < EXCERPT_REACH)
        start--;
    while (start < at && continues_character(*start))
        start++;
    const char *end = at;
    while (end < source->text + source->length && *end != '\n' && end - at < EXCERPT_REACH)
        end++;
    while (end > at && continues_character(*end))
        end--;
    for (const char *p = start; p < end; p++)
        *out++ = printable(*p);
    *out++ = '\n';
    for (const char *p = start; p < at; p++)
        if (!continues_character(*p))
            *out++ = ' ';
    memcpy(out, "^", 2);
}

bool source_error(const Source *source, const char *at, Error *err, const char *format, ...) {
    char message[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    make_printable(message);
    error_at(err, source_pos(source, at), "%s", message);
    write_excerpt(source, at, err->excerpt);
    return false;
}

bool source_next_line(const Source *source, Span *line) {
    size_t start = line->at ? (size_t)(line->at - source->text) + line->length + 1 : 0;
    if (start >= source->length)
        return false;
    const char *end = memchr(source->text + start, '\n', source->length - start);
    line->at = source->text + start;
    line->length = end ? (size_t)(end - line->at) : source->length - start;
    return true;
}

bool source_number(const Source *source, Span word, double *value, Error *err) {
    return span_number(word, value) || source_error(source, word.at, err, "'%.*s' %s",
                                                    SPAN_QUOTED(word), span_number_fault(word));
}

bool source_unknown(const Source *source, Span word, const char *what, const char *const *names,
                    Error *err) {
    Nearest nearest = {.word = word};
    nearest_offer_choices(&nearest, names);
    return source_error(source, word.at, err, "unknown %s '%.*s'%s", what, SPAN_QUOTED(word),
                        nearest.hint);
}

void notes_add(Notes *notes, NoteKind kind, const Source *source, const char *at,
               const char *format, ...) {
    if (notes->count == NOTES_MAX)
        return;
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    make_printable(note.message);
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i].message, note.message) == 0)
            return;
    if (source && at) {
        SourcePos pos = source_pos(source, at);
        note.line = pos.line;
        note.column = pos.column;
    }
    notes->items[notes->count++] = note;
}
