// EisenScript's statements: rules, calls and sets.
#pragma once

#include "core/grammar/reader.h"

bool eisenscript_parse(Reader *reader);
