#include "app/render/pattern.h"

#include <glib.h>
#include <stb_ds.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 20 };

// Reads what follows a %. Returns where its `d` is, or NULL.
static const char *read_width(const char *text, int *width) {
    char *end = NULL;
    long digits = *text == '0' ? strtol(text, &end, 10) : 0;
    const char *letter = end ? end : text;
    *width = (int)digits;
    return *letter == 'd' && digits <= MOST_DIGITS ? letter : NULL;
}

bool pattern_expand(const char *pattern, int frame, PatternName *name, Error *err) {
    *name = (PatternName){0};
    size_t length = 0;
    for (const char *at = pattern; *at; at++) {
        if (length + MOST_DIGITS >= sizeof name->text)
            return error_input(err, "the name '%.60s...' is too long", pattern);
        if (*at != '%' || *++at == '%') {
            name->text[length++] = *at;
            continue;
        }
        int width = 0;
        at = read_width(at, &width);
        if (!at)
            return error_input(err,
                               "in the name '%s', a %% must start %%d or %%0Nd (the frame number, "
                               "in at most %d digits) or %%%% (a percent sign)",
                               pattern, MOST_DIGITS);
        name->number_at = name->numbered ? name->number_at : length;
        length += (size_t)snprintf(name->text + length, MOST_DIGITS + 1, "%0*d", width, frame);
        name->numbered = true;
    }
    return true;
}

void pattern_list_frames(const char *pattern, int **frames) {
    PatternName name;
    if (!pattern || !pattern_expand(pattern, 0, &name, &(Error){0}) || !name.numbered)
        return;
    name.text[name.number_at] = '\0';
    const char *start = basename(name.text);
    g_autofree char *folder = g_path_get_dirname(name.text);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *entry = NULL; entries && (entry = g_dir_read_name(entries));) {
        if (!g_str_has_prefix(entry, start) || !g_ascii_isdigit(entry[strlen(start)]))
            continue;
        long frame = strtol(entry + strlen(start), NULL, 10);
        if (frame <= INT_MAX)
            arrput(*frames, (int)frame);
    }
}
