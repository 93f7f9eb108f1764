#include "core/impostor/parts.h"

#include <string.h>

#include "core/base/heap.h"
#include "core/scene/animated_table.h"
#include "core/scene/table/shape.h"

enum { MOST_INSTANCES = 512 };

static const double FINEST_PART = 1.0 / 64; // of the row's size, below which nothing is opened
static const double TIP_LEVEL = 0.25; // calls of a node this near to a tip would be farther from it

typedef struct {
    Affine matrix; // to the impostor's frame
    Tint tint;
    uint32_t row, seed;
    double size; // as a share of the row's
    bool opened;
} Node;

typedef struct {
    const Stock *stock;
    const OpeningDesc *desc;
    Opening opening;
    Node *nodes; // of the instance in hand
    HeapEntry *closed;
    uint32_t leaves;
    bool by_chance; // some choice was made at random
} Opener;

static bool in_own_cycle(const Opener *opener, uint32_t row) {
    const uint32_t *component = opener->stock->lineup->components.of;
    return component[row] == component[opener->desc->row];
}

static double level_of(const Opener *opener, const Node *node) {
    return opener->desc->level + log2(node->size) / LEVEL_OCTAVES;
}

// Only the making of a cycle's lowest level looks into its tips.
static bool is_tip(const Opener *opener, const Node *node) {
    const Components *components = &opener->stock->lineup->components;
    return components->list[components->of[node->row]].cyclic &&
           level_of(opener, node) < TIP_LEVEL &&
           (opener->desc->level > 0 || !in_own_cycle(opener, node->row));
}

// A row that chooses has all its choices in its impostor, where a few opened copies would have
// only some. But an impostor is a haze, which cannot tell how the links of a chain hide each other.
static bool may_open(const Opener *opener, const Node *node) {
    const Table *table = opener->stock->table;
    const TableRow *row = &table->rows[node->row];
    return !row_is_shape(row) && node->size > FINEST_PART && !is_tip(opener, node) &&
           (!row_is_random(table, row) || opener->stock->lineup->rows[node->row].chained);
}

static bool drifts(const Tint *tint) {
    return !tint->random && tint->hue_scale == 1;
}

static void open_body(Opener *opener, Node caller, const TableBody *body) {
    const Table *table = opener->stock->table;
    opener->by_chance |= row_is_random(table, &table->rows[caller.row]);
    for (uint32_t call = body->first_call; call < body->first_call + body->call_count; call++) {
        CallEffect callee = table_call_at(table, call, caller.seed, opener->stock->time);
        Node node = {affine_compose(&caller.matrix, &callee.matrix),
                     caller.tint,
                     table->calls[call].row,
                     callee.seed,
                     0,
                     false};
        bool held = opener->desc->steady && in_own_cycle(opener, node.row) && drifts(&callee.tint);
        if (!held && tint_changes(&callee.tint))
            node.tint = tint_compose(&caller.tint, &callee.tint, &(bool){0});
        node.size = bounds_longest_side(table->rows[node.row].bounds, &node.matrix) / 2;
        if (may_open(opener, &node))
            heap_push(&opener->closed, node.size, arrcount(opener->nodes));
        arrput(opener->nodes, node);
        opener->leaves++;
    }
}

static uint32_t coloring_of(Opening *opening, const Tint *tint, uint32_t first_impostor,
                            uint32_t material) {
    Coloring coloring; // keys are compared as bytes, so their padding must be cleared
    memset(&coloring, 0, sizeof coloring);
    memcpy(&coloring.tint, tint, offsetof(Tint, random) + sizeof tint->random);
    coloring.first_impostor = first_impostor;
    coloring.material = material;
    return hmintern(opening->colorings, coloring);
}

// An impostor's extinction is for its row's greatest alpha.
static double alpha_of(const Stock *stock, const Part *part, Hsva color) {
    if (!part->plan->ref.levels)
        return color.alpha;
    if (color.alpha >= part->plan->color.alpha)
        return 1;
    const Impostor *impostor = &stock->impostors[part->plan->ref.first];
    double alpha = 0;
    FOR_EACH_OF (const Swatch, swatch, impostor->swatches, 0, impostor->swatch_count)
        alpha += swatch->share * tint_apply(&swatch->tint, color, stock->table->pool, 0).alpha /
                 swatch->opacity;
    return impostor_faded(impostor, alpha);
}

static double box_area(Vec3 half) {
    return 4 * (half.x * half.y + half.y * half.z + half.z * half.x);
}

static void add_ball(Balls *balls, const Part *part, double radius) {
    arrput(balls->x, (float)part->outward.origin.x);
    arrput(balls->y, (float)part->outward.origin.y);
    arrput(balls->z, (float)part->outward.origin.z);
    // Floats cannot tell how near a ray comes to a ball much smaller than the row.
    arrput(balls->square_radius, part->plan->hairy ? INFINITY : (float)(radius * radius + 1e-5));
}

static void add_part(Opener *opener, const Node *node) {
    const Stock *stock = opener->stock;
    const TableRow *row = &stock->table->rows[node->row];
    const RowPlan *plan = &stock->lineup->rows[node->row];
    const Impostor *impostor = plan->ref.levels ? &stock->impostors[plan->ref.first] : NULL;
    Part part = {.half = impostor ? impostor->half : impostor_half(row->bounds),
                 .kind = row->kind,
                 .taper = row->taper,
                 .plan = plan,
                 .level = level_of(opener, node)};
    Affine cube = affine_from_box(row->bounds);
    cube = affine_compose(&node->matrix, &cube);
    part.outward.origin = cube.origin;
    double area = 0, square = 0, skew = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 next = cube.axis[(i + 1) % 3];
        part.outward.axis[i] = vec_scale(cube.axis[i], 1 / vec_get(part.half, i));
        part.faces[i] = vec_scale(vec_cross(next, cube.axis[(i + 2) % 3]), 4);
        area += vec_length(part.faces[i]) / box_area(opener->opening.half);
        square += vec_dot(next, next);
        skew += 2 * fabs(vec_dot(cube.axis[i], next));
    }
    Hsva color = tint_apply(&node->tint, stock->lineup->rows[opener->desc->row].color,
                            stock->table->pool, node->seed);
    part.alpha = alpha_of(stock, &part, color);
    if (!(part.alpha > 0 && area > 0) || !affine_invert(&part.outward, &part.inward))
        return;
    part.aim = area * (impostor ? greater(impostor->cover, 1e-30) : 1);
    part.coloring = coloring_of(&opener->opening, &node->tint,
                                impostor ? plan->ref.first : UINT32_MAX, row->material);
    part.glow = impostor ? impostor_glow(impostor, stock->table)
                         : material_glow(table_material(stock->table, row->material));
    opener->opening.glows |= part.glow > 0;
    arrput(opener->opening.parts, part);
    add_ball(&opener->opening.balls, &part, sqrt(square + skew));
    opener->opening.fill += area;
    if (in_own_cycle(opener, node->row)) {
        opener->opening.largest = greater(opener->opening.largest, node->size);
        opener->opening.area += node->size * node->size;
    }
}

// Lights get half, since one that is too small to be met by chance may outshine all the rest.
static void share_aims(Part *parts, uint32_t count) {
    double total = 0, glow = 0, sum = 0;
    FOR_EACH_OF (const Part, part, parts, 0, count) {
        total += part->aim;
        glow += part->aim * part->glow;
    }
    FOR_EACH_OF (Part, part, parts, 0, count) {
        part->aim = glow > 0 ? part->aim * (1 / total + part->glow / glow) / 2 : part->aim / total;
        part->aims = sum += part->aim;
    }
}

// The largest nodes are opened first.
static void add_instance(Opener *opener, const TableBody *first_body, double weight) {
    const Table *table = opener->stock->table;
    Opening *opening = &opener->opening;
    Box bounds = table->rows[opener->desc->row].bounds;
    Node top = {affine_times(&AFFINE_IDENTITY, 2 / box_longest(bounds)),
                TINT_UNCHANGED,
                opener->desc->row,
                hash_mix(arrcount(opening->instances) + 1),
                1,
                true};
    top.matrix.origin = vec_scale(box_center(bounds), -2 / box_longest(bounds));
    arrsetlen(opener->nodes, 0);
    arrsetlen(opener->closed, 0);
    opener->leaves = 0;
    open_body(opener, top, first_body);
    // A chain whose links draw nothing has few leaves, but must end too.
    while (arrlen(opener->closed) && opener->leaves < opener->desc->most_parts &&
           arrcount(opener->nodes) < 4 * opener->desc->most_parts) {
        Node *node = &opener->nodes[heap_pop(opener->closed).item];
        node->opened = true;
        opener->leaves--;
        open_body(opener, *node, table_choose_body(table, &table->rows[node->row], node->seed));
    }
    Instance instance = {.first_part = arrcount(opening->parts), .weight = weight};
    FOR_EACH_OF (const Node, node, opener->nodes, 0, arrlenu(opener->nodes))
        if (!node->opened)
            add_part(opener, node);
    instance.part_count = arrcount(opening->parts) - instance.first_part;
    if (instance.part_count)
        share_aims(&opening->parts[instance.first_part], instance.part_count);
    arrput(opening->instances, instance);
}

// Each body gets its share of the instances, and a rare one gets one all the same.
static void add_instances(Opener *opener, uint32_t wanted) {
    const Table *table = opener->stock->table;
    const TableRow *row = &table->rows[opener->desc->row];
    double owed = 0.5;
    FOR_EACH_BODY (body, table, row) {
        double chance = body_chance(table, row, body);
        double count = floor(owed += chance * wanted);
        owed -= count;
        bool every = row->body_count <= MOST_INSTANCES;
        count = every ? greater(count, 1) : count;
        for (int i = 0; i < count; i++)
            add_instance(opener, body, every ? chance / count : 1.0 / wanted);
    }
}

// A first try tells whether chance plays a part, and how large an instance is.
static void open_row(Opener *opener) {
    const OpeningDesc *desc = opener->desc;
    Vec3 half = opener->opening.half;
    add_instances(opener,
                  opener->stock->table->rows[desc->row].body_count > MOST_INSTANCES ? 8 : 1);
    if (!opener->by_chance)
        return;
    double parts =
        greater(arrcount(opener->opening.parts), 1) / arrcount(opener->opening.instances);
    opening_finish(&opener->opening);
    opener->opening = (Opening){.half = half};
    add_instances(opener, (uint32_t)lesser(greater(desc->parts_in_all / parts, 4), MOST_INSTANCES));
}

Opening opening_make(const Stock *stock, const OpeningDesc *desc) {
    Opener opener = {stock, desc,
                     .opening.half = impostor_half(stock->table->rows[desc->row].bounds)};
    open_row(&opener);
    Opening *opening = &opener.opening;
    double count = arrcount(opening->instances), total = 0;
    FOR_EACH_OF (const Instance, instance, opening->instances, 0, arrlenu(opening->instances))
        total += instance->weight;
    FOR_EACH_OF (Instance, instance, opening->instances, 0, arrlenu(opening->instances))
        instance->weight *= count / total;
    opening->fill /= count;
    opening->area /= count;
    arrfree(opener.nodes);
    arrfree(opener.closed);
    return *opening;
}

void opening_finish(Opening *opening) {
    arrfree(opening->instances);
    arrfree(opening->parts);
    arrfree(opening->balls.x);
    arrfree(opening->balls.y);
    arrfree(opening->balls.z);
    arrfree(opening->balls.square_radius);
    hmfree(opening->colorings);
}
