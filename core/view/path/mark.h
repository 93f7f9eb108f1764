// A key's `mark`: a digest of where its address led when it was recorded.
//
// A label says by itself which call is meant, so only the calls after the last one count: which
// rules they call, and where they lead. So does the seed, where chance shapes what lies there.
// Paths store marks, so what goes into one must never change.
#pragma once

#include "core/scene/scene.h"
#include "core/view/address.h"

enum { MARK_DIGITS = 8 }; // hexadecimal

// Each fails for a wrong address.
bool mark_find(const Scene *scene, const Address *address, uint32_t *mark, Error *err);
// Puts labels in place of indices, where the scene has them.
bool address_use_labels(const Scene *scene, Address *address, Error *err);
