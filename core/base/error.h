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

// Each takes a format as printf() does, and returns false.
PRINTF_LIKE(4) bool error_set(Error *err, ErrorKind kind, SourcePos pos, const char *format, ...);
#define error_at(err, ...) error_set(err, ERROR_INPUT, __VA_ARGS__) // a SourcePos comes first
#define error_input(err, ...) error_set(err, ERROR_INPUT, (SourcePos){0}, __VA_ARGS__)
#define error_machine(err, ...) error_set(err, ERROR_MACHINE, (SourcePos){0}, __VA_ARGS__)
#define error_out_of_memory(err) error_machine(err, "out of memory")
