// Reads the words of one line of a script into a step. A function that fails reports what is wrong
// at its place in the line.
#pragma once

#include "core/script/script.h"

typedef struct Syntax Syntax;

typedef struct {
    const Source *source;
    const Syntax *syntax;
    Span rest;
    Step *step;
    Error *err;
} LineReader;

bool line_at_end(const LineReader *reader);
bool line_keyword(LineReader *reader, const char *keyword); // takes it only if it comes next

// `what` names the value in a message.
bool line_take(LineReader *reader, const char *what, Span *word);
bool line_choice(LineReader *reader, const char *what, const char *const *names, int *choice);
bool line_number(LineReader *reader, const char *what, double min, double max, double *value);
bool line_whole(LineReader *reader, const char *what, double min, double max, double *value);
bool line_int(LineReader *reader, const char *what, int min, int max, int *value);

// These set the step's name.
bool line_name(LineReader *reader); // to the next word
bool line_set_name(LineReader *reader, Span word);
bool line_set_file(LineReader *reader, Span word); // named from the script's folder
