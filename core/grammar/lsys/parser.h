// Reads a .lsys file into a plant.
#pragma once

#include "core/grammar/reader.h"

bool lsys_parse(Reader *reader);
