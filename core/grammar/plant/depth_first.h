// Draws, counts or lists a plant whose word need not be written out.
#pragma once

#include "core/grammar/plant/drawing.h"

// By METHOD_SHARED, METHOD_VARIANTS or METHOD_STREAMED.
bool depth_first_draw(Drawing *drawing, Method method);

// Outgrows the machine if the word, or with `interprets` what is drawn of it, has more than `most`
// modules.
bool depth_first_check_length(Machine *machine, uint32_t steps, bool interprets, uint64_t most);

typedef bool ModuleVisitor(void *context, const Word *word, Module module, Error *err);
// The modules of the word after so many steps, before the homomorphism.
bool depth_first_list(Machine *machine, uint32_t steps, bool by_variants, ModuleVisitor *visit,
                      void *context);
