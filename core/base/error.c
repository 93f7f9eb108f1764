#include "core/base/error.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 4, 0))) static void fill(Error *err, ErrorKind kind, SourcePos pos,
                                                       const char *format, va_list arguments) {
    // Built aside, because the arguments may point into the error that is being replaced.
    Error next = {.kind = kind, .line = pos.line, .column = pos.column};
    (void)snprintf(next.file, sizeof next.file, "%s", pos.file ? pos.file : "");
    (void)vsnprintf(next.message, sizeof next.message, format, arguments);
    *err = next;
}

bool error_at(Error *err, SourcePos pos, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_INPUT, pos, format, arguments);
    va_end(arguments);
    return false;
}

bool error_input(Error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_INPUT, (SourcePos){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool error_machine(Error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(err, ERROR_MACHINE, (SourcePos){0}, format, arguments);
    va_end(arguments);
    return false;
}

bool error_out_of_memory(Error *err) {
    return error_machine(err, "out of memory");
}
