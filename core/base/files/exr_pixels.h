// Reading the colours of an OpenEXR file, however it keeps them.
#pragma once

#include "core/base/error.h"
#include "core/base/panorama.h"

bool exr_pixels_is_exr(const char *path);

// Asked before any memory is taken for a picture of this size.
typedef bool ExrSizeCheck(int64_t width, int64_t height, Error *err);

// Gives a zeroed panorama the display window of the file's first part, black where it has no data.
// The values are as in the file. The caller frees `rgb`, even after a failure, whose message does
// not name the file.
bool exr_pixels_read(const char *path, ExrSizeCheck *check_size, Panorama *panorama, Error *err);
