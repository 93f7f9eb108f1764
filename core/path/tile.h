// Traces the pixels of one of a film's tiles.
#pragma once

#include "core/path/film.h"
#include "core/path/wave.h"

void tile_trace_depths(Film *film, size_t tile, const Moment *moment, Wave *wave);
// Adds so many paths to each pixel, and measures the tile's noise anew.
void tile_trace_paths(Film *film, size_t tile, const Moment *moment, Wave *wave, uint32_t count);
