#include "core/scene/table/table.h"

bool table_is_translucent(const Table *table) {
    bool found = table->top_color.alpha < 1 || table->motions.fades;
    for (uint32_t i = 0; i < table->call_count; i++) {
        const TableCall *call = &table->calls[i];
        found |= call->tint == TINT_ABSOLUTE && call->color.alpha < 1;
    }
    for (uint32_t i = 0; i < table->tint_count; i++) {
        const Tint *tint = &table->tints[i];
        found |= tint->scale[2] + tint->offset[2] < 1 || tint->high[2] < 1;
    }
    return found;
}

bool table_has_glass(const Table *table) {
    bool found = false;
    FOR_EACH_OF (const Material, material, table->materials, 0, table->material_count)
        found |= material->kind == MATERIAL_GLASS;
    return found;
}
