// Writes options as text that a shell and options_parse() read back the same.
#pragma once

#include <glib.h>

#include "app/options/options.h"

// Each appends to `out`, with a blank before every word.
void format_word(GString *out, const char *word); // quoted if it needs to be
void format_seed(GString *out, const Options *options, const Scene *scene);
void format_model_files(GString *out, const Options *options);
void format_defines(GString *out, const Options *options);
void format_recorded(GString *out, const Options *options); // those rows that were given
void format_camera(GString *out, const Shot *shot);         // with the lens and the time
void format_size_and_shade(GString *out, const Shot *shot);
// What a path's keys give: of the light, see path_light(). `defines` may be NULL.
void format_keyed(GString *out, const Light *light, char *const *defines);

typedef struct {
    char text[112];
} SunText;

SunText format_sun(SunSetting sun); // the value of --sun that gives exactly this one
