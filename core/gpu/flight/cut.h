// Whether a live frame goes on from the one before, or begins anew.
#pragma once

#include "core/view/zoom/roots.h"

static const double CUT_TURN = 20 * M_PI / 180; // of the camera or the light, between two frames

// `view` is that of `shot`, from the finder that last saw `last`. Environments are not compared.
bool is_cut(const Shot *last, const Shot *shot, const ViewRoots *view);
