#include "core/grammar/lsystem/curve.h"

#include <glib.h>

#include "core/base/containers.h"

enum { BISECTIONS = 48, POINTS_A_SPAN = 64 };
static const double CLOSE_ENOUGH = 1e-3; // in x. The values that cpfg gives are no closer

Vec3 spline_point(const Vec3 controls[4], double t) {
    double s = 1 - t;
    double weights[4] = {s * s * s, 4 - t * t * (6 - 3 * t), 4 - s * s * (6 - 3 * s), t * t * t};
    Vec3 sum = {0, 0, 0};
    for (int i = 0; i < 4; i++)
        sum = vec_add(sum, vec_scale(controls[i], weights[i] / 6));
    return sum;
}

// De Boor's algorithm, with even knots that are repeated at the ends, so that the curve reaches its
// end points. `t` runs from 0 to 1.
static Vec3 function_point(const Function *function, double t) {
    int count = (int)arrlen(function->points);
    int degree = MIN(count - 1, 3), spans = count - degree;
    int span = MIN((int)(t * spans), spans - 1);
    Vec3 p[4] = {{0, 0, 0}};
    for (int i = 0; i <= degree; i++)
        p[i] = function->points[span + i];
    for (int round = 1; round <= degree; round++) {
        for (int i = degree; i >= round; i--) {
            int from = MAX(span + i - degree, 0), to = MIN(span + i + 1 - round, spans);
            p[i] = vec_mix(p[i - 1], p[i], (t * spans - from) / (to - from));
        }
    }
    return p[degree];
}

static double exact_value(const Function *function, double x) {
    double low = 0, high = 1;
    Vec3 point = {0, 0, 0};
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        point = function_point(function, middle);
        if (fabs(point.x - x) < CLOSE_ENOUGH)
            break;
        *(point.x < x ? &low : &high) = middle;
    }
    return point.y;
}

Function function_create(Vec3 *points, int samples) {
    Function function = {.points = points};
    for (int i = 0; i < samples && samples > 1; i++)
        arrput(function.samples, exact_value(&function, i / (samples - 1.0)));
    return function;
}

double function_value(const Function *function, double x) {
    x = fmin(fmax(x, 0), 1);
    if (!function->samples)
        return exact_value(function, x);
    int spans = (int)arrlen(function->samples) - 1;
    int span = MIN((int)(x * spans), spans - 1);
    const double *ends = &function->samples[span];
    return ends[0] + (ends[1] - ends[0]) * (x * spans - span);
}

void function_finish(Function *function) {
    arrfree(function->points);
    arrfree(function->samples);
}

Contour contour_create(const Vec3 *controls, int count, bool closed) {
    Contour contour = {0};
    int spans = closed ? count : count - 3;
    double length = 0;
    for (int i = 0; i <= spans * POINTS_A_SPAN; i++) {
        int span = MIN(i / POINTS_A_SPAN, spans - 1);
        Vec3 four[4];
        for (int k = 0; k < 4; k++)
            four[k] = controls[(span + k) % count];
        Vec3 point = spline_point(four, (double)i / POINTS_A_SPAN - span);
        length += i ? vec_length(vec_sub(point, arrlast(contour.points))) : 0;
        arrput(contour.points, point);
        arrput(contour.lengths, length);
    }
    return contour;
}

Vec3 contour_point(const Contour *contour, double share) {
    double wanted = fmin(fmax(share, 0), 1) * contour_length(contour);
    size_t low = 0, high = arrlenu(contour->points) - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(contour->lengths[middle] < wanted ? &low : &high) = middle;
    }
    double gap = contour->lengths[high] - contour->lengths[low];
    return vec_mix(contour->points[low], contour->points[high],
                   gap > 0 ? (wanted - contour->lengths[low]) / gap : 0);
}

double contour_length(const Contour *contour) {
    return arrlast(contour->lengths);
}

void contour_finish(Contour *contour) {
    arrfree(contour->points);
    arrfree(contour->lengths);
}
