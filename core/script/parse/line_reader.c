#include "core/script/parse/line_reader.h"

#include <string.h>

bool line_at_end(const LineReader *reader) {
    Span rest = reader->rest, word;
    return !span_next_word(&rest, &word);
}

bool line_keyword(LineReader *reader, const char *keyword) {
    Span rest = reader->rest, word;
    if (!span_next_word(&rest, &word) || !span_is(word, keyword))
        return false;
    reader->rest = rest;
    return true;
}

bool line_take(LineReader *reader, const char *what, Span *word) {
    const char *end = reader->rest.at;
    return (span_next_word(&reader->rest, word) && word->length > 0) ||
           source_error(reader->source, end, reader->err, "expected %s", what);
}

bool line_choice(LineReader *reader, const char *what, const char *const *names, int *choice) {
    const char *end = reader->rest.at;
    Span word;
    if (!span_next_word(&reader->rest, &word))
        return source_error(reader->source, end, reader->err, "expected the %s, such as %s", what,
                            names[0]);
    *choice = span_find(word, names);
    return *choice >= 0 || source_unknown(reader->source, word, what, names, reader->err);
}

bool line_number(LineReader *reader, const char *what, double min, double max, double *value) {
    const char *at = span_trim(reader->rest).at;
    if (!camera_text_number(reader->source, &reader->rest, "a number", value, reader->err))
        return false;
    return (*value >= min && *value <= max) ||
           source_error(reader->source, at, reader->err,
                        "%s must be from %.10g to %.10g, not %.10g", what, min, max, *value);
}

bool line_whole(LineReader *reader, const char *what, double min, double max, double *value) {
    const char *at = span_trim(reader->rest).at;
    return line_number(reader, what, min, max, value) &&
           (*value == floor(*value) || source_error(reader->source, at, reader->err,
                                                    "%s must be whole, not %g", what, *value));
}

bool line_int(LineReader *reader, const char *what, int min, int max, int *value) {
    double number;
    if (!line_whole(reader, what, min, max, &number))
        return false;
    *value = (int)number;
    return true;
}

bool line_set_name(LineReader *reader, Span word) {
    reader->step->name = g_strndup(word.at, word.length);
    return true;
}

bool line_set_file(LineReader *reader, Span word) {
    const char *script = reader->source->name;
    int folder = word.at[0] == '/' ? 0 : (int)(basename(script) - script);
    reader->step->name = g_strdup_printf("%.*s%.*s", folder, script, (int)word.length, word.at);
    return true;
}

bool line_name(LineReader *reader) {
    Span word;
    return line_take(reader, "a name", &word) && line_set_name(reader, word);
}
