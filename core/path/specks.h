// Things that are much smaller than a pixel. A tile's first paths may all miss one, and the tile
// would then seem to be clean.
#pragma once

#include "core/path/film.h"

// Tells the film's tiles of the specks that the moment has.
void specks_note(Film *film, const Moment *moment);
