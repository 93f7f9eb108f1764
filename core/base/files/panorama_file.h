// Reading a panorama from an OpenEXR or Radiance file. The contents tell which, not the name.
#pragma once

#include "core/base/error.h"
#include "core/base/panorama.h"

enum { PANORAMA_MAX_WIDTH = 16384, PANORAMA_MAX_HEIGHT = 8192 };

// A value that is negative or not a number becomes 0, and an infinite one the largest half float.
Panorama *panorama_file_read(const char *path, Error *err);
void panorama_destroy(Panorama *panorama); // accepts NULL
