// The `material` lines of a .lsys file. Each is for one colour of the palette, or for the default.
#pragma once

#include "core/grammar/lsys/lines.h"
#include "core/grammar/lsystem/syntax.h"
#include "core/grammar/turtle/style.h"

// Gives the style a material for each of its `colors`. All the sets have been read.
bool materials_read(Syntax *syntax, const Entry *entries, size_t colors, Style *style);
