#include "core/path/geometry/stage.h"

#include "core/engine/points.h"
#include "core/path/geometry/node_builder.h"
#include "core/scene/table/intersect.h"
#include "core/scene/table/shape.h"
#include "shaders/tone_map.h"

// A band's roots reach out to distances that differ by so many octaves. Its exponent is a multiple
// of the step, which leaves room for the cubes of its lengths.
enum { BAND_OCTAVES = 20, EXPONENT_STEP = 256 };

// Of a root's reach from the eye: more than floats lose in the band's tree.
static const double SLACK = 4e-6;

typedef struct {
    const Root *node;
    int octave; // of its reach from the eye
} Ranked;

void stage_init(Stage *stage, const Scene *scene) {
    *stage = (Stage){.animated = animated_table_of(scene),
                     .table = &stage->animated.table,
                     .translucent = table_is_translucent(scene->table),
                     .has_glass = table_has_glass(scene->table)};
    root_finder_init(&stage->finder, &stage->animated);
    for (int i = 0; i <= DECODE_STEPS; i++)
        stage->decoded[i] = srgb_decode((float)i / DECODE_STEPS);
}

void stage_finish(Stage *stage) {
    for (int style = 0; style < POINT_STYLES; style++)
        impostors_finish(&stage->styles[style]);
    hierarchy_finish(&stage->hierarchy);
    root_finder_finish(&stage->finder);
    animated_table_finish(&stage->animated);
    node_pool_finish(&stage->band_nodes);
    arrfree(stage->roots);
    arrfree(stage->bands);
    arrfree(stage->hazes);
}

static Affine cube_of(const Table *table, const Root *node) {
    Affine cube = row_cube(&table->rows[node->row]);
    return affine_compose(&node->matrix, &cube);
}

static double radius_of(const Affine *cube, const TableRow *row) {
    const Vec3 *axis = cube->axis;
    double square = 0;
    for (int i = 0; i < 3; i++)
        square += vec_dot(axis[i], axis[i]) + 2 * fabs(vec_dot(axis[i], axis[(i + 1) % 3]));
    return row->cull_scale * sqrt(square);
}

static int compare_ranks(const void *first, const void *second) {
    const Ranked *a = first, *b = second;
    return a->octave != b->octave ? a->octave - b->octave
                                  : (a->node > b->node) - (a->node < b->node);
}

static Ranked *rank_roots(const Stage *stage) {
    Ranked *ranked = NULL;
    for (size_t i = 0; i < stage->view.root_count; i++) {
        const Root *node = &stage->view.roots[i];
        Affine cube = cube_of(stage->table, node);
        double reach = vec_length(cube.origin) + radius_of(&cube, &stage->table->rows[node->row]);
        if (isnormal(reach))
            arrput(ranked, ((Ranked){node, ilogb(reach) + node->exponent}));
    }
    if (ranked)
        qsort(ranked, arrlenu(ranked), sizeof *ranked, compare_ranks);
    return ranked;
}

// Such a solid is not drawn, so it must not cast shadows either.
static bool holds_eye(const TableRow *row, const StageRoot *root) {
    if (!row_is_solid(row))
        return false;
    RaySpan span = intersect_span(row->kind, row->taper, root->inward.origin, root->inward.axis[2]);
    return span.enter <= 0 && span.leave >= 0;
}

static bool place_root(const Stage *stage, const Root *node, int exponent, StageRoot *root) {
    const TableRow *row = &stage->table->rows[node->row];
    Affine cube = cube_of(stage->table, node);
    *root = (StageRoot){.outward = affine_times(&cube, ldexp(1, node->exponent - exponent)),
                        .link = link_to(stage->table, node->row),
                        .node = node};
    root->radius = radius_of(&root->outward, row);
    Affine in_radii = affine_times(&root->outward, 1 / root->radius);
    root->link.outward = rows_of(&in_radii);
    return affine_invert(&root->outward, &root->inward) && !holds_eye(row, root);
}

static BoxedItem box_root(const Stage *stage, const Band *band, uint32_t index) {
    const StageRoot *root = &stage->roots[index];
    double cull = stage->table->rows[root->link.row].cull_scale;
    Affine cube = affine_compose(&stage->axes, &root->outward);
    cube = affine_times(&cube, band->scale);
    Box box = box_transform(&cube, box_around((Vec3){0, 0, 0}, (Vec3){cull, cull, cull}));
    double pad = (SLACK + stage->table->has_hairlines * stage->extent.widest_pixel) *
                 box_farthest(box, (Vec3){0, 0, 0});
    return boxed_item_of(box_around(box_center(box), vec_add(box_half(box), (Vec3){pad, pad, pad})),
                         index);
}

static Leaf describe_root(void *context, uint32_t index) {
    (void)context;
    return (Leaf){CHILD_LINK, .index = index};
}

static void add_band(Stage *stage, const Ranked *ranked, size_t count) {
    Band band = {.exponent = EXPONENT_STEP * (int)lround((double)ranked->octave / EXPONENT_STEP),
                 .nearest = INFINITY};
    band.scale = ldexp(1, band.exponent - ranked->octave - BAND_OCTAVES / 2);
    if (arrlen(stage->bands) > 0)
        band.largest =
            rescaled(arrlast(stage->bands).largest, arrlast(stage->bands).exponent, band.exponent);
    AUTO_ARRAY BoxedItem *items = NULL;
    for (size_t i = 0; i < count; i++) {
        StageRoot root;
        if (!place_root(stage, ranked[i].node, band.exponent, &root))
            continue;
        if (!row_is_shape(&stage->table->rows[root.link.row]))
            band.largest = greater(band.largest, 2 * root.radius);
        band.nearest = lesser(band.nearest,
                              vec_length(root.outward.origin) * (1 - stage->extent.widest_pixel) -
                                  root.radius);
        arrput(stage->roots, root);
        arrput(items, box_root(stage, &band, arrcount(stage->roots) - 1));
    }
    NodeBuilder builder = {&stage->band_nodes, {1, 1, 1}, describe_root, NULL};
    band.tree = arrlen(items) == 1 ? child_of(CHILD_LINK, items->index)
                                   : nodes_build(&builder, items, arrcount(items));
    if (items)
        arrput(stage->bands, band);
}

static void sort_into_bands(Stage *stage) {
    arrsetlen(stage->roots, 0);
    arrsetlen(stage->bands, 0);
    stage->band_nodes.count = 0;
    AUTO_ARRAY Ranked *ranked = rank_roots(stage);
    for (size_t first = 0, end = 0; first < arrlenu(ranked); first = end) {
        while (end < arrlenu(ranked) && ranked[end].octave < ranked[first].octave + BAND_OCTAVES)
            end++;
        add_band(stage, &ranked[first], end - first);
    }
}

bool stage_set_shot(Stage *stage, const Shot *shot, Error *err) {
    if (!animated_table_move_calls(&stage->animated, shot->pose.time, err) ||
        !roots_find(&stage->finder, &shot->pose, &stage->view, err))
        return false;
    stage->lens = shot->lens;
    stage->extent = lens_extent(&shot->lens);
    stage->square_tips = (float)pow(2 * stage->extent.focal / lens_tip_pixels(&shot->lens), 2);
    stage->axes = camera_axes(&shot->pose.camera);
    stage->impostors = NULL;
    stage->edition++;
    sort_into_bands(stage);
    AUTO_ARRAY uint32_t *rows = NULL;
    for (size_t i = 0; i < arrlenu(stage->roots); i++)
        arrput(rows, stage->roots[i].link.row);
    hierarchy_update(&stage->hierarchy, stage->table, rows, arrlenu(rows));
    return true;
}

void stage_style_points(Stage *stage, PointStyle style) {
    Impostors *impostors = &stage->styles[style];
    impostors_update(impostors, &stage->animated, stage->table->time, style);
    stage->impostors = impostors;
    if (style != POINTS_POROUS || stage->haze_edition == impostors->edition)
        return;
    stage->haze_edition = impostors->edition;
    arrsetlen(stage->hazes, impostors->lineup.impostor_count);
    for (uint32_t i = 0; i < impostors->lineup.impostor_count; i++)
        stage->hazes[i] = haze_of(&impostors->list[i]);
}

bool stage_drops_call(const Stage *stage, uint32_t call, const Affine *cube, int exponent) {
    const Table *table = stage->table;
    Vec3 diagonal = table_call_diagonal(table, &table->calls[call]);
    Vec3 half = box_half(table->rows[table->calls[call].row].bounds);
    diagonal =
        affine_vector(cube, (Vec3){diagonal.x / half.x, diagonal.y / half.y, diagonal.z / half.z});
    double size = vec_length(affine_vector(&stage->view.to_world, diagonal));
    return size_compare(rescaled(size, exponent + stage->view.world_exponent, 0), table->min_size,
                        table->max_size) != 0;
}
