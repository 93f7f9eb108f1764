// Reads what all notations write alike: formulas, rows of modules, and the head of a production.
#pragma once

#include "core/grammar/expression/parser.h"
#include "core/grammar/lsystem/lsystem.h"
#include "core/grammar/reader.h"

enum { MOST_NAMES = 4096 };

typedef struct {
    Reader *reader;
    LSystem *lsystem;
    // The names in scope, the innermost last. NULL follows them.
    const char **names;
    ExprName *meanings;
    bool used[MOST_NAMES];
    GStringChunk *spellings;
    uint32_t global_count; // of those names; the rest belong to the production at hand
    bool in_production;
} Syntax;

Syntax syntax_create(Reader *reader, LSystem *lsystem);
void syntax_finish(Syntax *syntax);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Syntax, syntax_finish)

bool syntax_declare(Syntax *syntax, Span name, ExprName meaning);
bool syntax_declare_variable(Syntax *syntax, Span name);
int syntax_find(const Syntax *syntax, Span name); // an index into `names`, or -1
void syntax_keep_names(Syntax *syntax);           // those so far become global
void syntax_drop_names(Syntax *syntax);           // those that are not

Span syntax_take_name(Span *rest); // empty if none comes next
bool syntax_take(Span *rest, char wanted);
// The first or last `sign` that no parentheses or quotes of arguments enclose; NULL if none.
const char *syntax_find_sign(Span text, const char *sign, bool last);

bool syntax_take_formula(Syntax *syntax, Span *rest, Formula *formula);
bool syntax_read_formula(Syntax *syntax, Span text, Formula *formula); // all of the text
Formula syntax_number(Syntax *syntax, double value, const char *at);
bool syntax_read_constant(Syntax *syntax, Span text, double *value);
bool syntax_read_depth(Syntax *syntax, Span text, StageKind stage);

// `*` alone is no condition.
bool syntax_read_condition(Syntax *syntax, Span text, Formula *condition);
bool syntax_read_word(Syntax *syntax, Span text, Slice *letters);
// left < strict > right. Declares their parameters.
bool syntax_read_predecessor(Syntax *syntax, Span text, Production *production);
// The symbols of `ignore`, or of `consider`.
void syntax_read_ignored(Syntax *syntax, Span text, bool all_but_these);

static inline Span span_between(const char *start, const char *end) {
    return (Span){start, (size_t)(end - start)};
}

static inline const char *span_end(Span span) {
    return span.at + span.length;
}
