#include "core/grammar/cpfg/files.h"

#include <glib.h>
#include <string.h>

#include "core/base/digest.h"
#include "core/base/files/file.h"

enum { MOST_FILES = 1000, MOST_COLOR_BYTES = 1 << 20 };

// Even an empty file has a line, for a message to point at.
static void append(Source *joined, const Source *file, Text *text) {
    uint32_t start = (uint32_t)joined->length;
    source_append(joined, file->length ? (Span){file->text, file->length} : span_of("\n"),
                  (SourcePos){file->name, 1, 1});
    text_append_span(text, (Span){joined->text + start, joined->length - start}, start, 1);
}

void files_take_model(Reader *reader, Text *text) {
    Source *source = &reader->grammar->source;
    Source model = *source;
    *source = (Source){.name = g_strdup(model.name)};
    append(source, &model, text);
    source_finish(&model);
}

// A pipe or a device could keep it waiting for ever.
static bool check_readable(const Reader *reader, const char *path) {
    if (arrlenu(reader->grammar->files) == MOST_FILES)
        return error_input(reader->err, "past the limit of %d files", MOST_FILES);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           error_input(reader->err, "cannot read '%s': it is not a regular file", path);
}

bool files_read_text(Reader *reader, const char *path, const char *role, uint32_t named_at,
                     Text *text) {
    Grammar *grammar = reader->grammar;
    Error *err = reader->err;
    Source file = {0};
    bool ok =
        check_readable(reader, path) && source_read(&file, path, err) &&
        (grammar->source.length + file.length <= SOURCE_MAX_BYTES ||
         error_input(err, "the files together are past the limit of %d bytes", SOURCE_MAX_BYTES));
    if (ok) {
        reader_add_file(reader, path, role, digest_add(DIGEST_START, file.text, file.length));
        append(&grammar->source, &file, text);
    } else if (err->line == 0 && named_at != NAMED_BY_OPTION) {
        grammar_error(grammar, named_at, err, "%s", err->message);
    }
    source_finish(&file);
    return ok;
}

uint8_t *files_read_bytes(Reader *reader, const char *path, const char *role, size_t *length) {
    char *bytes = check_readable(reader, path)
                      ? file_read(path, MOST_COLOR_BYTES, length, reader->err)
                      : NULL;
    if (bytes)
        reader_add_file(reader, path, role, digest_add(DIGEST_START, bytes, *length));
    return (uint8_t *)bytes;
}

bool files_find(Reader *reader, const char *ending, const char *option, bool only_by_stem,
                char **path) {
    const char *model = grammar_name(reader->grammar);
    g_autofree char *folder = g_path_get_dirname(model);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    Span stem = span_of(basename(model));
    stem.length -= strlen(".l");
    g_autofree char *found = NULL;
    int count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        const char *dot = strrchr(name, '.');
        if (!dot || !span_is(span_of(dot), ending))
            continue;
        if (span_equal((Span){name, (size_t)(dot - name)}, stem)) {
            *path = reader_path_beside(model, span_of(name));
            return true;
        }
        // The control panels of the Virtual Laboratory have these endings too.
        if (!only_by_stem && *name != '.' && !span_starts(span_of(name), "panel") && count++ == 0)
            found = reader_path_beside(model, span_of(name));
    }
    if (count > 1)
        return error_at(reader->err, (SourcePos){.file = model},
                        "there are %d %s files beside the model; choose one with %s", count, ending,
                        option);
    *path = g_steal_pointer(&found);
    return true;
}

Text files_enter(Reader *reader, Text text, Span *contents) {
    Text outer = reader->text;
    text_append_span(&text, (Span){"\n", 2}, text.places ? arrlast(text.places) : 0, 0);
    reader->text = text;
    *contents = (Span){text.bytes, arrlenu(text.bytes) - 1};
    return outer;
}

void files_leave(Reader *reader, Text outer) {
    text_finish(&reader->text);
    reader->text = outer;
}
