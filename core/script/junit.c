#include "core/script/junit.h"

#include <glib.h>
#include <libxml/chvalid.h>
#include <libxml/xmlwriter.h>
#include <stb_ds.h>

#include "core/base/files/output.h"

size_t junit_count(const ScriptResult *result, OutcomeKind kind) {
    size_t count = 0;
    for (size_t i = 0; i < arrlenu(result->outcomes); i++)
        count += result->outcomes[i].kind == kind;
    return count;
}

// XML has no way to write most control characters, U+FFFF, or bytes that are not UTF-8, and the
// writer lets them through.
static char *as_xml_characters(const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *result = g_string_new("");
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(result,
                                xmlIsCharQ(character) && character != 0xfffd ? character : '?');
    }
    return g_string_free(result, false);
}

static void write_attribute(xmlTextWriter *xml, const char *name, const char *value) {
    g_autofree char *text = as_xml_characters(value);
    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST text);
}

static void write_count(xmlTextWriter *xml, const char *name, size_t count) {
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST name, "%zu", count);
}

typedef struct {
    const char *file, *name;
    int line;
    const char *fault; // the element that says so, or NULL
    const char *message;
} TestCase;

static void write_case(xmlTextWriter *xml, TestCase test) {
    xmlTextWriterStartElement(xml, BAD_CAST "testcase");
    write_attribute(xml, "classname", test.file);
    write_attribute(xml, "name", test.name);
    write_attribute(xml, "file", test.file);
    write_count(xml, "line", (size_t)test.line);
    xmlTextWriterStartElement(xml, BAD_CAST(test.fault ? test.fault : "system-out"));
    if (test.fault)
        write_attribute(xml, "message", test.message);
    g_autofree char *message = as_xml_characters(test.message);
    xmlTextWriterWriteString(xml, BAD_CAST message);
    xmlTextWriterEndElement(xml);
    xmlTextWriterEndElement(xml);
}

static void write_outcome(xmlTextWriter *xml, const char *file, const Outcome *outcome) {
    g_autofree char *name = g_strdup_printf("line %d: %s%s%s", outcome->line, outcome->label,
                                            outcome->label[0] ? ": " : "", outcome->command);
    write_case(xml,
               (TestCase){file, name, outcome->line,
                          outcome->kind == OUTCOME_FAILED ? "failure" : NULL, outcome->message});
}

static void write_suite(xmlTextWriter *xml, const ScriptResult *result) {
    const Error *error = &result->error;
    size_t errors = error->kind != ERROR_NONE, failures = junit_count(result, OUTCOME_FAILED);
    size_t passes = junit_count(result, OUTCOME_PASSED) + junit_count(result, OUTCOME_UPDATED);
    xmlTextWriterStartElement(xml, BAD_CAST "testsuite");
    write_attribute(xml, "name", result->file);
    write_count(xml, "tests", passes + failures + errors);
    write_count(xml, "failures", failures);
    write_count(xml, "errors", errors);
    xmlTextWriterWriteFormatAttribute(xml, BAD_CAST "time", "%.3f", result->seconds);
    for (size_t i = 0; i < arrlenu(result->outcomes); i++)
        if (result->outcomes[i].kind <= OUTCOME_UPDATED)
            write_outcome(xml, result->file, &result->outcomes[i]);
    if (errors)
        write_case(xml, (TestCase){error->file[0] ? error->file : result->file, "the script runs",
                                   error->line, "error", error->message});
    xmlTextWriterEndElement(xml);
}

static bool write_document(xmlBuffer *buffer, const ScriptResult *results, size_t count) {
    xmlTextWriter *xml = xmlNewTextWriterMemory(buffer, false);
    if (!xml)
        return false;
    xmlTextWriterSetIndent(xml, true);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    xmlTextWriterStartElement(xml, BAD_CAST "testsuites");
    for (size_t i = 0; i < count; i++)
        write_suite(xml, &results[i]);
    bool whole = xmlTextWriterEndDocument(xml) >= 0;
    xmlFreeTextWriter(xml);
    return whole;
}

bool junit_write(const char *path, const ScriptResult *results, size_t count, Error *err) {
    xmlBuffer *buffer = xmlBufferCreate();
    bool ok =
        buffer && write_document(buffer, results, count)
            ? output_save(path, xmlBufferContent(buffer), (size_t)xmlBufferLength(buffer), err)
            : error_out_of_memory(err);
    xmlBufferFree(buffer);
    return ok;
}
