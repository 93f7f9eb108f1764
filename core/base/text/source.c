#include "core/base/text/source.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/containers.h"
#include "core/base/files/file.h"

enum { EXCERPT_REACH = 100 }; // bytes shown on each side of a place

void source_respell(Source *source, const char *const (*spellings)[2]) {
    bool may_start[256] = {false};
    for (size_t i = 0; spellings[i][0]; i++)
        may_start[(unsigned char)*spellings[i][0]] = true;
    char *out = source->text;
    for (const char *at = out; at < source->text + source->length;) {
        const char *const(*row)[2] = may_start[(unsigned char)*at] ? spellings : NULL;
        while (row && **row && strncmp(at, **row, strlen(**row)) != 0)
            row++;
        if (row && **row) {
            out = mempcpy(out, (*row)[1], strlen((*row)[1]));
            at += strlen(**row);
        } else {
            *out++ = *at++;
        }
    }
    *out = '\0';
    source->length = (size_t)(out - source->text);
}

bool source_init(Source *source, const char *name, const char *bytes, size_t length, Error *err) {
    // Pasting from a web page leaves the last three, and nobody can see them.
    static const char *const BLANKS[][2] = {{"\r\n", "\n"},   {"\r", "\n"},     {"\u00a0", "\t"},
                                            {"\u200b", "\t"}, {"\ufeff", "\t"}, {NULL}};
    *source = (Source){0};
    Span text = {bytes, length};
    if (length > SOURCE_MAX_BYTES)
        return error_input(err, "'%s' is larger than the limit of %d bytes", name,
                           SOURCE_MAX_BYTES);
    if (span_starts(text, "\xff\xfe") || span_starts(text, "\xfe\xff"))
        return error_at(err, (SourcePos){name, 1, 1}, "the file is in UTF-16; save it as UTF-8");
    if (span_starts(text, "\ufeff"))
        text = span_from(text, strlen("\ufeff"));
    *source = (Source){g_strdup(name), g_malloc0(length + 1), text.length, NULL};
    memcpy(source->text, text.at, text.length);
    source_respell(source, BLANKS);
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

void source_append(Source *source, Span lines, SourcePos from) {
    arrput(source->parts, ((SourcePart){source->length, g_strdup(from.file), from.line}));
    source->text = g_realloc(source->text, source->length + lines.length + 2);
    char *end = mempcpy(source->text + source->length, lines.at, lines.length);
    if (lines.length > 0 && end[-1] != '\n')
        *end++ = '\n';
    *end = '\0';
    source->length = (size_t)(end - source->text);
}

Source source_copy(const Source *source) {
    Source copy = {g_strdup(source->name), g_memdup2(source->text, source->length + 1),
                   source->length, NULL};
    FOR_EACH_OF (const SourcePart, part, source->parts, 0, arrlenu(source->parts))
        arrput(copy.parts, ((SourcePart){part->start, g_strdup(part->file), part->line}));
    return copy;
}

void source_finish(Source *source) {
    for (size_t i = 0; i < arrlenu(source->parts); i++)
        g_free(source->parts[i].file);
    arrfree(source->parts);
    g_free(source->name);
    g_free(source->text);
    *source = (Source){0};
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

SourcePos source_pos(const Source *source, const char *at) {
    SourcePart part = {0, source->name, 1};
    for (size_t i = 0; i < arrlenu(source->parts); i++)
        part = source->text + source->parts[i].start <= at ? source->parts[i] : part;
    SourcePos pos = {part.file, part.line, 1};
    for (const char *p = source->text + part.start; p < at; p++) {
        if (*p == '\n')
            pos = (SourcePos){part.file, pos.line + 1, 1};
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

__attribute__((format(printf, 3, 0))) static void
write_message(char *out, size_t size, const char *format, va_list arguments) {
    (void)vsnprintf(out, size, format, arguments);
    for (; *out; out++)
        *out = printable(*out);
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
    write_message(message, sizeof message, format, arguments);
    va_end(arguments);
    // Whatever was expected here, a quotation of this word would stop short and mislead.
    Span word = span_take_to_blank(&(Span){at, (size_t)(source->text + source->length - at)});
    bool binary = memchr(word.at, '\0', word.length) != NULL;
    error_at(err, source_pos(source, at), "%s",
             binary ? "this is not UTF-8 text: it holds a zero byte" : message);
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
    return span_read_number(word, value, err) ||
           source_error(source, word.at, err, "%s", err->message);
}

bool source_unknown(const Source *source, Span word, const char *what, const char *const *names,
                    Error *err) {
    span_unknown(word, what, names, err);
    return source_error(source, word.at, err, "%s", err->message);
}

void notes_add(Notes *notes, NoteKind kind, const Source *source, const char *at,
               const char *format, ...) {
    if (notes->count == NOTES_MAX)
        return;
    Note note = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    write_message(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i].message, note.message) == 0)
            return;
    if (source && at) {
        SourcePos pos = source_pos(source, at);
        g_strlcpy(note.file, pos.file, sizeof note.file);
        note.line = pos.line;
        note.column = pos.column;
    }
    notes->items[notes->count++] = note;
}
