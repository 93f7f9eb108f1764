// Failures: a function returns false or NULL and fills the caller's Error. Only app/ prints.
#pragma once

#include <stdbool.h>

enum { ERROR_PATH_SIZE = 1024, ERROR_MESSAGE_SIZE = 1024, ERROR_EXCERPT_SIZE = 512 };

// The values are the program's exit statuses.
typedef enum { ERROR_NONE = 0, ERROR_INPUT = 2, ERROR_MACHINE = 3 } ErrorKind;

typedef struct {
    const char *file;
    int line, column; // from 1; 0 where unknown
} SourcePos;

// Plain data: it points to nothing, so it outlives whatever failed.
typedef struct {
    ErrorKind kind;
    char file[ERROR_PATH_SIZE]; // empty where there is no place
    int line, column;
    char message[ERROR_MESSAGE_SIZE];
    char excerpt[ERROR_EXCERPT_SIZE]; // the faulty line above a caret; may be empty
} Error;

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// Each returns false.
PRINTF_LIKE(3) bool error_at(Error *err, SourcePos pos, const char *format, ...);
PRINTF_LIKE(2) bool error_input(Error *err, const char *format, ...);
PRINTF_LIKE(2) bool error_machine(Error *err, const char *format, ...);
bool error_out_of_memory(Error *err);
