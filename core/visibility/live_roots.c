#include "core/visibility/live_roots.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/visibility/table/records.h"

// The hash table of shaders/live/reproject.comp.
typedef struct {
    uint32_t id, index;
} IdPlace;

static IdPlace *place_of(IdPlace *table, uint32_t places, uint32_t id) {
    uint32_t place = id & (places - 1);
    while (table[place].index != NO_ROOT && table[place].id != id)
        place = (place + 1) & (places - 1);
    return &table[place];
}

static NodeRecord record_of(const Store *store, const Root *node) {
    return record_root(store->table->table, node, store->table->row_flags[node->row]);
}

static bool send_earlier_roots(Store *store, const ViewRoots *view, const uint32_t *indices,
                               Error *err) {
    AUTO_ARRAY NodeRecord *records = NULL;
    arrsetlen(records, view->root_count);
    for (size_t i = 0; i < arrlenu(records); i++) {
        Root root = view->roots[i];
        if (view->earlier) {
            root.matrix = view->earlier[i].matrix;
            root.exponent = view->earlier[i].exponent;
        }
        records[indices[i]] = record_of(store, &root);
    }
    return buffer_upload(&store->buffers[STORE_EARLIER_ROOTS], records,
                         arrlenu(records) * sizeof *records, err);
}

bool live_roots_plant(Store *store, const ViewRoots *view, bool follow, Error *err) {
    Buffer *buffers = store->buffers;
    size_t closed_count = follow ? view->closed_count : 0;
    uint32_t places = 4U << g_bit_storage(view->root_count + view->opened_count + closed_count);
    uint32_t indices[MAX_ROOTS];
    store->block.root_places = places;
    if (!store_aim(store, view, indices, err) ||
        (store->table->table->motions.timed && !send_earlier_roots(store, view, indices, err)))
        return false;
    store_plant_roots(store);

    AUTO_ARRAY IdPlace *table = NULL;
    AUTO_ARRAY Kin *kin = NULL;
    AUTO_ARRAY NodeRecord *closed = NULL;
    for (uint32_t place = 0; place < places; place++)
        arrput(table, ((IdPlace){0, NO_ROOT}));
    g_assert(table); // it has four places or more
    for (size_t i = 0; i < view->opened_count; i++)
        *place_of(table, places, view->opened_ids[i]) = (IdPlace){view->opened_ids[i], NONE};
    for (size_t i = 0; i < view->root_count; i++) {
        *place_of(table, places, view->roots[i].id) = (IdPlace){view->roots[i].id, indices[i]};
        arrput(kin, (Kin){.source = NONE});
    }
    FOR_EACH_OF (const Root, node, view->closed, 0, closed_count) {
        uint32_t parent = place_of(table, places, node->parent_id)->index;
        *place_of(table, places, node->id) = (IdPlace){node->id, arrcount(kin)};
        arrput(kin, (Kin){.source = parent << CHILD_BITS | node->number});
        arrput(closed, record_of(store, node));
    }

    store->planted = arrcount(kin);
    AUTO_ARRAY Marks *marks = NULL;
    for (uint32_t i = 0; i < store->planted; i++)
        arrput(marks, (Marks){.open = NONE});
    buffer_write(&buffers[STORE_NODES], view->root_count * sizeof *closed,
                 arrlenu(closed) * sizeof *closed, closed);
    buffer_write(&buffers[STORE_MARKS], 0, arrlenu(marks) * sizeof *marks, marks);
    buffer_write(&buffers[STORE_KIN], 0, arrlenu(kin) * sizeof *kin, kin);
    return buffer_upload(&buffers[STORE_ROOT_IDS], table, places * sizeof *table, err);
}
