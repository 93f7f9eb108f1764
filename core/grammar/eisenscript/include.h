// #include "FILE", which comes before macros and stands for the text of that file.
#pragma once

#include "core/grammar/reader.h"

// Joins the files into the grammar's source, and adds each to the grammar's `files`.
bool include_files(Reader *reader);
