// Cuts a .lsys file into its entries, however the book, an encyclopedia or Houdini lays them out.
#pragma once

#include "core/grammar/reader.h"

typedef enum {
    KEY_PRODUCTION,
    KEY_IDLE,
    KEY_LEFT_OUT,
    KEY_DIALECT,
    KEY_DEFINE,
    KEY_SET,
    KEY_COLORS,
    KEY_MATERIAL,
    KEY_DRAW,
    KEY_AXIOM,
    KEY_PREMISE,
    KEY_IGNORE,
    KEY_CONSIDER,
    KEY_TROPISM,
    KEY_DECOMPOSITION,
    KEY_HOMOMORPHISM,
    KEY_DEPTH,
    // The rest take one number, and -D overrides them.
    KEY_ITERATIONS,
    KEY_ANGLE,
    KEY_WIDTH,
    KEY_THINNING,
    KEY_STEP,
    KEY_STEP_FACTOR,
    KEY_ANGLE_FACTOR,
    KEY_GRAVITY,
    KEY_SEED,
} Key;

// The spans are in the reader's text.
typedef struct {
    Key key;
    Span head; // the keyword, or what stands before a production's arrow
    Span value;
    Span weight;    // of a production, if it stands in the arrow
    bool commented; // it is written as #define or #ignore, and so may be a comment after all
} Entry;

// Fills the reader's text, and an stb_ds array.
bool lines_read(Reader *reader, Entry **entries);
Key lines_key_of(Span keyword); // KEY_PRODUCTION if it is none
