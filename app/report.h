// Messages for the user, on standard error.
#pragma once

#include <stdio.h>

#include "core/base/error.h"
#include "core/base/text/source.h"

// As "file:line:column: error: cause", with the excerpt below.
void report_error(const Error *err);
void report_error_to(FILE *out, const Error *err);
PRINTF_LIKE(1) void report_warning(const char *format, ...);
PRINTF_LIKE(1) void report_note(const char *format, ...);
// `quiet` leaves out all but the warnings.
void report_notes(const char *file, const Notes *notes, bool quiet);
