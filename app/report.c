#include "app/report.h"

#include <stdarg.h>
#include <string.h>

static void print_place(FILE *out, SourcePos pos, const char *kind) {
    (void)fputs(pos.file && *pos.file ? pos.file : "thicket", out);
    if (pos.line > 0)
        (void)fprintf(out, ":%d", pos.line);
    if (pos.line > 0 && pos.column > 0)
        (void)fprintf(out, ":%d", pos.column);
    (void)fprintf(out, ": %s: ", kind);
}

void report_error_to(FILE *out, const Error *err) {
    print_place(out, (SourcePos){err->file, err->line, err->column}, "error");
    (void)fprintf(out, "%s\n", err->message);
    size_t length = strlen(err->excerpt);
    if (length > 0)
        (void)fprintf(out, "%s%s", err->excerpt, err->excerpt[length - 1] == '\n' ? "" : "\n");
}

void report_error(const Error *err) {
    report_error_to(stderr, err);
}

__attribute__((format(printf, 2, 0))) static void print_line(const char *kind, const char *format,
                                                             va_list arguments) {
    print_place(stderr, (SourcePos){0}, kind);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
}

void report_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("warning", format, arguments);
    va_end(arguments);
}

void report_note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("note", format, arguments);
    va_end(arguments);
}

void report_notes(const char *file, const Notes *notes, bool quiet) {
    for (const Note *note = notes->items; note < notes->items + notes->count; note++) {
        if (quiet && note->kind != NOTE_WARNING)
            continue;
        print_place(stderr, (SourcePos){*note->file ? note->file : file, note->line, note->column},
                    note->kind == NOTE_WARNING ? "warning" : "note");
        (void)fprintf(stderr, "%s\n", note->message);
    }
}
