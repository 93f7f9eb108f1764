#include "core/grammar/cpfg/curve_files.h"

#include <assert.h>
#include <string.h>

#include "core/grammar/cpfg/numbers.h"

enum { MOST_POINTS = 1000, MOST_SAMPLES = 10000, MOST_MULTIPLICITY = 4, MOST_FUNCTIONS = 1000 };

// The lines of `key: value` before the points.
typedef struct {
    Span name, type;
    double samples, count;
} Header;

// Takes the next line that is not blank.
static Span take_line(Span *rest) {
    Span line;
    *rest = span_trim(*rest);
    (void)span_split(rest, '\n', &line);
    return span_trim(line);
}

static Header take_header(Span *rest) {
    Header header = {{rest->at, 0}, .type = {rest->at, 0}};
    while ((*rest = span_trim(*rest)).length > 0 && g_ascii_isalpha(*rest->at)) {
        Span value = take_line(rest), key;
        (void)span_split(&value, ':', &key);
        if (span_is(key, "name"))
            header.name = span_trim(value);
        else if (span_is(key, "type"))
            header.type = span_trim(value);
        else if (span_is(key, "samples") || span_is(key, "points"))
            (void)numbers_take(&value, span_is(key, "points") ? &header.count : &header.samples, 1);
    }
    return header;
}

// Each line has x and y, then perhaps z, and then perhaps how often the point counts.
static bool take_points(Reader *reader, Span *rest, double count, bool has_z, Vec3 **points) {
    if (!(count >= 2 && count <= MOST_POINTS))
        return reader_error(reader, rest->at, "expected 'points:' with a number from 2 to %d",
                            MOST_POINTS);
    for (int i = 0; i < (int)count; i++) {
        Span line = take_line(rest);
        double numbers[4] = {0, 0, !has_z, 1};
        if (numbers_take(&(Span){line.at, line.length}, numbers, 4) < 2)
            return reader_error(reader, line.at, "expected point %d of %d", i + 1, (int)count);
        for (int k = 0; k == 0 || k < fmin(numbers[2 + has_z], MOST_MULTIPLICITY); k++)
            arrput(*points, ((Vec3){numbers[0], numbers[1], has_z ? numbers[2] : 0}));
    }
    return true;
}

bool curve_files_read_functions(CMacros *macros, Span text, int samples, LSystem *lsystem) {
    do {
        Header header = take_header(&text);
        Vec3 *points = NULL;
        if (arrlen(lsystem->functions) == MOST_FUNCTIONS)
            return reader_error(macros->reader, text.at, "past the limit of %d functions",
                                MOST_FUNCTIONS);
        if (!take_points(macros->reader, &text, header.count, false, &points)) {
            arrfree(points);
            return false;
        }
        int count = (int)fmax(0, fmin(header.samples > 0 ? header.samples : samples, MOST_SAMPLES));
        arrput(lsystem->functions, function_create(points, count));
        g_autofree char *name = g_ascii_strup(header.name.at, (gssize)header.name.length);
        g_autofree char *number = g_strdup_printf("%u", arrcount(lsystem->functions));
        c_macros_define(macros, span_of(name), NULL, span_of(number), false);
    } while (samples < 0 && span_trim(text).length > 0);
    return true;
}

// The oldest files start with "COUNT DIMENSION closed". Later ones have the types "open" and
// "closed", or "or" and "cr" for regular ends and "oe" for a curve that reaches its end points.
bool curve_files_read_contour(Reader *reader, Span text, double id, LSystem *lsystem) {
    Header header = take_header(&text);
    if (header.count == 0) {
        header.type = take_line(&text);
        (void)numbers_take(&header.type, &header.count, 1);
        (void)numbers_take(&header.type, &(double){0}, 1);
    }
    bool closed = span_starts(span_trim(header.type), "c");
    AUTO_ARRAY Vec3 *points = NULL;
    if (!take_points(reader, &text, header.count, true, &points))
        return false;
    assert(points);
    for (int i = 0; !closed && ((i < 2 && span_is(header.type, "oe")) || arrlen(points) < 4); i++) {
        Vec3 first = points[0], last = arrlast(points);
        (void)arraddnptr(points, 2);
        memmove(points + 1, points, (arrlenu(points) - 2) * sizeof *points);
        points[0] = first;
        arrlast(points) = last;
    }
    Contour contour = contour_create(points, (int)arrlen(points), closed);
    contour.id = id;
    arrput(lsystem->contours, contour);
    return true;
}
