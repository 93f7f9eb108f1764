#include "core/scene/bounds/point_tint.h"

#include "core/base/containers.h"
#include "core/scene/bounds/bounds.h"

// The tints that lead to a row's primitives, weighted by how much of a picture each covers.
typedef struct {
    Tint sum, heaviest;
    double weight, most;
    double turn[2][2]; // the hue's shift as a vector, for tints that keep it and that set it
} Mixture;

static void mix_in(Mixture *mixture, const Tint *tint, double weight) {
    if (weight > mixture->most) {
        mixture->most = weight;
        mixture->heaviest = *tint;
    }
    mixture->weight += weight;
    float share = (float)(weight / mixture->weight);
    Tint *sum = &mixture->sum;
    for (int i = 0; i < 3; i++) {
        sum->scale[i] += share * (tint->scale[i] - sum->scale[i]);
        sum->offset[i] += share * (tint->offset[i] - sum->offset[i]);
        sum->low[i] += share * (tint->low[i] - sum->low[i]);
        sum->high[i] += share * (tint->high[i] - sum->high[i]);
    }
    if (tint->random || (tint->hue_scale != 0 && tint->hue_scale != 1))
        return;
    int kind = tint->hue_scale == 0;
    double angle = 2 * M_PI * (tint->hue_offset + tint->hue_scale * tint->hue_shift);
    mixture->turn[kind][0] += weight * cos(angle);
    mixture->turn[kind][1] += weight * sin(angle);
}

// Hues are averaged among tints of the same kind as the heaviest.
static Tint mixed(const Mixture *mixture) {
    const Tint *heaviest = &mixture->heaviest;
    if (mixture->weight == 0)
        return TINT_UNCHANGED;
    if (heaviest->random)
        return *heaviest;
    Tint tint = mixture->sum;
    tint.hue_shift = heaviest->hue_shift;
    tint.hue_scale = heaviest->hue_scale;
    tint.hue_offset = heaviest->hue_offset;
    if (tint.hue_scale == 0 || tint.hue_scale == 1) {
        const double *turn = mixture->turn[tint.hue_scale == 0];
        tint.hue_shift = 0;
        tint.hue_offset = (float)(atan2(turn[1], turn[0]) / (2 * M_PI));
    }
    return tint;
}

static Tint tint_at(const Table *table, uint32_t index) {
    return index == TINT_NONE ? TINT_UNCHANGED : table->tints[index];
}

static double area_of(const Table *table, const TableCall *call) {
    Vec3 half = box_half(box_transform(&call->matrix, table->rows[call->row].bounds));
    return half.x * half.y + half.y * half.z + half.z * half.x;
}

static Tint typical_tint(const Table *table, const TableRow *row) {
    Mixture mixture = {0};
    double below = -1;
    FOR_EACH_BODY (body, table, row) {
        FOR_EACH_CALL (call, table, body) {
            Tint first = table_call_tint(table, call);
            Tint rest = tint_at(table, table->rows[call->row].point_tint);
            Tint whole = tint_compose(&first, &rest, &(bool){0});
            double weight = (body->threshold - below) * area_of(table, call);
            if (weight > 0)
                mix_in(&mixture, &whole, weight);
        }
        below = body->threshold;
    }
    return mixed(&mixture);
}

// Round a cycle colours may drift without end, so its rows look one level down, and take the rest
// to be their tip.
static void tint_rows(TableBuilder *builder, const Components *components,
                      const uint32_t *successors) {
    Table *table = &builder->table;
    for (size_t c = 0; c < arrlenu(components->list); c++) {
        Component component = components->list[c];
        const uint32_t *rows = &components->order[component.first];
        uint32_t successor = TINT_NONE;
        for (uint32_t i = 0; i < component.count; i++)
            if (successors[rows[i]] != NO_ROW)
                successor = table->rows[successors[rows[i]]].point_tint;
        for (uint32_t i = 0; i < component.count; i++)
            table->rows[rows[i]].point_tint = successor;
        for (uint32_t i = 0; i < component.count; i++) {
            if (table->rows[rows[i]].kind != ROW_RULE)
                continue;
            Tint tint = typical_tint(table, &table->rows[rows[i]]);
            table->rows[rows[i]].point_tint = builder_share_tint(builder, &tint);
        }
    }
}

void point_tints_compute(TableBuilder *builder, const uint32_t *successors) {
    g_auto(Components) components = bounds_components(&builder->table);
    bool has_successors = false;
    for (uint32_t row = 0; row < builder->table.row_count; row++)
        has_successors |= successors[row] != NO_ROW;
    // No call leads to a tip, so it may come after the cycle that needs it.
    for (int pass = 0; pass <= has_successors; pass++)
        tint_rows(builder, &components, successors);
}
