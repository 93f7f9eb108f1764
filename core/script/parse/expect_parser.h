// Reads the rest of the lines that name measures.
#pragma once

#include "core/script/parse/line_reader.h"

bool expect_parse(LineReader *reader);         // after `expect`
bool expect_parse_columns(LineReader *reader); // after `measure`
