// A frame's depths as a PFM. That format has no room for text, so how they were made is recorded in
// a hidden file beside it, with a hash of the depths that ties the two together.
#pragma once

#include "app/render/metadata.h"

char *depth_file_record_name(const char *path); // the caller frees it with g_free()

// A stream gets no record.
bool depth_file_write(const char *path, const Picture *picture, json_t *metadata, Error *err);
// Adds what is recorded. Fails unless the PFM is whole and the record is its own.
bool depth_file_read_metadata(json_t *metadata, const char *path, Error *err);
// Whether its own record says that it did not settle.
bool depth_file_is_unsettled(const char *path);
