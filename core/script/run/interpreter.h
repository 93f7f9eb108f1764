// Carries out a script's steps in order.
#pragma once

#include "core/script/script.h"

// Draws nothing, but finds the mistakes in scenes, cameras, addresses and golden files.
bool script_dry_run(const Script *script, Error *err);
// A failed expectation is an outcome, and the script goes on. False if it could not go on.
// `context` may be NULL unless the script needs one.
bool script_run(const Script *script, Context *context, Error *err);
