#include "core/scene/ranking.h"

#include "core/base/containers.h"

void ranking_push(Ranked **heap, double key, uint32_t item) {
    size_t at = arrlenu(*heap);
    arrput(*heap, (Ranked){0});
    for (; at > 0 && (*heap)[(at - 1) / 2].key < key; at = (at - 1) / 2)
        (*heap)[at] = (*heap)[(at - 1) / 2];
    (*heap)[at] = (Ranked){key, item};
}

Ranked ranking_pop(Ranked *heap) {
    Ranked best = heap[0];
    Ranked last = arrpop(heap);
    size_t count = arrlenu(heap);
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].key > heap[child].key;
        if (heap[child].key <= last.key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return best;
}
