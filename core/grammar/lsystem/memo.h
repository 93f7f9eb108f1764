// Remembers a number for each key, which is any row of bytes.
#pragma once

#include "core/grammar/lsystem/word.h"

enum { MEMO_KEY_BYTES = 512 };

typedef struct {
    size_t size;
    unsigned char bytes[MEMO_KEY_BYTES];
} MemoKey;

typedef GHashTable Memo;

Memo *memo_create(void); // the caller ends it with g_hash_table_unref()
bool memo_find(Memo *memo, const MemoKey *key, size_t *value);
void memo_store(Memo *memo, const MemoKey *key, size_t value);

void memo_key_add(MemoKey *key, const void *bytes, size_t size);
// Products of the same factors differ in their last digits when the order does. So of a number that
// is not whole, only the first `bits` count.
void memo_key_add_number(MemoKey *key, double number, int bits);
void memo_key_add_module(MemoKey *key, const Word *word, Module module, int bits);
