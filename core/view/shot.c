#include "core/view/shot.h"

#include "core/scene/box.h"

bool camera_looks_along(const Camera *camera, Vec3 up) {
    Vec3 forward = vec_direction(vec_sub(camera->target, camera->eye));
    return !(vec_length(vec_cross(forward, vec_direction(up))) > 1e-9);
}

void camera_mend_up(Camera *camera) {
    if (camera_looks_along(camera, camera->up))
        camera->up = CAMERA_DEFAULT_UP;
    if (camera_looks_along(camera, camera->up))
        camera->up = (Vec3){0, 0, camera->target.y < camera->eye.y ? -1 : 1};
}
