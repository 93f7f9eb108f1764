#include "core/base/heap.h"

#include "core/base/containers.h"

void heap_push(HeapEntry **heap, double key, uint32_t item) {
    size_t at = arrlenu(*heap);
    arrput(*heap, (HeapEntry){0});
    for (; at > 0 && (*heap)[(at - 1) / 2].key < key; at = (at - 1) / 2)
        (*heap)[at] = (*heap)[(at - 1) / 2];
    (*heap)[at] = (HeapEntry){key, item};
}

HeapEntry heap_pop(HeapEntry *heap) {
    HeapEntry best = heap[0];
    HeapEntry last = arrpop(heap);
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
