// Reads a view file (.v), and the files that it names.
#pragma once

#include "core/grammar/cpfg/c_macros.h"
#include "core/grammar/cpfg/look.h"
#include "core/grammar/plant/plant.h"

// The plant has its palette. The names of the functions go into `macros`.
bool view_read(CMacros *macros, const char *path, Plant *plant, Look *look);
