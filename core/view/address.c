#include "core/view/address.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static bool malformed(const char *text, const char *at, const char *wanted, SourcePos pos,
                      Error *err) {
    return error_at(err, pos,
                    "the address '%.200s' needs %s at character %td; write it like 0.19^40", text,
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
        if (!read_number(&at, &index))
            return malformed(text, at, "an index from 0 up", pos, err);
        if (index == UINT32_MAX)
            return malformed(text, at - 1, "an index below 4294967295", pos, err);
        if (*at == '^' && (at++, !read_number(&at, &repeats)))
            return malformed(text, at, "a count", pos, err);
        if (repeats > ADDRESS_MAX_LENGTH - parsed.length)
            return error_at(err, pos, "the address '%.200s' is deeper than the limit of %d levels",
                            text, ADDRESS_MAX_LENGTH);
        while (repeats--)
            indices[parsed.length++] = index;
    }
    return address_copy(address, &parsed, err);
}

char *address_format(const Address *address) {
    size_t size = (size_t)address->length * sizeof "4294967295." + 1;
    char *text = calloc(size, 1);
    size_t used = 0;
    for (uint32_t i = 0, run = 0; text && i < address->length; i += run) {
        uint32_t index = address->indices[i];
        for (run = 1; i + run < address->length && address->indices[i + run] == index;)
            run++;
        used += (size_t)snprintf(text + used, size - used, "%s%" PRIu32, i ? "." : "", index);
        if (run >= SHORTEST_REPEAT)
            used += (size_t)snprintf(text + used, size - used, "^%" PRIu32, run);
        else
            run = 1;
    }
    return text;
}

bool address_copy(Address *to, const Address *from, Error *err) {
    Address copy = {NULL, from->length};
    if (copy.length) {
        copy.indices = malloc(copy.length * sizeof *copy.indices);
        if (!copy.indices)
            return error_out_of_memory(err);
        memcpy(copy.indices, from->indices, copy.length * sizeof *copy.indices);
    }
    *to = copy;
    return true;
}

void address_finish(Address *address) {
    free(address->indices);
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
