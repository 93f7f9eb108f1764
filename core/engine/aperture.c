#include "core/engine/aperture.h"

#include <math.h>

// Structure Synth counts the focus from 0 to 1 between its clipping planes, 5 and 60 units from the
// eye, and the aperture in heights of the near one. Its subject stands 20 units away.
Aperture aperture_of(const Light *light, const Camera *camera) {
    Vec3 dof = light->dof.value;
    if (!light->dof.given || dof.x <= 0)
        return (Aperture){0};
    double unit = vec_length(vec_sub(camera->target, camera->eye)) / 20;
    return (Aperture){fabs(dof.y) * 5 * tan(11 * M_PI / 180) * unit, (5 + 55 * dof.x) * unit};
}
