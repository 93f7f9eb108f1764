#include "core/engine/points.h"

#include "shaders/impostor_layout.h"

static const double FADE_OCTAVES = 1;

PointSample point_sample_at(int index, int count) {
    // The sizes are evenly spaced, in an order that follows neither the samples' places nor the
    // moments of a shutter.
    const double step = sqrt(5) - 2;
    int rank = 0;
    for (int other = 0; other < count; other++)
        rank += fmod(other * step, 1) < fmod(index * step, 1);
    double octaves = FADE_OCTAVES * ((rank + 0.5) / count - 0.5);
    return (PointSample){true, (uint32_t)index, POINT_PIXELS * (float)exp2(octaves)};
}

double lens_tip_pixels(const Lens *lens) {
    return sqrt((double)lens->width * lens->height) / TIPS_A_PICTURE;
}
