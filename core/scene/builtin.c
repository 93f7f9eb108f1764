#include "core/scene/builtin.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "core/base/span.h"

const Builtin *builtin_find(const Builtin *list, const char *name) {
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0 || strcmp(list->file, name) == 0)
            return list;
    return NULL;
}

const Builtin *builtin_unless_path(const Builtin *list, const char *name, const char *path) {
    const Builtin *found = builtin_find(list, name);
    bool is_file = g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_DIR);
    return found && !is_file && strcmp(found->name, name) == 0 ? found : NULL;
}

const Builtin *builtin_unless_file(const Builtin *list, const char *name) {
    return builtin_unless_path(list, name, name);
}

void builtin_suggest(const Builtin *list, const char *name, Error *err) {
    Suggestion suggestion = {.word = span_of(name)};
    for (; list->name; list++)
        suggestion_offer(&suggestion, list->name);
    if (suggestion.name)
        error_at(err, (SourcePos){.file = err->file}, "%s%s", err->message, suggestion.hint);
}
