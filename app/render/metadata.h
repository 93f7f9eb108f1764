// What a frame's files record of how they were made. Nothing here depends on the run, the folder or
// the store's size, so a settled frame has the same bytes wherever it is rendered.
#pragma once

#include "app/options/options.h"
#include "core/base/files/png_file.h"

// Owns the texts, which are valid UTF-8. Zeroed, it is empty.
typedef struct {
    PngText *texts; // stb_ds
    bool
        any_other_views; // in provenance_check_same(): how another run came to a frame is not known
} Provenance;

// `other_views` sums up, by provenance_digest_view(), the other shots that show in the picture: the
// earlier frames of a live film, or the later moments of a shutter. It is 0 if there are none.
// Call provenance_finish() even after a failure.
bool provenance_init(Provenance *provenance, const Options *options, const Scene *scene,
                     const Shot *shot, uint64_t other_views, Error *err);
void provenance_finish(Provenance *provenance);

uint64_t provenance_digest_view(uint64_t digest, const Shot *shot);

void provenance_add(Provenance *provenance, const char *key, const char *value);
bool provenance_write_png(const Provenance *provenance, const char *path, const Picture *picture,
                          bool alpha, Error *err);
// Adds what a PNG records. Fails unless the file is whole.
bool provenance_read_png(Provenance *provenance, const char *path, Error *err);

// Fails, with what differs, unless the file at `path` has recorded the same as `wanted`.
bool provenance_check_same(const Provenance *wanted, const Provenance *recorded, const char *path,
                           Error *err);
