// Reads a model of cpfg's, with the files that go with it, into a plant.
#pragma once

#include "core/grammar/reader.h"

bool cpfg_parse(Reader *reader);
