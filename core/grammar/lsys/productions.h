// The axiom and the productions of a .lsys file.
#pragma once

#include "core/grammar/lsys/lines.h"
#include "core/grammar/lsystem/syntax.h"

bool productions_read_word(Syntax *syntax, Span text, Slice *letters);
bool productions_read(Syntax *syntax, const Entry *entry, StageKind stage);
// Once all are read: gives each of several plain ones for a symbol the weight 1, and marks braces.
void productions_complete(Syntax *syntax);
