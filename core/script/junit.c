#include "core/script/junit.h"

#include <jansson.h>
#include <stb_ds.h>

#include "core/base/output.h"

size_t junit_count(const ScriptResult *result, OutcomeKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(result->outcomes); i++)
        count += result->outcomes[i].kind == kind;
    return count;
}

// XML has no way to write control characters, nor bytes that are not UTF-8.
static void write_text(FILE *out, const char *text) {
    json_t *as_utf8 = json_string(text);
    for (; *text; text++) {
        unsigned char c = (unsigned char)*text;
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\t' || c == '\n')
            (void)fprintf(out, "&#%d;", c);
        else
            (void)fputc(c < ' ' || (c >= 0x80 && !as_utf8) ? '?' : c, out);
    }
    json_decref(as_utf8);
}

static void write_attribute(FILE *out, const char *name, const char *value) {
    (void)fprintf(out, " %s=\"", name);
    write_text(out, value);
    (void)fputc('"', out);
}

static void open_case(FILE *out, const char *file, const char *name, int line) {
    (void)fputs("    <testcase", out);
    write_attribute(out, "classname", file);
    write_attribute(out, "name", name);
    write_attribute(out, "file", file);
    (void)fprintf(out, " line=\"%d\">", line);
}

static void close_case(FILE *out, const char *element, const char *message, bool is_fault) {
    (void)fprintf(out, "<%s", element);
    if (is_fault)
        write_attribute(out, "message", message);
    (void)fputc('>', out);
    write_text(out, message);
    (void)fprintf(out, "</%s></testcase>\n", element);
}

static void write_outcome(FILE *out, const char *file, const Outcome *outcome) {
    char name[sizeof outcome->label + sizeof outcome->command + 32];
    (void)snprintf(name, sizeof name, "line %d: %s%s%s", outcome->line, outcome->label,
                   outcome->label[0] ? ": " : "", outcome->command);
    open_case(out, file, name, outcome->line);
    bool failed = outcome->kind == OUTCOME_FAILED;
    close_case(out, failed ? "failure" : "system-out", outcome->message, failed);
}

static void write_suite(FILE *out, const ScriptResult *result) {
    size_t errors = result->error.kind != ERROR_NONE;
    (void)fputs("  <testsuite", out);
    write_attribute(out, "name", result->file);
    (void)fprintf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" time=\"%.3f\">\n",
                  arrlenu(result->outcomes) - junit_count(result, OUTCOME_WARNING) + errors,
                  junit_count(result, OUTCOME_FAILED), errors, result->seconds);
    for (size_t i = 0; i < arrlenu(result->outcomes); i++)
        if (result->outcomes[i].kind != OUTCOME_WARNING)
            write_outcome(out, result->file, &result->outcomes[i]);
    if (errors) {
        open_case(out, result->error.file[0] ? result->error.file : result->file, "the script runs",
                  result->error.line);
        close_case(out, "error", result->error.message, true);
    }
    (void)fputs("  </testsuite>\n", out);
}

bool junit_write(const char *path, const ScriptResult *results, size_t count, Error *err) {
    Output out;
    if (!output_open(&out, path, err))
        return false;
    (void)fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out.stream);
    for (size_t i = 0; i < count; i++)
        write_suite(out.stream, &results[i]);
    (void)fputs("</testsuites>\n", out.stream);
    return output_commit(&out, err);
}
