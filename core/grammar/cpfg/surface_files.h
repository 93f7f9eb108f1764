// The files of surfaces: Bezier patches (.s), and triangles as rayshade lists them.
#pragma once

#include "core/grammar/reader.h"
#include "core/grammar/turtle/surface.h"

// Each fills a surface that has only its symbol. `color_map` is an stb_ds array for the
// patches that name a colour of their own, or NULL.
bool surface_files_read_patches(Reader *reader, Span text, double scale, const Color *color_map,
                                Surface *surface);
bool surface_files_read_triangles(Reader *reader, Span text, double scale, Surface *surface);
