#include "core/grammar/lsystem/memo.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <string.h>

#include "core/base/digest.h"

// A stored key is cut off after its last byte.
static size_t size_of(const MemoKey *key) {
    return offsetof(MemoKey, bytes) + key->size;
}

static guint hash_key(gconstpointer key) {
    uint64_t digest = digest_add(DIGEST_START, key, size_of(key));
    return (guint)(digest ^ digest >> 32);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b) {
    return size_of(a) == size_of(b) && memcmp(a, b, size_of(a)) == 0;
}

Memo *memo_create(void) {
    return g_hash_table_new_full(hash_key, keys_equal, g_free, NULL);
}

bool memo_find(Memo *memo, const MemoKey *key, size_t *value) {
    const char *stored = g_hash_table_lookup(memo, key);
    if (stored)
        memcpy(value, stored + size_of(key), sizeof *value);
    return stored != NULL;
}

// The value follows the key.
void memo_store(Memo *memo, const MemoKey *key, size_t value) {
    char *stored = g_malloc(size_of(key) + sizeof value);
    memcpy(mempcpy(stored, key, size_of(key)), &value, sizeof value);
    g_hash_table_add(memo, stored);
}

void memo_key_add(MemoKey *key, const void *bytes, size_t size) {
    assert(key->size + size <= MEMO_KEY_BYTES);
    memcpy(key->bytes + key->size, bytes, size);
    key->size += size;
}

void memo_key_add_number(MemoKey *key, double number, int bits) {
    uint64_t pattern = 0;
    number += 0.0; // -0 becomes 0
    memcpy(&pattern, &number, sizeof pattern);
    if (bits < DBL_MANT_DIG && number != floor(number)) {
        uint64_t unit = UINT64_C(1) << (DBL_MANT_DIG - bits);
        // The last bit keeps it apart from a whole number, which a condition may well tell it from.
        pattern = ((pattern + unit / 2) & ~(unit - 1)) | 1;
    }
    memo_key_add(key, &pattern, sizeof pattern);
}

void memo_key_add_module(MemoKey *key, const Word *word, Module module, int bits) {
    memo_key_add(key, (uint8_t[]){module.symbol, module.count}, 2);
    for (uint32_t i = 0; i < module.count; i++)
        memo_key_add_number(key, word->arguments[module.first + i], bits);
}
