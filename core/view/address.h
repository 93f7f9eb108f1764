// An address names one call of the derivation: indices from the start rule down.
#pragma once

#include <stdint.h>

#include "core/base/error.h"

enum { ADDRESS_MAX_LENGTH = 4096 };

// Owns `indices`, which may stand for labels: see core/scene/call/index.h. Zeroed, it is the world.
typedef struct {
    uint32_t *indices;
    uint32_t length;
} Address;

// Reads text such as 0.19^40 or town.373; the empty text is the world. A mistake is reported at
// `pos`.
bool address_parse(Address *address, const char *text, SourcePos pos, Error *err);
char *address_format(const Address *address); // the caller frees it with g_free()
Address address_copy(const Address *from);
void address_finish(Address *address);

// How many indices the two share from the start: the length of their common ancestor's address.
uint32_t address_shared_length(const Address *a, const Address *b);
bool address_equal(const Address *a, const Address *b);
