// What a statement does to the colour, and whether a tint can do the same.
#pragma once

#include "core/scene/call/call.h"
#include "core/scene/table/tint.h"

// Of the braces from the last `color` on, as those before it have no effect.
typedef struct {
    bool sets, random; // there is a `color`; it draws from the pool
    bool blends;
    bool exceeds;  // its `color` may be taken out of range
    bool compound; // there is more than one change, counting repetitions
    bool by_call;  // its calls may differ
    bool hue_varies;
    uint32_t uses; // USES_ flags
} Brush;

Brush brush_of(const Grammar *grammar, const Statement *call);

static inline bool brush_is_risky(const Brush *brush) {
    return brush->blends || brush->exceeds || (brush->compound && brush->uses);
}

typedef enum {
    KNOWN_NOTHING,
    KNOWN_HUE,
    KNOWN_EXCESS,  // all of a colour that is out of range
    KNOWN_EXAMPLE, // one of the colours out of range that `rand` may give
} Knowledge;

// The colour that a call inherits. Compared as bytes.
typedef struct {
    Knowledge known;
    Color color;
} Inherited;

#define INHERITED_NOTHING ((Inherited){KNOWN_NOTHING, COLOR_START})

typedef enum {
    TINT_SERVES,
    TINT_REPLACED, // by the verdict's, which is right for this inherited colour
    TINT_IN_DOUBT, // see brush_tint_holds()
} TintFate;

typedef struct {
    TintFate fate;
    Tint tint;
    Inherited handed_on;
} Verdict;

typedef struct {
    CallSite site;
    Inherited from;
    bool drawn; // the callee is a primitive
} Stroke;

// For a call without braces. Its site is not read.
Verdict brush_pass_on(Stroke stroke);
Verdict brush_judge(CallContext *context, const Brush *brush, Stroke stroke);

// Whether a shape looks the same with this colour as with the colour brought into range.
bool brush_shows_in_range(Color color);

// Gives the tint that the table has for a site at a time. False if it has none.
typedef bool TintSource(const void *source, CallSite site, double time, Tint *tint);
// Tries the table's tint on many colours, times and seeds.
bool brush_tint_holds(const Grammar *grammar, const Brush *brush, Stroke stroke,
                      TintSource *tint_at, const void *source);
