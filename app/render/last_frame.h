// Keeps what the path tracer has of a frame when a signal stops it.
#pragma once

#include "app/render/frame_writer.h"

// Writes the renderer's frame to those of `writer`'s outputs that are files, and reports what came
// of it. `frame` has its number, metadata and statistics. One that is not done is marked, and is
// left out if it has holes or would replace a finished file.
void last_frame_save(const FrameWriter *writer, Renderer *renderer, Frame *frame);
