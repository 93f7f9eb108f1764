// Glass solids that touch or overlap act as one body, and what touches them is seen through them
// with no gap of air. So a path looks beyond each wall before the wall bends it.
#pragma once

#include "core/path/path.h"

// For a path that has met a surface. If that is the wall of a glass solid, aims `probe` just
// beyond.
bool glass_aim_probe(const Moment *moment, const Path *path, PathRay *probe, Surface *beyond);

// Once the probe is traced. True if the wall is none after all, and the path's ray is to go on.
bool glass_pass_wall(const Moment *moment, Path *path, const PathRay *probe);
