#include "core/grammar/cpfg/surface_files.h"

#include <string.h>

#include "core/base/math/box.h"
#include "core/grammar/cpfg/numbers.h"
#include "core/grammar/sketch/sketch.h"

// All the uses of a surface share its triangles, so it can have more than a model asks for.
enum { DIVISIONS = 16, MOST_PATCHES = 1000 };

static bool skip_past(Span *rest, const char *label) {
    const char *found = memmem(rest->at, rest->length, label, strlen(label));
    if (found)
        *rest = span_from(*rest, (size_t)(found - rest->at) + strlen(label));
    return found != NULL;
}

static bool read_labelled(Reader *reader, Span *rest, const char *label, double *numbers,
                          int count) {
    return (skip_past(rest, label) || reader_error(reader, rest->at, "expected '%s'", label)) &&
           numbers_expect(reader, rest, numbers, count, "a number");
}

// The file's contact point goes to the turtle, with its heading and up along the turtle's.
static bool read_placement(Reader *reader, Span *rest, double scale, Affine *to_turtle, Vec3 *end) {
    double contact[3], last[3], heading[3], up[3], size = 0;
    if (!read_labelled(reader, rest, "CONTACT POINT", contact, 3) ||
        !read_labelled(reader, rest, "END POINT", last, 3) ||
        !read_labelled(reader, rest, "HEADING", heading, 3) ||
        !read_labelled(reader, rest, "UP", up, 3) ||
        !read_labelled(reader, rest, "SIZE:", &size, 1))
        return false;
    Vec3 along = vec_unit(numbers_vector(heading));
    Affine frame =
        frame_along(numbers_vector(contact), along, vec_cross(along, numbers_vector(up)));
    for (int i = 0; i < 3; i++)
        frame.axis[i] = vec_scale(frame.axis[i], size);
    if (!affine_invert(&frame, to_turtle) || !affine_is_finite(to_turtle))
        return reader_error(reader, rest->at, "a surface needs a heading, and a size other than 0");
    *to_turtle = affine_times(to_turtle, scale);
    *end = affine_point(to_turtle, numbers_vector(last));
    return true;
}

bool surface_files_read_patches(Reader *reader, Span text, double scale, const Color *color_map,
                                Surface *surface) {
    Affine to_turtle;
    if (!read_placement(reader, &text, scale, &to_turtle, &surface->end))
        return false;
    for (int count = 0; count == 0 || memmem(text.at, text.length, "TOP COLOR:", 10); count++) {
        double color = 0, points[16 * 3];
        Span neighbours;
        if (count == MOST_PATCHES)
            return reader_error(reader, text.at, "past the limit of %d patches", MOST_PATCHES);
        if (!read_labelled(reader, &text, "TOP COLOR:", &color, 1) ||
            !read_labelled(reader, &text, "BR:", points, 0))
            return false;
        (void)span_split(&text, '\n', &neighbours);
        if (numbers_take(&text, points, 16 * 3) < 16 * 3)
            return reader_error(reader, span_trim(text).at, "expected 16 control points");
        BicubicPatch patch = {.basis = BASIS_BEZIER};
        for (size_t i = 0; i < 16; i++)
            patch.controls[i / 4][i % 4] = affine_point(&to_turtle, numbers_vector(points + 3 * i));
        bool colored = color >= 1 && color < (double)arrlen(color_map);
        surface_add_patch(&surface->facets, &patch, DIVISIONS,
                          colored ? color_map[(int)color] : (Color){0});
    }
    return true;
}

// A corner has a normal too, and perhaps a place in a texture.
bool surface_files_read_triangles(Reader *reader, Span text, double scale, Surface *surface) {
    while (skip_past(&text, "triangle")) {
        double numbers[3 * 8];
        int count = numbers_take(&text, numbers, 3 * 8);
        if (count < 9 || count % 3)
            return reader_error(reader, text.at, "expected three corners");
        Facet facet = {0};
        for (int i = 0; i < 3; i++)
            facet.corners[i] = vec_scale(numbers_vector(&numbers[i * count / 3]), scale);
        arrput(surface->facets, facet);
    }
    return surface->facets || reader_error(reader, text.at, "expected 'triangle'");
}
