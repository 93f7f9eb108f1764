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

// Once the whole file is read. `phong` is the scene's.
Material tag_material(Reader *reader, Span tag, Vec3 phong);

// Finds a material in the grammar's list, which has the default already, or adds it. One too many
// is reported at `at`.
bool tag_share_material(Reader *reader, const char *at, Material material, uint32_t *index);
