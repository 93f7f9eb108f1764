// What a .lsys file says that its writer probably did not mean.
#pragma once

#include "core/grammar/plant/plant.h"
#include "core/grammar/reader.h"

// Notes the symbols that do nothing here. Refuses braces that cannot be paired.
bool remarks_check_words(Reader *reader, const Plant *plant);
