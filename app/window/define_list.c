#include "app/window/define_list.h"

#include <glib.h>
#include <stb_ds.h>

static bool same_name(const char *define, const char *other) {
    return strncmp(define, other, strcspn(other, "=") + 1) == 0;
}

const char **define_list_copy(const char **defines, const char *but) {
    const char **copy = NULL;
    for (size_t i = 0; i < arrlenu(defines); i++)
        if (!but || !same_name(defines[i], but))
            arrput(copy, defines[i]);
    return copy;
}

const char **define_list_restore(const char **defines, const char **given) {
    const char **restored = NULL;
    for (size_t i = 0; i < arrlenu(defines); i++)
        for (size_t j = 0; j < arrlenu(given); j++)
            if (same_name(defines[i], given[j]))
                define_list_put(&restored, given[j]);
    return restored;
}

void define_list_put(const char ***defines, const char *define) {
    for (size_t i = arrlenu(*defines); i-- > 0;) {
        if (same_name((*defines)[i], define)) {
            (*defines)[i] = g_intern_string(define);
            return;
        }
    }
    arrput(*defines, g_intern_string(define));
}

bool define_list_equal(const char **a, const char **b) {
    bool same = arrlenu(a) == arrlenu(b);
    for (size_t i = 0; same && i < arrlenu(a); i++)
        same = strcmp(a[i], b[i]) == 0;
    return same;
}
