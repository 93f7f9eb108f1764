// A text file in memory, as people save it, and messages that point into it.
#pragma once

#include <stdint.h>

#include "core/base/error.h"
#include "core/base/span.h"

enum { SOURCE_MAX_BYTES = 16 << 20, NOTES_MAX = 32 };

// A stretch of a text that was joined from several files. It starts at the start of a line.
typedef struct {
    size_t start; // offset into the joined text
    char *file;
    int line; // in that file
} SourcePart;

// Owns all that it points to. The text has no byte-order mark, ends its lines with \n alone, has a
// tab for each no-break or zero-width space, and has a NUL after its last byte. It may hold any
// other bytes, NUL included.
typedef struct {
    char *name;
    char *text;
    size_t length;
    SourcePart *parts; // an stb_ds array, in order; empty if all the text is from `name`
} Source;

// Both copy what they keep. UTF-16 and text above SOURCE_MAX_BYTES are refused.
bool source_init(Source *source, const char *name, const char *bytes, size_t length, Error *err);
bool source_read(Source *source, const char *path, Error *err);
Source source_copy(const Source *source);
void source_finish(Source *source); // accepts a zeroed source

// Replaces each spelling in the first column by the one beside it, which is no longer. NULL ends
// the rows.
void source_respell(Source *source, const char *const (*spellings)[2]);
// Adds whole lines, which messages will place at `from` and after. Ends the last if need be.
void source_append(Source *source, Span lines, SourcePos from);

// `at` points into the text. Columns count UTF-8 characters. Both scan the text up to `at`, so
// keep pointers or offsets, and ask only when there is something to report.
SourcePos source_pos(const Source *source, const char *at);
// Fills the excerpt too. Returns false.
PRINTF_LIKE(4)
bool source_error(const Source *source, const char *at, Error *err, const char *format, ...);

// Steps a span, zeroed at first, to the next line, without its \n. False after the last.
bool source_next_line(const Source *source, Span *line);

// As span_read_number() and span_unknown(), for a word in the source's text.
bool source_number(const Source *source, Span word, double *value, Error *err);

bool source_unknown(const Source *source, Span word, const char *what, const char *const *names,
                    Error *err);

// Remarks that do not stop the work. Zeroed, the list is empty.
typedef enum { NOTE_REMARK, NOTE_WARNING } NoteKind;
typedef struct {
    NoteKind kind;
    char file[ERROR_PATH_SIZE]; // empty where there is no place
    int line, column;
    char message[256];
} Note;
typedef struct {
    Note items[NOTES_MAX];
    size_t count;
} Notes;

// `source` and `at` may be NULL. A message that the list has already, or has no room for, is
// dropped.
PRINTF_LIKE(5)
void notes_add(Notes *notes, NoteKind kind, const Source *source, const char *at,
               const char *format, ...);
