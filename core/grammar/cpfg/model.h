// Reads the L-systems of a .l file, once it is preprocessed.
#pragma once

#include "core/grammar/plant/plant.h"
#include "core/grammar/reader.h"

bool model_read(Reader *reader, Span text, Plant *plant);
