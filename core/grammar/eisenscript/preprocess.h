// #define, sliders and random[a,b]. Like Structure Synth's, this knows nothing of comments.
#pragma once

#include "core/grammar/reader.h"

// Fills the reader's text from the grammar's source, with all three replaced.
bool preprocess(Reader *reader);
