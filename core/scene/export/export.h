// A scene's objects as CSV, OBJ or PLY, written as they are derived.
#pragma once

#include <stdio.h>

#include "core/scene/scene.h"

enum { EXPORT_MAX_OBJECTS = 50000000 };
typedef enum { EXPORT_CSV, EXPORT_OBJ, EXPORT_PLY } ExportFormat;

// By the name's ending; "-" takes CSV.
bool export_format(const char *path, ExportFormat *format, Error *err);
bool export_check_size(const Scene *scene, Error *err);
// `time` is in seconds.
bool export_write(const Scene *scene, double time, ExportFormat format, FILE *out, Error *err);
