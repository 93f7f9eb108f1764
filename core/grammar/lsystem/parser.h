// Reads the lines of a .lsys file.
#pragma once

#include "core/grammar/reader.h"

bool lsystem_parse(Reader *reader);
