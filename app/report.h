// Messages for the user, on standard error, as "file:line:column: kind: message".
#pragma once

#include "core/base/text/source.h"

void report_error(const Error *err);         // with the excerpt below
char *report_format_error(const Error *err); // that text; the caller frees it with g_free()

PRINTF_LIKE(2) void report(const char *kind, const char *format, ...);
#define report_warning(...) report("warning", __VA_ARGS__)
#define report_note(...) report("note", __VA_ARGS__)
// `quiet` leaves out all but warnings.
void report_scene_note(const char *file, const Note *note, bool quiet);
