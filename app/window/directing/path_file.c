#include "app/window/directing/path_file.h"

#include <errno.h>
#include <stb_ds.h>
#include <unistd.h>

#include "core/base/files/file.h"
#include "core/base/files/output.h"
#include "core/base/text/source.h"
#include "core/scene/builtin.h"

GString *path_file_read(const char *file, Error *err) {
    const Builtin *builtin = builtin_unless_file(BUILTIN_PATHS, file);
    if (builtin)
        return g_string_new_len(builtin->text, (gssize)builtin->length);
    if (!g_file_test(file, G_FILE_TEST_EXISTS))
        return g_string_new("");
    size_t length = 0;
    g_autofree char *text = file_read(file, SOURCE_MAX_BYTES, &length, err);
    return text ? g_string_new_len(text, (gssize)length) : NULL;
}

static void forget_last(PathHistory *history) {
    PathSave save = arrpop(history->saves);
    if (save.before)
        g_string_free(save.before, true);
    g_string_free(save.after, true);
}

void path_history_finish(PathHistory *history) {
    while (arrlenu(history->saves) > 0)
        forget_last(history);
    arrfree(history->saves);
}

static bool still_holds(const char *file, const GString *text, Error *err) {
    g_autoptr(GString) now = path_file_read(file, err);
    return now &&
           (g_string_equal(now, text) || error_input(err, "'%s' has been edited meanwhile", file));
}

bool path_file_can_change(const char *file, Error *err) {
    if (builtin_unless_file(BUILTIN_PATHS, file))
        return error_input(err, "the path '%s' is built in, and cannot be changed", file);
    return !output_is_stream(file) ||
           error_input(err, "'%s' is not a regular file, and cannot be changed", file);
}

static bool exchange(const char *file, const GString *from, const GString *to, Error *err) {
    g_auto(Output) out = {0};
    return path_file_can_change(file, err) && output_open(&out, file, err) &&
           output_write(&out, to->str, to->len, err) && still_holds(file, from, err) &&
           output_commit(&out, err);
}

static GString *copy_of(const GString *text) {
    return g_string_new_len(text->str, (gssize)text->len);
}

bool path_history_save(PathHistory *history, const char *file, const GString *before,
                       const GString *after, Error *err) {
    bool existed =
        g_file_test(file, G_FILE_TEST_EXISTS) || g_file_test(file, G_FILE_TEST_IS_SYMLINK);
    if (!exchange(file, before, after, err))
        return false;
    arrput(history->saves,
           ((PathSave){g_intern_string(file), existed ? copy_of(before) : NULL, copy_of(after)}));
    return true;
}

static bool take_back(const PathSave *save, Error *err) {
    if (save->before)
        return exchange(save->file, save->after, save->before, err);
    return still_holds(save->file, save->after, err) &&
           (unlink(save->file) == 0 ||
            error_machine(err, "cannot remove '%s': %s", save->file, strerror(errno)));
}

const char *path_history_undo(PathHistory *history, Error *err) {
    if (arrlenu(history->saves) == 0) {
        error_input(err, "no change to a path is left to undo");
        return NULL;
    }
    const char *file = arrlast(history->saves).file;
    if (!take_back(&arrlast(history->saves), err))
        return NULL;
    forget_last(history);
    return file;
}
