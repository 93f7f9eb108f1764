#include "core/view/address.h"

#include <ctype.h>
#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>

#include "core/scene/call/index.h"

// Fewer equal indices than this are easier to read written out.
enum { SHORTEST_REPEAT = 3 };

static bool read_number(const char **text, uint32_t *number) {
    if (!isdigit((unsigned char)**text))
        return false;
    char *end = NULL;
    unsigned long long value = strtoull(*text, &end, 10);
    *text = end;
    *number = value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
    return true;
}

// A label, and which call of its line: town, or row:3.
static bool read_label(const char **text, uint32_t *index) {
    Span name = {*text, 0};
    while (g_ascii_isalnum(name.at[name.length]) || name.at[name.length] == '_')
        name.length++;
    uint32_t turn = 0;
    *text += name.length;
    if (**text == ':' && (++*text, !read_number(text, &turn)))
        return false;
    *index = index_of_label(name, turn);
    return true;
}

static bool malformed(const char *text, const char *at, const char *wanted, SourcePos pos,
                      Error *err) {
    return error_at(
        err, pos,
        "the address '%.200s' needs %s at character %td; write it like 0.19^40 or town.373", text,
        wanted, at - text + 1);
}

bool address_parse(Address *address, const char *text, SourcePos pos, Error *err) {
    uint32_t indices[ADDRESS_MAX_LENGTH];
    Address parsed = {indices, 0};
    *address = (Address){0};
    for (const char *at = text; *at;) {
        uint32_t index = 0;
        uint32_t repeats = 1;
        if (at > text && *at++ != '.')
            return malformed(text, at - 1, "a dot", pos, err);
        bool labelled = g_ascii_isalpha(*at) || *at == '_';
        if (!(labelled ? read_label(&at, &index) : read_number(&at, &index)))
            return malformed(text, at, labelled ? "a number from 0 up" : "an index from 0 up", pos,
                             err);
        if (!labelled && index >= FIRST_LABEL_INDEX)
            return malformed(text, at - 1, "an index below 4278190080", pos, err);
        if (*at == '^' && (at++, !read_number(&at, &repeats)))
            return malformed(text, at, "a count", pos, err);
        if (repeats > ADDRESS_MAX_LENGTH - parsed.length)
            return error_at(err, pos, "the address '%.200s' is deeper than the limit of %d levels",
                            text, ADDRESS_MAX_LENGTH);
        while (repeats--)
            indices[parsed.length++] = index;
    }
    *address = address_copy(&parsed);
    return true;
}

char *address_format(const Address *address) {
    GString *text = g_string_new("");
    for (uint32_t i = 0, run = 0; i < address->length; i += run) {
        uint32_t index = address->indices[i];
        for (run = 1; i + run < address->length && address->indices[i + run] == index;)
            run++;
        g_string_append(text, i ? "." : "");
        if (index_label(index))
            g_string_append(text, index_label(index));
        else
            g_string_append_printf(text, "%" PRIu32, index);
        if (run >= SHORTEST_REPEAT)
            g_string_append_printf(text, "^%" PRIu32, run);
        else
            run = 1;
    }
    return g_string_free(text, false);
}

Address address_copy(const Address *from) {
    return (Address){g_memdup2(from->indices, from->length * sizeof *from->indices), from->length};
}

void address_finish(Address *address) {
    g_free(address->indices);
    *address = (Address){0};
}

uint32_t address_shared_length(const Address *a, const Address *b) {
    uint32_t shared = 0;
    while (shared < a->length && shared < b->length && a->indices[shared] == b->indices[shared])
        shared++;
    return shared;
}

bool address_equal(const Address *a, const Address *b) {
    return a->length == b->length && address_shared_length(a, b) == a->length;
}
