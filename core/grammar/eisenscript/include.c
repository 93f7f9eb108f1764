#include "core/grammar/eisenscript/include.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/digest.h"

enum { MAX_DEPTH = 32, MAX_INCLUDES = 1000 };

// A file that is being read.
typedef struct File {
    Source source;
    struct stat status;
    const struct File *includer;
    int depth;
} File;

typedef struct {
    Reader *reader;
    Source joined;
    size_t bytes; // of all the files so far
    bool in_comment;
} Joiner;

// As in the lexer, the three marks count everywhere, even inside another comment.
static void follow_comments(Joiner *joiner, Span line) {
    for (const char *p = line.at; p + 1 < line.at + line.length; p++) {
        bool opens = p[0] == '/' && p[1] == '*';
        bool closes = p[0] == '*' && p[1] == '/';
        joiner->in_comment = opens || (joiner->in_comment && !closes);
        p += opens || closes || (p[0] == '/' && p[1] == '/');
    }
}

static bool split_directive(Span line, Span *name) {
    line = span_trim(line);
    Span before;
    return span_starts(line, "#include") && span_split(&line, '"', &before) &&
           span_is(span_trim(before), "#include") && span_split(&line, '"', name);
}

// Each failure is left without a place.
static bool open_file(Joiner *joiner, File *file, const char *path, Error *err) {
    if (stat(path, &file->status) != 0)
        return error_input(err, "cannot read '%s': %s", path, strerror(errno));
    if (!S_ISREG(file->status.st_mode))
        return error_input(err, "cannot include '%s': it is not a regular file", path);
    char chain[ERROR_MESSAGE_SIZE] = "";
    for (const File *outer = file->includer; outer; outer = outer->includer) {
        g_autofree char *longer = g_strconcat(outer->source.name, " -> ", chain, NULL);
        g_strlcpy(chain, longer, sizeof chain);
        if (outer->status.st_dev == file->status.st_dev &&
            outer->status.st_ino == file->status.st_ino)
            return error_input(err, "the file includes itself: %s%s", chain, path);
    }
    if (file->depth > MAX_DEPTH || arrlenu(joiner->reader->grammar->files) == MAX_INCLUDES)
        return error_input(err, "past the limit of %d includes, %d deep: %s%s", MAX_INCLUDES,
                           MAX_DEPTH, chain, path);
    if (!source_read(&file->source, path, err))
        return false;
    reader_add_file(joiner->reader, path, "an included file",
                    digest_add(DIGEST_START, file->source.text, file->source.length));
    joiner->bytes += file->source.length;
    return joiner->bytes <= SOURCE_MAX_BYTES ||
           error_input(err, "the files together are past the limit of %d bytes", SOURCE_MAX_BYTES);
}

static bool join(Joiner *joiner, const File *file);

static bool include(Joiner *joiner, const File *includer, Span name) {
    Error *err = joiner->reader->err;
    g_autofree char *path = reader_path_beside(includer->source.name, name);
    File file = {.includer = includer, .depth = includer->depth + 1};
    bool opened = open_file(joiner, &file, path, err);
    if (!opened && err->line == 0)
        source_error(&includer->source, name.at, err, "%s", err->message);
    bool ok = opened && join(joiner, &file);
    source_finish(&file.source);
    return ok;
}

// Each directive is blanked out, and the text that it names goes before its line.
static bool join(Joiner *joiner, const File *file) {
    const Source *source = &file->source;
    Span waiting = {source->text, source->length};
    SourcePos from = {source->name, 1, 1};
    int number = 1;
    for (Span line = {0}, name; source_next_line(source, &line); number++) {
        if (!joiner->in_comment && split_directive(line, &name)) {
            size_t before = (size_t)(line.at - waiting.at);
            source_append(&joiner->joined, (Span){waiting.at, before}, from);
            if (!include(joiner, file, name))
                return false;
            size_t length = (size_t)(name.at - line.at) + name.length + 1;
            Span rest = span_trim(span_from(line, length)); // as other languages end a line
            memset((char *)line.at, ' ',
                   span_starts(rest, "#") || span_is(rest, ";") ? line.length : length);
            waiting = span_from(waiting, before);
            from.line = number;
        }
        follow_comments(joiner, line);
    }
    source_append(&joiner->joined, waiting, from);
    return true;
}

bool include_files(Reader *reader) {
    Source *source = &reader->grammar->source;
    bool any = false;
    for (Span line = {0}, name; !any && source_next_line(source, &line);)
        any = split_directive(line, &name);
    if (!any)
        return true;
    File top = {.source = *source};
    (void)stat(source->name, &top.status); // a built-in scene has no file
    Joiner joiner = {reader, {.name = g_strdup(source->name)}, source->length, false};
    bool ok = join(&joiner, &top);
    source_finish(source);
    *source = joiner.joined;
    return ok;
}
