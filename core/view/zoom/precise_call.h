// A call's matrix from the text of its operands, so that three thirds make 1 at any depth.
#pragma once

#include "core/scene/call/site.h"
#include "core/view/zoom/precise.h"

// To the precision that `matrix` has. A flat matrix is thickened, as it is in the table.
void precise_call(const Grammar *grammar, CallSite site, double time, Precise *matrix);
