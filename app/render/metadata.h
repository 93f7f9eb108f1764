// What a frame's files record of how they were made, as a JSON object of strings. Nothing in it
// depends on the run, the folder or the store's size, so a settled frame has the same bytes
// wherever it is rendered.
#pragma once

#include <jansson.h>

#include "app/options/options.h"

// `other_views` is a hash, by metadata_hash_view(), of the other shots that show in the picture:
// the earlier frames of a live film, or the later moments of a shutter. It is 0 if there are none.
json_t *metadata_create(const Options *options, const Scene *scene, const Shot *shot,
                        uint64_t other_views);
// `keyed` is what format_keyed() writes for the shot.
uint64_t metadata_hash_view(uint64_t hash, const Shot *shot, const char *keyed);
void metadata_add_settings(json_t *metadata, const char *keyed);

// For a picture that reached the limit on work.
void metadata_mark_unsettled(json_t *metadata);
// The same mark, for a traced picture that was taken before it was done.
void metadata_mark_stopped(json_t *metadata, double samples);
bool metadata_is_unsettled(const json_t *metadata);

bool metadata_write_png(json_t *metadata, const char *path, const Picture *picture, bool alpha,
                        Error *err);
// Adds what a PNG records. Fails unless the file is whole.
bool metadata_read_png(json_t *metadata, const char *path, Error *err);
bool metadata_read_exr(json_t *metadata, const char *path, Error *err); // likewise

// Fails, with what differs, unless the file at `path` has recorded the same as `wanted`. How
// another run came to a frame is not known, so for its frames pass `any_other_views`.
bool metadata_check_same(const json_t *wanted, const json_t *recorded, bool any_other_views,
                         const char *path, Error *err);
