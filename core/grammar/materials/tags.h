// What a file's settings say of each tag. They hold throughout, wherever they stand.
#pragma once

#include "core/grammar/material.h"
#include "core/grammar/reader.h"

typedef SETTING_OF(Material) MaterialSetting;

struct TagSettings {
    char *key; // the tag, in lower case
    MaterialSetting material;
    NumberSetting reflection; // these two are Structure Synth's
    VectorSetting phong;
};

#define DEFAULT_TAG span_of("default")

// Adds a tag that is new. The result is good until the next call.
TagSettings *tag_settings(Reader *reader, Span tag);

// Once the whole file is read, starts the grammar's list of materials with the default. The sets
// are those of the top level, and the result is the scene's phong.
Vec3 tags_settle(Reader *reader, uint32_t first_set, uint32_t set_count);

// After that, finds a tag's material in the list, or adds it. One too many is reported at `place`.
bool tag_find_material(Reader *reader, Span tag, Vec3 phong, uint32_t place, uint32_t *index);
