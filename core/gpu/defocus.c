#include "core/gpu/defocus.h"

Camera camera_defocus(const Light *light, const Camera *camera, double x, double y) {
    Aperture aperture = aperture_of(light, camera);
    if (aperture.radius == 0 || (x == 0 && y == 0))
        return *camera;
    Affine axes = camera_axes(camera);
    Camera moved = *camera;
    moved.target = vec_add(camera->eye, vec_scale(axes.axis[2], aperture.focus));
    moved.eye =
        vec_add(camera->eye, affine_vector(&axes, vec_scale((Vec3){x, y, 0}, aperture.radius)));
    return moved;
}
