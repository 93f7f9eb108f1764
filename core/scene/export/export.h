// A scene's objects as CSV, OBJ or PLY, written as they are derived; or an L-system's word.
#pragma once

#include <stdio.h>

#include "core/scene/scene.h"

enum { EXPORT_MAX_OBJECTS = 50000000 };
typedef enum { EXPORT_CSV, EXPORT_OBJ, EXPORT_PLY, EXPORT_WORD } ExportFormat;

// By the name's ending; "-" takes CSV.
bool export_format(const char *path, ExportFormat *format, Error *err);
// Refuses a scene that the format cannot hold.
bool export_check(const Scene *scene, ExportFormat format, Error *err);
// `time` is in seconds.
bool export_write(const Scene *scene, double time, ExportFormat format, FILE *out, Error *err);
