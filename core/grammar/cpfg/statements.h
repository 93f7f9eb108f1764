// Blocks of statements, and the arrays of `define`.
#pragma once

#include "core/grammar/lsystem/syntax.h"

// Takes { ... } off `rest`. A name that is assigned to and is not in scope is declared.
bool statements_take_block(Syntax *syntax, Span *rest, Slice *instructions);
// Declares as global the names that a Start or End block assigns to, but for those from `known` on.
bool statements_declare_globals(Syntax *syntax, Span block, uint32_t known);
bool statements_take_definitions(Syntax *syntax, Span *rest);

// Takes { ... } off `rest` unread. Empty if it does not come next, or has no end.
Span statements_skip_block(Span *rest);
