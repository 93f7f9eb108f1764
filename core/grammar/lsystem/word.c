#include "core/grammar/lsystem/word.h"

void word_truncate(Word *word, uint32_t length) {
    if (length >= word_length(word))
        return;
    size_t arguments = word->modules[length].first;
    arrsetlen(word->arguments, arguments);
    arrsetlen(word->modules, length);
}

void word_finish(Word *word) {
    arrfree(word->modules);
    arrfree(word->arguments);
    arrfree(word->origins);
}

uint32_t word_branch_end(const Word *word, uint32_t index, uint32_t end) {
    for (uint32_t depth = 0; index < end; index++) {
        uint8_t symbol = word->modules[index].symbol;
        if (symbol == ']' && depth-- == 0)
            break;
        depth += symbol == '[';
    }
    return index;
}

uint32_t *word_pair_brackets(const Word *word) {
    uint32_t length = word_length(word);
    uint32_t *partners = g_new(uint32_t, length + 1);
    AUTO_ARRAY uint32_t *open = NULL;
    for (uint32_t i = 0; i < length; i++) {
        uint8_t symbol = word->modules[i].symbol;
        partners[i] = symbol == '[' ? length : 0;
        if (symbol == '[') {
            arrput(open, i);
        } else if (symbol == ']' && arrlen(open) > 0) {
            partners[i] = arrpop(open);
            partners[partners[i]] = i;
        }
    }
    return partners;
}
