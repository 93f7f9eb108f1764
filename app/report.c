#include "app/report.h"

#include <glib.h>
#include <stdio.h>

static char *format_message(SourcePos pos, const char *kind, const char *message,
                            const char *excerpt) {
    GString *text = g_string_new(pos.file && *pos.file ? pos.file : "thicket");
    if (pos.line > 0)
        g_string_append_printf(text, pos.column > 0 ? ":%d:%d" : ":%d", pos.line, pos.column);
    g_string_append_printf(text, ": %s: %s\n%s%s", kind, message, excerpt,
                           !*excerpt || g_str_has_suffix(excerpt, "\n") ? "" : "\n");
    return g_string_free(text, false);
}

static void print(char *text) {
    (void)fputs(text, stderr);
    g_free(text);
}

char *report_format_error(const Error *err) {
    return format_message((SourcePos){err->file, err->line, err->column}, "error", err->message,
                          err->excerpt);
}

void report_error(const Error *err) {
    print(report_format_error(err));
}

void report(const char *kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    print(format_message((SourcePos){0}, kind, message, ""));
}

void report_scene_note(const char *file, const Note *note, bool quiet) {
    if (!quiet || note->kind == NOTE_WARNING)
        print(format_message((SourcePos){*note->file ? note->file : file, note->line, note->column},
                             note->kind == NOTE_WARNING ? "warning" : "note", note->message, ""));
}
