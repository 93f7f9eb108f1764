#include "core/script/parse/expect_parser.h"

#include <string.h>

// The share of pixels that may differ from a golden file, unless the script says otherwise.
static const double GOLDEN_SHARE = 0.005;

static bool parse_golden(LineReader *reader) {
    Span word;
    reader->step->comparison = IS_AT_MOST;
    reader->step->number = GOLDEN_SHARE;
    const char *what = reader->step->measure == MEASURE_IMAGE ? "a PNG file" : "a PFM file";
    return line_take(reader, what, &word) && line_set_file(reader, word) &&
           (!line_keyword(reader, "within") ||
            line_number(reader, "the share of pixels", 0, 1, &reader->step->number));
}

// The number may follow the sign with no blank between.
static bool take_comparison(LineReader *reader) {
    Span rest = span_trim(reader->rest);
    for (Comparison i = 0; i < COMPARISONS; i++)
        if (span_starts(rest, COMPARISON_NAMES[i])) {
            reader->step->comparison = i;
            reader->rest = span_from(rest, strlen(COMPARISON_NAMES[i]));
            return true;
        }
    return source_error(reader->source, rest.at, reader->err, "expected >=, <=, >, < or ==");
}

static bool parse_bound(LineReader *reader) {
    Step *step = reader->step;
    const char *name = MEASURE_NAMES[step->measure];
    MeasureGroup group = measure_group(step->measure);
    bool is_share = group != AGAINST_SETTLED && group != OF_TREE && group != OF_SCENE;
    double most = step->measure == MEASURE_DRIFT ? 255 : is_share ? 1 : 1e300;
    if (!take_comparison(reader) || !line_number(reader, name, 0, most, &step->number))
        return false;
    bool takes_kept =
        group == AGAINST_REFERENCE || group == AGAINST_KEPT || group == AGAINST_SETTLED;
    if (takes_kept && line_keyword(reader, "with"))
        return line_name(reader);
    return group != AGAINST_KEPT ||
           source_error(reader->source, reader->rest.at, reader->err,
                        "%s needs a picture to compare with: add 'with NAME'", name);
}

static bool take_measure(LineReader *reader) {
    LineReader name = *reader;
    name.rest = span_trim(name.rest);
    size_t length = 0;
    while (length < name.rest.length && char_is_word(name.rest.at[length]))
        length++;
    reader->rest = span_from(name.rest, length);
    name.rest.length = length;
    int measure = 0;
    bool known = line_choice(&name, "measure", MEASURE_NAMES, &measure);
    reader->step->measure = (Measure)measure;
    return known;
}

bool expect_parse(LineReader *reader) {
    Step *step = reader->step;
    if (!take_measure(reader))
        return false;
    if (measure_group(step->measure) == AGAINST_GOLDEN)
        return parse_golden(reader);
    bool is_bare = step->measure == MEASURE_SETTLED && line_at_end(reader);
    if (step->measure != MEASURE_SAME && !is_bare)
        return parse_bound(reader);
    step->comparison = IS_EQUAL;
    step->number = is_bare;
    return is_bare || line_name(reader);
}

static bool take_column(LineReader *reader) {
    Step *step = reader->step;
    const char *at = span_trim(reader->rest).at;
    int measure = 0;
    if (!line_choice(reader, "measure", MEASURE_NAMES, &measure))
        return false;
    MeasureGroup group = measure_group((Measure)measure);
    if (group == AGAINST_KEPT || group == AGAINST_GOLDEN || group == OF_SCENE)
        return source_error(reader->source, at, reader->err,
                            "'%s' has no value for each frame, so only 'expect' takes it",
                            MEASURE_NAMES[measure]);
    for (int i = 0; i < step->column_count; i++)
        if (step->columns[i] == (Measure)measure)
            return source_error(reader->source, at, reader->err, "'%s' is given twice",
                                MEASURE_NAMES[measure]);
    step->columns[step->column_count++] = (Measure)measure;
    return true;
}

// The last word is then a measure, perhaps misspelt, and the file was forgotten.
static bool resembles_measure(Span word) {
    Suggestion suggestion = {.word = word};
    suggestion_offer_all(&suggestion, MEASURE_NAMES);
    return suggestion.name && !memchr(word.at, '.', word.length) &&
           !memchr(word.at, '/', word.length);
}

bool expect_parse_columns(LineReader *reader) {
    for (;;) {
        LineReader ahead = *reader;
        Span word;
        if (!line_take(&ahead, "measures and a file, as in: measure holes leaks a.csv", &word))
            return false;
        if (line_at_end(&ahead) && reader->step->column_count > 0 && !resembles_measure(word)) {
            *reader = ahead;
            return span_is(word, "-") ? line_set_name(reader, word) : line_set_file(reader, word);
        }
        if (!take_column(reader))
            return false;
    }
}
