#include "core/engine/points.h"

#include <assert.h>
#include <stdlib.h>

#include "core/base/containers.h"
#include "shaders/impostor_layout.h"

static const double FADE_OCTAVES = 1;

// The sizes are evenly spaced, in an order that follows neither the samples' places nor the moments
// of a shutter.
static double size_order(int index) {
    return fmod(index * (sqrt(5) - 2), 1);
}

static int compare_sizes(const void *first, const void *second) {
    double a = size_order(*(const int *)first), b = size_order(*(const int *)second);
    return (a < b) - (a > b);
}

int point_sample_by_size(int first, int end, int place) {
    AUTO_ARRAY int *samples = NULL;
    for (int index = first; index < end; index++)
        arrput(samples, index);
    assert(samples);
    qsort(samples, arrlenu(samples), sizeof *samples, compare_sizes);
    return samples[place];
}

float point_pixels_at(double share) {
    return POINT_PIXELS * (float)exp2(FADE_OCTAVES * (share - 0.5));
}

PointSample point_sample_at(int index, int count) {
    int rank = 0;
    for (int other = 0; other < count; other++)
        rank += size_order(other) < size_order(index);
    return (PointSample){true, (uint32_t)index, point_pixels_at((rank + 0.5) / count)};
}

double lens_tip_pixels(const Lens *lens) {
    return sqrt((double)lens->width * lens->height) / TIPS_A_PICTURE;
}
