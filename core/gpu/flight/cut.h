// Whether a live frame goes on from the one before, or begins anew.
#pragma once

#include "core/view/zoom/roots.h"

static const double CUT_TURN = 20 * M_PI / 180; // of the camera or the light, between two frames
static const double CUT_LIGHT_CHANGE = 0.7;     // just over a stop

// About the greatest share by which the settings of light change what a pixel shows. It is
// +infinity if the light is of another kind.
double light_change(const Shot *last, const Shot *shot, const ViewRoots *view);

// `view` is that of `shot`, from the finder that last saw `last`. The light is not compared.
bool is_cut(const Shot *last, const Shot *shot, const ViewRoots *view);
