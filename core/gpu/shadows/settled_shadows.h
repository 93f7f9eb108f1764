// Places the shadow maps of a settled frame.
#pragma once

#include "core/gpu/shadows/beyond.h"

// From the small picture of the whole view that the pipeline's visibility buffer holds. It makes
// room for the maps, which are then to be drawn.
bool settled_shadows_plan(Pipeline *pipeline, const Surroundings *around, ShadowPlan *plan,
                          Error *err);
