// Holds a scene of the table route to its twin of the exact route, for tests.
#pragma once

#include "core/scene/call/call.h"
#include "tests/unit/scene/leaves.h"

// Whether both have the same objects in any order: as the engines draw them, and as they export.
bool match_tables(const Scene *exact, const Scene *unrolled, double time);
bool match_exports(const Scene *exact, const Scene *unrolled, double time);

Placement *match_export(const Scene *scene, double time); // an stb_ds array
bool some_call_varies(const Scene *scene);
// On the table route, with these words in the message.
void expect_refusal(const char *text, int line, const char *words);
