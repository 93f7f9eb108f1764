#include "core/grammar/cpfg/scenery.h"

#include "core/base/math/box.h"
#include "core/grammar/cpfg/colors.h"
#include "core/grammar/cpfg/numbers.h"

enum { MOST_PROPS = 1000000, RINGS = 16 };

typedef enum {
    POLYGON,
    POLYGON_WITH_NORMALS,
    MESH,
    RECTANGLE,
    BOX,
    PRISM,
    CONE,
    CYLINDER,
    SPHERE,
    MATERIAL,
    PUSH,
    POP,
    IDENTITY,
    LOAD,
    MULTIPLY,
    MULTIPLY_TOO,
    TRANSLATE,
    ROTATE,
    SCALE,
    VIEWING, // this one and the rest set up a picture, which the view file does here
} Verb;

static const char *const VERBS[] = {
    "polygon",      "polygonuv",  "mesh",       "rectangle", "box",         "prism",
    "cone",         "cylinder",   "sphere",     "material",  "pushmatrix",  "popmatrix",
    "loadidentity", "loadmatrix", "multmatrix", "mulmatrix", "translate",   "rotate",
    "scale",        "clear",      "light",      "ortho",     "perspective", "lookat",
    "matrixmode",   NULL};
static const int LEAST_NUMBERS[VIEWING] = {9, 18, 12, 2,  3,  3,  3, 2, 1, 17,
                                           0, 0,  0,  16, 16, 16, 3, 4, 3};

typedef struct {
    Prop **props;
    Affine matrix;
    Affine *saved;
    Paint paint;
} Stagehand;

static void add(Stagehand *hand, Primitive primitive, Affine local, double bottom, double top) {
    Prop prop = {primitive, affine_compose(&hand->matrix, &local), {bottom, top}, hand->paint};
    if (affine_is_finite(&prop.matrix))
        arrput(*hand->props, prop);
}

static void add_triangle(Stagehand *hand, Vec3 a, Vec3 b, Vec3 c) {
    Vec3 x = vec_sub(b, a), y = vec_sub(c, a);
    add(hand, PRIMITIVE_TRIANGLE, (Affine){{x, y, vec_unit(vec_cross(x, y))}, a}, 0, 0);
}

static void add_quadrilateral(Stagehand *hand, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    add_triangle(hand, a, b, c);
    add_triangle(hand, a, c, d);
}

// Half of a box, cut along a diagonal of its face in x and y.
static void add_prism(Stagehand *hand, Vec3 size) {
    const Vec3 ends[3] = {{0, 0, 0}, {size.x, 0, 0}, {0, size.y, 0}}, depth = {0, 0, size.z};
    add_triangle(hand, ends[0], ends[1], ends[2]);
    add_triangle(hand, depth, vec_add(ends[1], depth), vec_add(ends[2], depth));
    for (int i = 0; i < 3; i++)
        add_quadrilateral(hand, ends[i], ends[(i + 1) % 3], vec_add(ends[(i + 1) % 3], depth),
                          vec_add(ends[i], depth));
}

// Thicket's sphere is always round, so an ellipsoid is a stack of cones.
static void add_sphere(Stagehand *hand, double radius) {
    const Vec3 *axes = hand->matrix.axis;
    double side = vec_length(axes[2]);
    if (fabs(vec_length(axes[0]) - side) + fabs(vec_length(axes[1]) - side) < 0.02 * side) {
        double d = 2 * radius;
        add(hand, PRIMITIVE_SPHERE,
            affine_centered((Vec3){d, 0, 0}, (Vec3){0, d, 0}, (Vec3){0, 0, d}, (Vec3){0, 0, 0}), 0,
            0);
        return;
    }
    for (int i = 0; i < RINGS; i++) {
        double from = M_PI * i / RINGS, to = M_PI * (i + 1) / RINGS;
        add(hand, PRIMITIVE_TUBE,
            (Affine){{{radius, 0, 0}, {0, radius * (cos(from) - cos(to)), 0}, {0, 0, radius}},
                     {0, -radius * cos(from), 0}},
            2 * sin(from), 2 * sin(to));
    }
}

static Affine scaling(Vec3 factors) {
    return (Affine){{{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}, {0, 0, 0}};
}

static void draw(Stagehand *hand, Verb verb, const double *n, size_t count) {
    size_t stride = verb == POLYGON ? 3 : 6;
    for (size_t i = 2 * stride; verb < MESH && i + stride <= count; i += stride)
        add_triangle(hand, numbers_vector(n), numbers_vector(n + i - stride),
                     numbers_vector(n + i));
    for (size_t i = 0; verb == MESH && i + 12 <= count; i += stride)
        add_quadrilateral(hand, numbers_vector(n + i), numbers_vector(n + i + 3),
                          numbers_vector(n + i + 9), numbers_vector(n + i + 6));
    if (verb == RECTANGLE)
        add_quadrilateral(hand, (Vec3){0, 0, 0}, (Vec3){n[0], 0, 0}, (Vec3){n[0], n[1], 0},
                          (Vec3){0, n[1], 0});
    else if (verb == BOX)
        add(hand, PRIMITIVE_BOX, scaling(numbers_vector(n)), 0, 0);
    else if (verb == PRISM)
        add_prism(hand, numbers_vector(n));
    else if (verb == CONE || verb == CYLINDER)
        add(hand, PRIMITIVE_TUBE, scaling((Vec3){1, n[verb == CONE ? 2 : 1], 1}), 2 * fabs(n[0]),
            2 * fabs(n[verb == CONE]));
    else if (verb == SPHERE)
        add_sphere(hand, n[0]);
}

static void transform(Stagehand *hand, Verb verb, const double *n) {
    Affine change = AFFINE_IDENTITY;
    if (verb == PUSH)
        arrput(hand->saved, hand->matrix);
    else if (verb == POP && arrlen(hand->saved) > 0)
        hand->matrix = arrpop(hand->saved);
    else if (verb == IDENTITY || verb == LOAD)
        hand->matrix = AFFINE_IDENTITY;
    if (verb >= LOAD && verb <= MULTIPLY_TOO)
        change = (Affine){{numbers_vector(n), numbers_vector(n + 4), numbers_vector(n + 8)},
                          numbers_vector(n + 12)};
    else if (verb == TRANSLATE)
        change.origin = numbers_vector(n);
    else if (verb == SCALE)
        change = scaling(numbers_vector(n));
    for (int i = 0; verb == ROTATE && vec_length(numbers_vector(n + 1)) > 0 && i < 3; i++)
        change.axis[i] =
            vec_rotate(change.axis[i], vec_unit(numbers_vector(n + 1)), n[0] * M_PI / 180);
    hand->matrix = affine_compose(&hand->matrix, &change);
}

static bool read_command(Reader *reader, Span *rest, Stagehand *hand) {
    Span word = numbers_take_word(rest);
    int verb = span_find(word, VERBS);
    AUTO_ARRAY double *numbers = NULL;
    for (double number = 0; numbers_take(rest, &number, 1);)
        arrput(numbers, number);
    if (verb < 0)
        return reader_unknown(reader, word, "command", VERBS);
    if (verb >= VIEWING)
        return true;
    if (arrlen(numbers) < LEAST_NUMBERS[verb])
        return reader_error(reader, word.at, "'%s' needs %d numbers", VERBS[verb],
                            LEAST_NUMBERS[verb]);
    arrput(numbers, 0); // so that there is an array
    if (verb == MATERIAL)
        hand->paint = colors_of_material(
            reader->grammar,
            &(PhongMaterial){numbers + 4, numbers + 12, numbers + 8, numbers[16], numbers[7]});
    else if (verb < MATERIAL)
        draw(hand, (Verb)verb, numbers, arrlenu(numbers) - 1);
    else
        transform(hand, (Verb)verb, numbers);
    return arrlen(*hand->props) <= MOST_PROPS ||
           reader_error(reader, word.at, "past the limit of %d objects", MOST_PROPS);
}

bool scenery_read(Reader *reader, Span text, Prop **props) {
    Stagehand hand = {props, AFFINE_IDENTITY, NULL, {.color = {-1, 0, 0.8F, 1}}};
    bool ok = true;
    while (ok && span_trim(text).length > 0)
        ok = read_command(reader, &text, &hand);
    arrfree(hand.saved);
    return ok;
}
