#include "app/window/watching/file_search.h"

#include <glib.h>
#include <stb_ds.h>

#include "core/base/clock.h"
#include "core/base/digest.h"
#include "core/base/files/file.h"
#include "core/grammar/parse.h"
#include "core/scene/import/import.h"

// A text that is slow to fail takes no more than a twentieth of the window's time.
static const double LEAST_PAUSE_SECONDS = 0.3, PAUSE_PER_READING = 20;

static uint64_t digest_of(const Error *err) {
    g_autofree char *text =
        g_strdup_printf("%s:%d:%d: %s", err->file, err->line, err->column, err->message);
    return digest_add(DIGEST_START, text, strlen(text));
}

void file_search_start(FileSearch *search, const Error *failure) {
    if (!search->active)
        *search = (FileSearch){.active = true, .mistake = digest_of(failure)};
}

// Returns whether any was new.
static bool watch_files(FileWatch *watch, const Grammar *grammar) {
    size_t known = arrlenu(watch->files);
    FOR_EACH_OF (const NamedFile, file, grammar->files, 0, arrlenu(grammar->files))
        file_watch_add(watch, grammar->texts + file->path, NULL);
    if (grammar->settings.environment.given)
        file_watch_add(watch, grammar->texts + grammar->settings.environment.text, NULL);
    return arrlenu(watch->files) > known;
}

// One that is missing may yet appear in any of the places where it is looked for.
static bool has_environment(const Grammar *grammar, Error *err) {
    TextSetting named = grammar->settings.environment;
    return !named.given || g_file_test(grammar->texts + named.text, G_FILE_TEST_EXISTS) ||
           error_input(err, "no environment");
}

// All of a load that opens files. `*found` says whether any was new to the watch.
static bool read_files(const char *name, const Options *options, FileWatch *watch, bool *found,
                       Error *err) {
    size_t length = 0;
    GrammarDesc desc = options_grammar(options);
    g_autofree char *text = file_read(name, SOURCE_MAX_BYTES, &length, err);
    Grammar *grammar = text ? grammar_parse(name, text, length, &desc, err) : NULL;
    Pieces *pieces = NULL;
    AUTO_ARRAY const Compiled **list = NULL;
    bool ok = grammar && imports_load(grammar, false, 0, &pieces, &list, err);
    *found = ok && watch_files(watch, grammar);
    ok = ok && has_environment(grammar, err);
    pieces_destroy(pieces);
    grammar_destroy(grammar);
    return ok;
}

bool file_search_found(FileSearch *search, const char *name, const Options *options,
                       FileWatch *watch, double now) {
    if (!search->active || now < search->due || !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return false;
    double start = clock_seconds();
    Error err;
    bool found = false;
    search->active = !read_files(name, options, watch, &found, &err);
    search->due = now + fmax(LEAST_PAUSE_SECONDS, PAUSE_PER_READING * (clock_seconds() - start));
    if (!search->active)
        return found;
    uint64_t before = search->mistake;
    search->mistake = digest_of(&err);
    return found || search->mistake != before;
}
