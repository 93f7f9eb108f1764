// What the written rules can lead to.
#pragma once

#include "core/base/graph.h"
#include "core/scene/call/site.h"

// What lies below a rule. A mesh counts only if no call with braces comes between. Grading is
// a call for which grades_mesh() holds. A position counts as a `rand` too. A `rand` in an argument
// picks the callee, so no state above it can do without its seed.
enum { BELOW_SPHERE = 1, BELOW_MESH = 2, BELOW_RAND = 4, BELOW_CHOICE = 8, BELOW_GRADING = 16 };
enum { BELOW_RANDOM_ARGUMENT = 32, BELOW_DOT = 64 };
enum { BELOW_POSITION = 128, BELOW_LEVEL = 256, BELOW_PIECE = 512 };

// Their edges are calls and retirements.
Components rule_components(const Grammar *grammar);
// BELOW_ flags for each rule. The caller g_free()s them.
unsigned *rules_find_below(const Grammar *grammar, const Components *cycles);
// At most how many calls in the whole scene have a `rand` below them.
double rules_count_seeds(const Grammar *grammar, const Components *cycles, const unsigned *below);

// Whether a call leads to a mesh with a change of colour that cannot be undone. The mesh can then
// be graded only if its state knows both colours.
bool grades_mesh(const Grammar *grammar, const unsigned *below, const Statement *call);
