#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *err, ErrorKind kind, SourcePos pos, const char *format, ...) {
    // Built aside, because the arguments may point into the error that is being replaced.
    Error next = {.kind = kind, .line = pos.line, .column = pos.column};
    (void)snprintf(next.file, sizeof next.file, "%s", pos.file ? pos.file : "");
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *err = next;
    return false;
}
