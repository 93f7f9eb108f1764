#include "core/script/junit.h"

#include <glib.h>
#include <libxml/chvalid.h>
#include <libxml/xmlwriter.h>
#include <stb_ds.h>

#include "core/base/files/output.h"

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

PRINTF_LIKE(3)
static void write_attribute(xmlTextWriter *xml, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = as_xml_characters(value);
    xmlTextWriterWriteAttribute(xml, BAD_CAST name, BAD_CAST text);
}

// `fault` is the element that says how the case went wrong, or NULL.
static void write_case(xmlTextWriter *xml, const char *file, int line, const char *name,
                       const char *fault, const char *message) {
    xmlTextWriterStartElement(xml, BAD_CAST "testcase");
    write_attribute(xml, "classname", "%s", file);
    write_attribute(xml, "name", "%s", name);
    write_attribute(xml, "file", "%s", file);
    write_attribute(xml, "line", "%d", line);
    xmlTextWriterStartElement(xml, BAD_CAST(fault ? fault : "system-out"));
    if (fault)
        write_attribute(xml, "message", "%s", message);
    g_autofree char *text = as_xml_characters(message);
    xmlTextWriterWriteString(xml, BAD_CAST text);
    xmlTextWriterEndElement(xml);
    xmlTextWriterEndElement(xml);
}

static void write_outcome(xmlTextWriter *xml, const char *file, const Outcome *outcome) {
    g_autofree char *name = g_strdup_printf("line %d: %s%s%s", outcome->line, outcome->label,
                                            outcome->label[0] ? ": " : "", outcome->command);
    write_case(xml, file, outcome->line, name, outcome->kind == OUTCOME_FAILED ? "failure" : NULL,
               outcome->message);
}

static void write_suite(xmlTextWriter *xml, const ScriptResult *result) {
    const Error *error = &result->error;
    int errors = error->kind != ERROR_NONE;
    xmlTextWriterStartElement(xml, BAD_CAST "testsuite");
    write_attribute(xml, "name", "%s", result->file);
    write_attribute(xml, "tests", "%d", result->passed + result->failed + errors);
    write_attribute(xml, "failures", "%d", result->failed);
    write_attribute(xml, "errors", "%d", errors);
    write_attribute(xml, "time", "%.3f", result->seconds);
    for (size_t i = 0; i < arrlenu(result->outcomes); i++)
        if (result->outcomes[i].kind <= OUTCOME_UPDATED)
            write_outcome(xml, result->file, &result->outcomes[i]);
    if (errors)
        write_case(xml, error->file[0] ? error->file : result->file, error->line, "the script runs",
                   "error", error->message);
    xmlTextWriterEndElement(xml);
}

bool junit_write(const char *path, const ScriptResult *results, size_t count, Error *err) {
    // libxml2's calls accept a NULL writer, and the last one then fails.
    xmlBuffer *buffer = xmlBufferCreate();
    xmlTextWriter *xml = xmlNewTextWriterMemory(buffer, false);
    xmlTextWriterSetIndent(xml, true);
    xmlTextWriterStartDocument(xml, NULL, "UTF-8", NULL);
    xmlTextWriterStartElement(xml, BAD_CAST "testsuites");
    for (size_t i = 0; i < count; i++)
        write_suite(xml, &results[i]);
    bool ok = xmlTextWriterEndDocument(xml) >= 0 ? output_save(path, xmlBufferContent(buffer),
                                                               (size_t)xmlBufferLength(buffer), err)
                                                 : error_out_of_memory(err);
    xmlFreeTextWriter(xml);
    xmlBufferFree(buffer);
    return ok;
}
