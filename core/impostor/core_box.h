// Finds an impostor's core. A ball or a cone spread over its whole box would be a thin haze, and
// rays would get through a packed crowd of them.
#pragma once

#include "core/impostor/survey.h"

// The core is as wide as the rays that were stopped are spread, and large enough to stop as many.
void cores_fit(const Survey surveys[IMPOSTOR_DIRECTIONS], Impostor *impostor);
