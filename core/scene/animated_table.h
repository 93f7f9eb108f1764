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
// The same, and writes out the matrix and tint of every call that moves but does not vary, for an
// engine on the CPU.
bool animated_table_move_calls(AnimatedTable *animated, double time, Error *err);

// Whether the scene can be drawn at this time.
bool scene_check_time(const Scene *scene, double time, Error *err);

// What a call does when one node makes it.
typedef struct {
    uint32_t seed; // the callee's, which tint_apply() takes too
    Affine matrix; // invertible
    Tint tint;
} CallEffect;

// For any call and at any time, whatever time the table was last moved to. `position` is that of
// the caller's centre in its own file's world, and matters only if the call is `located`.
CallEffect table_call_from(const Table *table, uint32_t call, uint32_t caller_seed,
                           const Vec3 *position, double time);

// For a node that could stand anywhere: its seed picks a position.
static inline CallEffect table_call_at(const Table *table, uint32_t call, uint32_t caller_seed,
                                       double time) {
    return table_call_from(table, call, caller_seed, NULL, time);
}
