#include "core/scene/builtin.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

const Builtin *builtin_find(const Builtin *list, const char *name) {
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0 || strcmp(list->file, name) == 0)
            return list;
    return NULL;
}

const Builtin *builtin_unless_file(const Builtin *list, const char *name) {
    const Builtin *found = builtin_find(list, name);
    bool is_file = g_file_test(name, G_FILE_TEST_EXISTS) && !g_file_test(name, G_FILE_TEST_IS_DIR);
    return found && !is_file && strcmp(found->name, name) == 0 ? found : NULL;
}
