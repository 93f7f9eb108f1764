#include "core/scene/call/mesh_color.h"

#include "core/base/math/box.h"
#include "core/scene/table/shape.h"

bool mesh_colors_differ(Rgb one, Rgb other) {
    Vec3 change = {other.red - one.red, other.green - one.green, other.blue - one.blue};
    return vec_largest(change) > 0.05;
}

int mesh_strips(Color from, Color to) {
    return mesh_colors_differ(color_to_rgb(from), color_to_rgb(to)) ? SHAPE_GRADED_STRIPS : 1;
}

static float mix(float from, float to, float along) {
    return from + (to - from) * along;
}

Hsva mesh_color(Color from, Color to, float along) {
    Rgb start = color_to_rgb(from);
    Rgb end = color_to_rgb(to);
    Color color =
        color_from_rgb((Rgb){mix(start.red, end.red, along), mix(start.green, end.green, along),
                             mix(start.blue, end.blue, along)});
    color.alpha = to.alpha;
    return color_to_hsva(color);
}
