#include "core/scene/builtin.h"

#include <string.h>

const Builtin *builtin_find(const Builtin *list, const char *name) {
    for (; list->name; list++)
        if (strcmp(list->name, name) == 0 || strcmp(list->file, name) == 0)
            return list;
    return NULL;
}
