#include "core/scene/table/shape.h"

#include "core/base/math/box.h"

// An axis counts as missing when it leaves the plane of the others by less than FLAT of its own
// length, or NOTHING of the longest axis. It is then given THICKNESS of the longest.
static const double FLAT = 1e-6, NOTHING = 1e-12, THICKNESS = 1e-6;
static const double SMALLEST = 1e-90; // the cube of anything less is lost in a determinant
static const double THINNEST_BOUNDS = 1.0001e-4;

static Vec3 perpendicular(Vec3 v) {
    Vec3 size = vec_magnitudes(v);
    int least = size.x <= size.y && size.x <= size.z ? 0 : size.y <= size.z ? 1 : 2;
    return vec_unit(vec_cross(v, vec_along(least, 1)));
}

static Vec3 without(Vec3 v, Vec3 unit) {
    return vec_sub(v, vec_scale(unit, vec_dot(v, unit)));
}

static bool is_missing(Vec3 axis, double height, double longest) {
    return height < FLAT * vec_length(axis) || height < NOTHING * longest;
}

static void add_thickness(Affine *matrix, int axis, Vec3 thickness) {
    matrix->axis[axis] = vec_add(matrix->axis[axis], thickness);
    matrix->origin = vec_sub(matrix->origin, vec_scale(thickness, 0.5));
}

// A quick test that most matrices pass: no height is less than the volume over the longest axis
// squared.
static bool is_clearly_solid(const Affine *matrix) {
    double longest = 2 * affine_largest_axis_entry(matrix);
    double volume = vec_dot(matrix->axis[0], vec_cross(matrix->axis[1], matrix->axis[2]));
    return longest > 1e-50 && fabs(volume) > FLAT * longest * longest * longest;
}

bool shape_thicken(Affine *matrix) {
    if (is_clearly_solid(matrix))
        return true;
    Vec3 *axis = matrix->axis;
    double lengths[3] = {vec_length(axis[0]), vec_length(axis[1]), vec_length(axis[2])};
    int a = lengths[0] >= greater(lengths[1], lengths[2]) ? 0 : lengths[1] >= lengths[2] ? 1 : 2;
    double longest = lengths[a];
    if (!(longest >= SMALLEST && isfinite(longest)))
        return false;
    Vec3 first = vec_scale(axis[a], 1 / longest);
    int b = (a + 1) % 3;
    if (vec_length(without(axis[(a + 2) % 3], first)) > vec_length(without(axis[b], first)))
        b = (a + 2) % 3;
    if (is_missing(axis[b], vec_length(without(axis[b], first)), longest))
        add_thickness(matrix, b, vec_scale(perpendicular(first), 2 * THICKNESS * longest));
    int c = 3 - a - b;
    Vec3 normal = vec_unit(vec_cross(first, axis[b]));
    double height = vec_dot(axis[c], normal);
    if (is_missing(axis[c], fabs(height), longest))
        add_thickness(matrix, c, vec_scale(normal, copysign(THICKNESS * longest, height)));
    return true;
}

// The root of the greatest eigenvalue of the matrix's Gram matrix, in closed form.
double shape_stretch(const Affine *matrix) {
    Affine gram = {0};
    for (int i = 0; i < 3; i++)
        gram.axis[i] = affine_pull_back(matrix, matrix->axis[i]);
    double mean = (gram.axis[0].x + gram.axis[1].y + gram.axis[2].z) / 3;
    double squares = 0;
    for (int i = 0; i < 3 && mean > 0; i++) {
        gram.axis[i] = vec_sub(vec_scale(gram.axis[i], 1 / mean), vec_along(i, 1));
        squares += vec_dot(gram.axis[i], gram.axis[i]);
    }
    double spread = sqrt(squares / 6);
    if (spread < 1e-12)
        return sqrt(mean);
    double cosine = affine_determinant(&gram) / (2 * spread * spread * spread);
    return sqrt(mean * (1 + 2 * spread * cos(acos(fmax(-1, fmin(cosine, 1))) / 3)));
}

static Affine cube(Vec3 center, double side) {
    return affine_centered(vec_along(0, side), vec_along(1, side), vec_along(2, side), center);
}

Affine shape_speck(Vec3 center) {
    return cube(center, 1e-9 * greater(1, vec_largest(center)));
}

static bool line(Vec3 from, Vec3 to, Shape *shape) {
    Vec3 along = vec_sub(to, from);
    double length = vec_length(along);
    if (!(length >= SMALLEST))
        return false;
    Vec3 side = perpendicular(along);
    *shape = (Shape){ROW_LINE, .matrix = affine_centered(along, vec_scale(side, length),
                                                         vec_cross(along, side),
                                                         vec_add(from, vec_scale(along, 0.5)))};
    return true;
}

static bool triangle(Vec3 a, Vec3 b, Vec3 c, Shape *shape) {
    Vec3 u = vec_sub(b, a);
    Vec3 v = vec_sub(c, a);
    Vec3 normal = vec_cross(u, v);
    double longest = greater(vec_length(u), vec_length(v));
    double area = vec_length(normal);
    if (!(longest >= sqrt(SMALLEST) && area > NOTHING * longest * longest))
        return false;
    *shape = (Shape){ROW_TRIANGLE, .matrix = {{u, v, vec_scale(normal, longest / area)}, a}};
    return true;
}

static bool solid(RowKind kind, Affine matrix, Shape *shape) {
    *shape = (Shape){kind, .matrix = matrix};
    return shape_thicken(&shape->matrix);
}

static bool tube(double taper, Affine matrix, Shape *shape) {
    *shape = (Shape){taper == 0 ? ROW_CYLINDER : ROW_FRUSTUM, matrix, .taper = taper};
    return shape_thicken(&shape->matrix);
}

static bool place(const Rule *primitive, const Affine *matrix, Shape *shape) {
    Vec3 center = affine_point(matrix, BOX_UNIT_CENTER);
    const Vec3 *corners = primitive->corners;
    switch (primitive->primitive) {
    case PRIMITIVE_BOX:
        return solid(ROW_BOX, *matrix, shape);
    case PRIMITIVE_GRID:
        return solid(ROW_GROUP, *matrix, shape);
    case PRIMITIVE_SEGMENT:
    case PRIMITIVE_TUBE:
    case PRIMITIVE_CONE:
        return tube(primitive->taper, *matrix, shape);
    case PRIMITIVE_SPHERE:
    case PRIMITIVE_JOINT:
        return solid(ROW_SPHERE, cube(center, vec_length(matrix->axis[2])), shape);
    case PRIMITIVE_DOT: // seen whatever its size
        return solid(
            ROW_DOT,
            cube(center, greater(affine_largest_axis_entry(matrix), shape_speck(center).axis[0].x)),
            shape);
    case PRIMITIVE_LINE:
        return line(affine_point(matrix, (Vec3){0, 0.5, 0.5}),
                    affine_point(matrix, (Vec3){1, 0.5, 0.5}), shape);
    case PRIMITIVE_TRIANGLE:
        return triangle(affine_point(matrix, corners[0]), affine_point(matrix, corners[1]),
                        affine_point(matrix, corners[2]), shape);
    case PRIMITIVE_NONE:
    case PRIMITIVE_MESH:
    case PRIMITIVE_PIECE:
    case PRIMITIVE_IGNORED:
    case PRIMITIVE_TEMPLATE:
    case PRIMITIVE_KINDS:
        break;
    }
    return false;
}

bool shape_of_primitive(const Rule *primitive, const Affine *matrix, Shape *shape) {
    bool placed = place(primitive, matrix, shape);
    shape->material = primitive->material;
    return placed;
}

Shape shape_grid_line(int index) {
    int axis = index / 4;
    Vec3 from =
        vec_add(vec_along((axis + 1) % 3, index % 2), vec_along((axis + 2) % 3, index % 4 >= 2));
    Shape shape = {0};
    (void)line(from, vec_add(from, vec_along(axis, 1)), &shape);
    return shape;
}

static Vec3 mesh_corner(const Affine *from, const Affine *to, int corner, double along) {
    static const Vec3 SQUARE[4] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    return vec_add(vec_scale(affine_point(from, SQUARE[corner % 4]), 1 - along),
                   vec_scale(affine_point(to, SQUARE[corner % 4]), along));
}

int shape_mesh(const Rule *mesh, const Affine *from, const Affine *to, int strips,
               MeshTriangle triangles[SHAPE_MESH_TRIANGLES]) {
    int count = 0;
    for (int i = 0; i < 4 * strips; i++) {
        int strip = i / 4;
        int wall = i % 4;
        double start = (double)strip / strips;
        double end = (double)(strip + 1) / strips;
        Vec3 corners[] = {mesh_corner(from, to, wall, start),
                          mesh_corner(from, to, wall + 1, start),
                          mesh_corner(from, to, wall + 1, end), mesh_corner(from, to, wall, end)};
        for (int c = 1; c < 4; c += 2) {
            triangles[count].along = (float)(start + end) / 2;
            count +=
                triangle(corners[c], corners[(c + 1) % 4], corners[c - 1], &triangles[count].shape);
        }
    }
    for (int i = 0; i < count; i++)
        triangles[i].shape.material = mesh->material;
    return count;
}

// From its middle. It is the hull of its two ends.
static double frustum_support(double taper, Vec3 direction) {
    double across = vec_length((Vec3){direction.x, 0, direction.z});
    return greater(shape_tube_width(taper, 0) * across - direction.y,
                   shape_tube_width(taper, 1) * across + direction.y) /
           2;
}

static inline double support(const TableRow *row, Vec3 direction) {
    double middle = vec_dot(direction, BOX_UNIT_CENTER);
    switch (row->kind) {
    case ROW_SPHERE:
        return middle + vec_length(direction) / 2;
    case ROW_CYLINDER:
        return middle + (fabs(direction.y) + vec_length((Vec3){direction.x, 0, direction.z})) / 2;
    case ROW_FRUSTUM:
        return middle + frustum_support(row->taper, direction);
    case ROW_TRIANGLE:
        return greater(0, greater(direction.x, direction.y));
    case ROW_LINE:
        return middle + fabs(direction.x) / 2;
    default:
        return box_support(row->bounds, direction);
    }
}

double shape_support(const TableRow *row, Vec3 direction) {
    return support(row, direction);
}

Box shape_box(const TableRow *row, const Affine *matrix) {
    Box box = {matrix->origin, matrix->origin};
    for (int axis = 0; axis < 3; axis++) {
        Vec3 direction = affine_pull_back(matrix, vec_along(axis, 1));
        box.high = vec_add(box.high, vec_along(axis, support(row, direction)));
        box.low = vec_sub(box.low, vec_along(axis, support(row, vec_scale(direction, -1))));
    }
    return box;
}

Box shape_pad_bounds(Box box) {
    Vec3 center = box_center(box);
    double least = greater(THINNEST_BOUNDS * box_longest(box), 1e-9 * vec_largest(center)) / 2;
    least = greater(least, 1e-18);
    return box_join(box, box_around(center, (Vec3){least, least, least}));
}
