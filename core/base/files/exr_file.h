// Writing OpenEXR files, as output.h describes, and reading their text back.
#pragma once

#include <stddef.h>

#include "core/base/error.h"

typedef struct {
    const char *name;
    const float *values; // the top row comes first
} ExrChannel;

typedef struct {
    const char *key;   // at most 24 bytes
    const char *value; // UTF-8, and not empty
} ExrText;

// Every channel is kept as 32-bit floats, without loss.
typedef struct {
    int width, height;
    const ExrChannel *channels; // in any order
    size_t channel_count;
    const ExrText *texts;
    size_t text_count;
} ExrDesc;

bool exr_file_write(const char *path, const ExrDesc *desc, Error *err);

// Hands over each text of the header, and fails unless all the file's rows are there.
typedef void ExrTextReader(void *context, const char *key, const char *value);
bool exr_file_read_texts(const char *path, ExrTextReader *reader, void *context, Error *err);
