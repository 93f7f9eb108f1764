#include "core/grammar/reader.h"

#include <string.h>

void text_append(Text *text, const Text *from, size_t start, size_t length) {
    if (length == 0)
        return;
    memcpy(arraddnptr(text->bytes, length), from->bytes + start, length);
    memcpy(arraddnptr(text->places, length), from->places + start, length * sizeof(uint32_t));
}

void text_append_span(Text *text, Span span, uint32_t place, uint32_t place_step) {
    for (uint32_t i = 0; i < span.length; i++) {
        arrput(text->bytes, span.at[i]);
        arrput(text->places, place + i * place_step);
    }
}

void text_truncate(Text *text, size_t length) {
    arrsetlen(text->bytes, length);
    arrsetlen(text->places, length);
}

void text_finish(Text *text) {
    arrfree(text->bytes);
    arrfree(text->places);
}

uint32_t reader_place(const Reader *reader, const char *at) {
    if (!reader->text.bytes)
        return (uint32_t)(at - reader->grammar->source.text);
    return reader->text.places[at - reader->text.bytes];
}

bool reader_number(Reader *reader, Span word, double *value) {
    return span_number(word, value) ||
           reader_error(reader, word.at, "'%.*s' %s", SPAN_QUOTED(word), span_number_fault(word));
}

bool reader_color(Reader *reader, Span word, Rgb *rgb, float *alpha) {
    if (paint_parse(word, rgb, alpha))
        return true;
    Nearest nearest = {.word = word};
    paint_offer_names(&nearest);
    return reader_error(reader, word.at, "'%.*s' is not a colour%s", SPAN_QUOTED(word),
                        nearest.name ? nearest.hint : "; write #rgb, #rrggbb or an SVG name");
}

bool reader_unknown(Reader *reader, Span word, const char *what, const char *const *names) {
    Nearest nearest = {.word = word};
    nearest_offer_choices(&nearest, names);
    return reader_error(reader, word.at, "unknown %s '%.*s'%s", what, SPAN_QUOTED(word),
                        nearest.hint);
}

uint32_t reader_add_text(Reader *reader, Span text) {
    size_t start = arrlenu(reader->grammar->texts);
    char *copy = arraddnptr(reader->grammar->texts, text.length + 1);
    memcpy(copy, text.at, text.length);
    copy[text.length] = '\0';
    return (uint32_t)start;
}

bool reader_override(const Reader *reader, Span name, Span *value) {
    for (size_t i = reader->desc->define_count; i-- > 0;) {
        Span rest = span_of(reader->desc->defines[i]);
        Span given;
        span_split(&rest, '=', &given);
        if (given.length == name.length && memcmp(given.at, name.at, name.length) == 0) {
            *value = rest;
            return true;
        }
    }
    return false;
}
