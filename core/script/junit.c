#include "core/script/junit.h"

#include <glib.h>
#include <stb_ds.h>

#include "core/base/files/output.h"

// GLib escapes the arguments. But XML has no way at all to write most control characters, U+FFFF,
// or bytes that are not UTF-8, so text goes through this first.
static char *as_xml_characters(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        bool allowed = c < ' ' ? c == '\t' || c == '\n' : c < 0xfffd || c > 0xffff;
        g_string_append_unichar(result, allowed ? c : '?');
    }
    return g_string_free(result, false);
}

// `fault` is the element that says how the case went wrong, or NULL.
static void add_case(GString *xml, const char *raw_file, int line, const char *raw_name,
                     const char *fault, const char *raw_message) {
    g_autofree char *file = as_xml_characters(raw_file);
    g_autofree char *name = as_xml_characters(raw_name);
    g_autofree char *message = as_xml_characters(raw_message);
    g_autofree char *start = g_markup_printf_escaped(
        "<testcase classname=\"%s\" name=\"%s\" file=\"%s\" line=\"%d\">", file, name, file, line);
    g_autofree char *content =
        fault
            ? g_markup_printf_escaped("<%s message=\"%s\">%s</%s>", fault, message, message, fault)
            : g_markup_printf_escaped("<system-out>%s</system-out>", message);
    g_string_append_printf(xml, "  %s\n   %s\n  </testcase>\n", start, content);
}

static void add_suite(GString *xml, const ScriptResult *result) {
    const Error *error = &result->error;
    int errors = error->kind != ERROR_NONE;
    g_autofree char *file = as_xml_characters(result->file);
    g_autofree char *start = g_markup_printf_escaped(
        " <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" time=\"%.3f\">\n", file,
        result->passed + result->failed + errors, result->failed, errors, result->seconds);
    g_string_append(xml, start);
    for (size_t i = 0; i < arrlenu(result->outcomes); i++) {
        const Outcome *outcome = &result->outcomes[i];
        if (outcome->kind > OUTCOME_UPDATED)
            continue;
        g_autofree char *name = g_strdup_printf("line %d: %s%s%s", outcome->line, outcome->label,
                                                outcome->label[0] ? ": " : "", outcome->command);
        add_case(xml, file, outcome->line, name, outcome->kind == OUTCOME_FAILED ? "failure" : NULL,
                 outcome->message);
    }
    if (errors)
        add_case(xml, error->file[0] ? error->file : file, error->line, "the script runs", "error",
                 error->message);
    g_string_append(xml, " </testsuite>\n");
}

bool junit_write(const char *path, const ScriptResult *results, size_t count, Error *err) {
    g_autoptr(GString) xml =
        g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for (size_t i = 0; i < count; i++)
        add_suite(xml, &results[i]);
    g_string_append(xml, "</testsuites>\n");
    return output_save(path, xml->str, xml->len, err);
}
