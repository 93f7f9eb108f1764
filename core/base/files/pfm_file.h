// A picture's depths as a PFM file: little-endian, bottom row first.
#pragma once

#include "core/base/picture.h"

bool pfm_file_write(const char *path, const Picture *picture, Error *err); // as output.h describes
// Initialises `picture`, with no colours; the caller finishes it, even after a failure.
bool pfm_file_read(const char *path, Picture *picture, Error *err);
