// A scene's table at a time. The scene never changes, so whoever follows time keeps one of these.
//
// Most tables have bounds that hold for ever, and then it shares everything with the scene. Where
// things travel without end, it has rows of its own, whose bounds hold for a span of time.
#pragma once

#include <glib.h>

#include "core/base/math/interval.h"
#include "core/scene/scene.h"

typedef struct {
    const Scene *scene;
    Table table;
    Interval span;      // in which the bounds hold
    TableRow *own_rows; // these are stb_ds arrays, and NULL until they are needed
    TableCall *own_calls;
    Tint *own_tints;
} AnimatedTable;

AnimatedTable animated_table_of(const Scene *scene); // the scene must outlive it
void animated_table_finish(AnimatedTable *animated); // accepts a zeroed one
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(AnimatedTable, animated_table_finish)

// Makes the bounds hold at `time`, in seconds. It costs nothing unless the table's `revision`
// changes. An expression that fails then is reported at its place.
bool animated_table_seek(AnimatedTable *animated, double time, Error *err);
// The same, and writes out the matrix and tint of every call that moves, for an engine on the CPU.
bool animated_table_move_calls(AnimatedTable *animated, double time, Error *err);

// Whether the scene can be drawn at this time.
bool scene_check_time(const Scene *scene, double time, Error *err);

// A call's matrix and tint at a time, whatever time the table was last moved to.
void table_call_at(const Table *table, uint32_t call, double time, Affine *matrix, Tint *tint);

typedef struct { Affine matrix; Tint tint; uint32_t seed; } Callee; // TEMP
static inline Callee table_callee(const Table *table, uint32_t call, uint32_t seed, double time) {
    Callee c; table_call_at(table, call, time, &c.matrix, &c.tint);
    c.seed = table->rows[table->calls[call].row].kind == ROW_GROUP ? seed : lineage_seed(seed, table->calls[call].ordinal);
    return c;
}
