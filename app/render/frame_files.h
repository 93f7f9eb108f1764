// The files that `render` makes of a frame: their names, and what is under those names already.
#pragma once

#include "app/render/metadata.h"

// Checks the names of the outputs for a run of `count` frames. It touches no file.
bool frame_files_check_names(const Options *options, int count, Error *err);
bool frame_files_guard(const Options *options, int frame, FileGuard *guard, Error *err);

typedef enum { FILES_NONE, FILES_SOME, FILES_ALL } FilesPresent;
// An empty file counts as none, and so does one that records that it did not settle.
FilesPresent frame_files_present(const Options *options, int frame);
// The frame with a file that is nearest to `range`, and is not one of it; -1 if there is none.
int frame_files_find_neighbour(const Options *options, FrameRange range);

// Fails, with what differs, if a file that is there cannot be read or was made otherwise. For
// `any_other_views`, see metadata_check_same().
bool frame_files_check_same(const Options *options, int frame, const json_t *wanted,
                            bool any_other_views, Error *err);
