// What a PNG records of how it was made. Nothing here depends on the run, the folder or the store's
// size, so a settled frame has the same bytes wherever it is rendered.
#pragma once

#include "app/options.h"
#include "core/base/image.h"

enum { PROVENANCE_MAX_TEXTS = 8 };

// Owns the values.
typedef struct {
    ImageText texts[PROVENANCE_MAX_TEXTS];
    size_t count;
} Provenance;

// Call provenance_finish() even after a failure.
bool provenance_init(Provenance *provenance, const Options *options, const Scene *scene,
                     const Shot *shot, Error *err);
void provenance_finish(Provenance *provenance); // accepts a zeroed one

// Warns of each text that the PNG at `path` has otherwise, and returns whether there was any.
bool provenance_warn_of_changes(const Provenance *provenance, const char *path);
