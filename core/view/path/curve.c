#include "core/view/path/curve.h"

#include <stb_ds.h>

#include "core/base/math/box.h"

double curve_shared_rate(double before, double after) {
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

Vec3 curve_shared_velocity(Vec3 before, Vec3 after) {
    double first = vec_length(before), second = vec_length(after), sum = first + second;
    return sum > 0 ? vec_add(vec_scale(before, second / sum), vec_scale(after, first / sum))
                   : before;
}

Stretch curve_stretch(const Knot *knots, double time) {
    size_t count = arrlenu(knots), low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        if (knots[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    if (time <= knots[low].time || low + 1 == count || isnan(knots[low].value) ||
        isnan(knots[low + 1].value))
        return (Stretch){{knots[low]}, 1, 0, time};
    Stretch stretch = {.from = low > 0 && !isnan(knots[low - 1].value), .time = time};
    for (size_t i = low - (size_t)stretch.from; i <= low + 2 && i < count; i++)
        if (!isnan(knots[i].value))
            stretch.knots[stretch.count++] = knots[i];
    return stretch;
}

static double seconds_after(const Stretch *stretch, int knot) {
    return stretch->knots[knot + 1].time - stretch->knots[knot].time;
}

static double share_of(const Stretch *stretch) {
    return (stretch->time - stretch->knots[stretch->from].time) /
           seconds_after(stretch, stretch->from);
}

static double rate_after(const Stretch *stretch, int knot) {
    return (stretch->knots[knot + 1].value - stretch->knots[knot].value) /
           seconds_after(stretch, knot);
}

// A straight line, and a cubic that bends each end to the rate that it shares with its neighbour.
double curve_value(const Stretch *stretch) {
    int from = stretch->from;
    double first = stretch->knots[from].value;
    if (stretch->count == 1)
        return first;
    double last = stretch->knots[from + 1].value, rate = rate_after(stretch, from);
    double leaving = from > 0 ? curve_shared_rate(rate_after(stretch, from - 1), rate) : rate;
    double arriving =
        from + 2 < stretch->count ? curve_shared_rate(rate, rate_after(stretch, from + 1)) : rate;
    double x = share_of(stretch);
    double bend = x * (1 - x) * ((leaving - rate) * (1 - x) - (arriving - rate) * x);
    double value = first + (last - first) * x + bend * seconds_after(stretch, from);
    return fmin(fmax(value, fmin(first, last)), fmax(first, last));
}

double curve_scale(const Stretch *stretch) {
    Stretch octaves = *stretch;
    for (int i = 0; i < stretch->count; i++)
        octaves.knots[i].value = log2(stretch->knots[i].value);
    return stretch->knots[stretch->from].value *
           exp2(curve_value(&octaves) - octaves.knots[stretch->from].value);
}

// The way from one unit vector to another: at right angles to the first, and as long as the arc.
static Vec3 heading(Vec3 from, Vec3 to) {
    double cosine = vec_dot(from, to);
    Vec3 side = vec_sub(to, vec_scale(from, cosine));
    double angle = atan2(vec_length(side), cosine);
    if (cosine < 0 && vec_length(side) < 1e-9) {
        Vec3 top = hypot(from.x, from.z) > 1e-6 ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0};
        side = vec_sub(top, vec_scale(from, vec_dot(from, top)));
    }
    return vec_length(side) > 0 ? vec_scale(vec_unit(side), angle) : side;
}

static Vec3 travel(Vec3 from, Vec3 way) {
    double angle = vec_length(way);
    return angle > 0 ? vec_add(vec_scale(from, cos(angle)), vec_scale(way, sin(angle) / angle))
                     : from;
}

static Vec3 velocity_at(const Stretch *stretch, const Vec3 *units, int knot) {
    int before = knot > 0 ? knot - 1 : knot + 1;
    int after = knot + 1 < stretch->count ? knot + 1 : knot - 1;
    const Knot *knots = stretch->knots;
    return curve_shared_velocity(
        vec_scale(heading(units[knot], units[before]), 1 / (knots[before].time - knots[knot].time)),
        vec_scale(heading(units[knot], units[after]), 1 / (knots[after].time - knots[knot].time)));
}

// A Bezier curve whose lines are arcs.
Vec3 curve_direction(const Stretch *stretch, const Vec3 *directions) {
    int from = stretch->from;
    if (stretch->count == 1 || vec_equal(directions[from], directions[from + 1]))
        return directions[from];
    Vec3 units[CURVE_MOST_KNOTS] = {0};
    for (int i = 0; i < stretch->count; i++)
        units[i] = vec_direction(directions[i]);
    double third = seconds_after(stretch, from) / 3, share = share_of(stretch);
    Vec3 points[] = {
        units[from], travel(units[from], vec_scale(velocity_at(stretch, units, from), third)),
        travel(units[from + 1], vec_scale(velocity_at(stretch, units, from + 1), -third)),
        units[from + 1]};
    for (int count = 3; count > 0; count--)
        for (int i = 0; i < count; i++)
            points[i] = travel(points[i], vec_scale(heading(points[i], points[i + 1]), share));
    return points[0];
}
