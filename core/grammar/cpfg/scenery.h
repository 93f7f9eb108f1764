// A background scene: the objects that a view file puts beside the plant.
#pragma once

#include "core/grammar/plant/plant.h"
#include "core/grammar/reader.h"

bool scenery_read(Reader *reader, Span text, Prop **props); // adds to an stb_ds array
