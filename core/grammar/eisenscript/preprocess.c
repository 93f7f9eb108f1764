#include "core/grammar/eisenscript/preprocess.h"

#include <glib.h>
#include <stb_sprintf.h>
#include <stdio.h>
#include <string.h>

#include "core/grammar/eisenscript/hiding.h"
#include "core/grammar/eisenscript/import.h"
#include "core/grammar/eisenscript/macros.h"
#include "core/grammar/twister.h"

typedef struct {
    Reader *reader;
    Macros macros, sliders;
    Twister twister;
    GHashTable *drawn; // from each random[a,b] of this line to its number
    Text line;
} Preprocessor;

// Splits "2 (float:0-5)". False for any other kind of value.
static bool split_slider(Span *value, Span *range, bool *whole) {
    const char *open = memrchr(value->at, '(', value->length);
    if (!open || open == value->at || !char_is_blank(open[-1]) ||
        value->at[value->length - 1] != ')')
        return false;
    Span kind;
    *range = (Span){open + 1, (size_t)(value->at + value->length - open) - 2};
    *whole = span_starts(*range, "int:");
    if (!span_split(range, ':', &kind) || !(*whole || span_is(kind, "float")))
        return false;
    *value = span_trim((Span){value->at, (size_t)(open - value->at)});
    return true;
}

static bool read_range(Span range, bool strict, Slider *slider) {
    for (size_t i = 1; i < range.length; i++)
        if (range.at[i] == '-' && span_number((Span){range.at, i}, &slider->low) &&
            span_number(span_from(range, i + 1), &slider->high))
            return !strict || (slider->low >= 0 && slider->high >= 0);
    return false;
}

static void define_slider(Preprocessor *pre, Span name, Span value, Span range, bool whole) {
    Reader *reader = pre->reader;
    Slider slider = {.whole = whole};
    if (macros_find(&pre->sliders, name))
        return;
    bool ranged = read_range(range, reader->strict, &slider);
    bool given = reader_override(reader, name, &value);
    bool numeric = span_number(value, &slider.value);
    if (!ranged || (!numeric && !given))
        reader_warn(reader, reader_place(reader, name.at), "the slider '%.*s' is malformed",
                    SPAN_QUOTED(name));
    if (reader->strict && (!ranged || !numeric))
        return;
    macros_define(&pre->sliders, name, value);
    if (ranged && numeric) {
        slider.name = reader_add_text(reader, name);
        arrput(reader->grammar->sliders, slider);
    }
}

static Span without_comment(Span value) {
    const char *comment = memmem(value.at, value.length, "//", 2);
    return span_trim((Span){value.at, comment ? (size_t)(comment - value.at) : value.length});
}

// Strictly there is one blank on each side of the name, and a comment is part of the value.
static bool split_define(Span line, bool strict, Span *name, Span *value) {
    Span directive = span_take_to_blank(&line);
    if (!span_is(directive, "#define") || line.length == 0 ||
        (strict && memcmp(directive.at, "#define", directive.length) != 0))
        return false;
    line = strict ? span_from(line, 1) : span_trim(line);
    *name = span_take_to_blank(&line);
    if (name->length == 0 || (strict && line.length == 0))
        return false;
    *value = strict ? span_from(line, 1) : without_comment(line);
    return true;
}

static bool read_directive(Preprocessor *pre, Span line) {
    Reader *reader = pre->reader;
    Span name;
    Span value;
    if (span_starts(line, "#include \"") && line.at[line.length - 1] == '"')
        return true; // one that is left is inside a comment
    if (!split_define(line, reader->strict, &name, &value)) {
        Suggestion suggestion = {.word = span_take_to_blank(&(Span){line.at, line.length})};
        suggestion_offer_all(&suggestion, (const char *const[]){"#define", "#include", NULL});
        reader_warn(reader, reader_place(reader, line.at),
                    "a line that starts with # but is not '#define NAME VALUE' or "
                    "'#include \"FILE\"' is skipped%s",
                    suggestion.distance ? suggestion.hint : "");
        return true;
    }
    if (name.length > MACRO_MAX_NAME ||
        arrlenu(pre->macros.all) + arrlenu(pre->sliders.all) == MACRO_MAX_COUNT)
        return reader_error(reader, name.at, "the limit is %d macros, with names of %d bytes",
                            MACRO_MAX_COUNT, MACRO_MAX_NAME);
    Span range;
    bool whole = false;
    if (split_slider(&value, &range, &whole)) {
        define_slider(pre, name, value, range, whole);
        return true;
    }
    reader_override(reader, name, &value);
    macros_define(&pre->macros, name, value);
    return true;
}

static bool take_plain_number(Span *rest, char end, double *value) {
    size_t n = 0;
    while (n < rest->length && rest->at[n] && strchr("0123456789+-.", rest->at[n]))
        n++;
    if (n == 0 || n == rest->length || rest->at[n] != end || !char_is_digit(rest->at[n - 1]) ||
        !span_number((Span){rest->at, n}, value))
        return false;
    *rest = span_from(*rest, n + 1);
    return true;
}

// The length of the random[a,b] that starts `text`, or 0.
static size_t match_random(Span text, bool strict, double *low, double *high) {
    if (!span_starts(text, "random[") || (strict && memcmp(text.at, "random", 6) != 0))
        return 0;
    Span rest = span_from(text, strlen("random["));
    bool ok = take_plain_number(&rest, ',', low) && take_plain_number(&rest, ']', high);
    return ok ? text.length - rest.length : 0;
}

// Identical texts on one line share a value.
static const char *draw_random(Preprocessor *pre, Span text, double low, double high) {
    g_autofree char *key = g_strndup(text.at, text.length);
    if (!g_hash_table_contains(pre->drawn, key)) {
        char number[32];
        stbsp_snprintf(number, sizeof number, "%.6g",
                       low + (high - low) * twister_fraction(&pre->twister));
        g_hash_table_insert(pre->drawn, g_strdup(key), g_strdup(number));
    }
    return g_hash_table_lookup(pre->drawn, key);
}

static void append_with_randoms(Preprocessor *pre, Text *out) {
    Span line = text_span(&pre->line);
    size_t copied = 0;
    for (size_t i = 0; i < line.length; i++) {
        double low = 0;
        double high = 0;
        size_t length = char_lower(line.at[i]) == 'r'
                            ? match_random(span_from(line, i), pre->reader->strict, &low, &high)
                            : 0;
        if (length == 0)
            continue;
        const char *number = draw_random(pre, (Span){line.at + i, length}, low, high);
        text_append(out, &pre->line, copied, i - copied);
        text_append_span(out, span_of(number), pre->line.places[i], 0);
        copied = i + length;
    }
    text_append(out, &pre->line, copied, line.length - copied);
    g_hash_table_remove_all(pre->drawn);
}

static bool check_size(const Reader *reader, const Text *text) {
    return arrlenu(text->bytes) <= EXPANDED_MAX_BYTES ||
           grammar_error(reader->grammar, arrlast(text->places), reader->err,
                         "macro expansion is past the limit of %d bytes", EXPANDED_MAX_BYTES);
}

// Directives stay in the text, since a /* or */ in one still counts.
static bool expand_macros(Preprocessor *pre, Text *out) {
    Reader *reader = pre->reader;
    for (Span whole = {0}; source_next_line(&reader->grammar->source, &whole);) {
        bool indented = !reader->strict && span_starts(span_trim(whole), "#define");
        Span line = indented ? span_trim(whole) : whole;
        uint32_t place = reader_place(reader, line.at);
        text_truncate(&pre->line, 0);
        text_append_span(&pre->line, line, place, 1);
        if (!reader->strict)
            import_hide_names(&pre->line);
        if (!(span_starts(line, "#") ? read_directive(pre, line)
                                     : macros_expand(&pre->macros, reader, &pre->line)))
            return false;
        append_with_randoms(pre, out);
        text_append_span(out, span_of("\n"), place + (uint32_t)line.length, 0);
        if (!check_size(reader, out))
            return false;
    }
    return true;
}

static bool expand_sliders(Preprocessor *pre, Text *text) {
    Text out = {0};
    Span rest = text_span(text);
    bool ok = true;
    for (Span line; ok && span_split(&rest, '\n', &line);) {
        text_truncate(&pre->line, 0);
        text_append(&pre->line, text, (size_t)(line.at - text->bytes), line.length + 1);
        ok = macros_expand(&pre->sliders, pre->reader, &pre->line);
        text_append(&out, &pre->line, 0, arrlenu(pre->line.bytes));
        ok = ok && check_size(pre->reader, &out);
    }
    text_finish(text);
    *text = out;
    return ok;
}

static void offer_names(const Macros *macros, Suggestion *suggestion) {
    char name[MACRO_MAX_NAME + 1];
    for (size_t i = 0; i < arrlenu(macros->all); i++) {
        (void)snprintf(name, sizeof name, "%.*s", SPAN_QUOTED(macros->all[i].name));
        suggestion_offer(suggestion, name);
    }
}

static bool check_overrides(Preprocessor *pre) {
    const Reader *reader = pre->reader;
    for (size_t i = 0; i < reader->desc->define_count; i++) {
        Span rest = span_of(reader->desc->defines[i]);
        Span name;
        span_split(&rest, '=', &name);
        if (macros_find(&pre->macros, name) || macros_find(&pre->sliders, name))
            continue;
        Suggestion suggestion = {.word = name};
        offer_names(&pre->macros, &suggestion);
        offer_names(&pre->sliders, &suggestion);
        return error_input(reader->err, "'%s' has no #define of '%.*s' to override%s",
                           reader->grammar->source.name, SPAN_QUOTED(name), suggestion.hint);
    }
    return true;
}

bool preprocess(Reader *reader) {
    const Source *source = &reader->grammar->source;
    Span all = span_trim((Span){source->text, source->length});
    if (span_starts(all, "#javascript"))
        return reader_error(reader, all.at,
                            "this is a #javascript file, a JavaScript program that drives "
                            "Structure Synth; open the EisenScript file that it loads instead");
    g_autoptr(GHashTable) drawn = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Preprocessor pre = {.reader = reader, .drawn = drawn, .sliders.in_order_defined = true};
    g_autofree bool *hidden = hiding_find(reader);
    pre.macros.hidden = pre.sliders.hidden = hidden;
    twister_seed(&pre.twister, reader->grammar->seed);
    Text text = {0};
    bool ok = expand_macros(&pre, &text) && (!pre.sliders.all || expand_sliders(&pre, &text)) &&
              check_overrides(&pre);
    reader->text = text;
    macros_finish(&pre.macros);
    macros_finish(&pre.sliders);
    text_finish(&pre.line);
    return ok;
}
