// What holds for any grammar, on generated ones.
#include <stdio.h>

#include "core/base/containers.h"
#include "core/base/math/box.h"
#include "core/scene/table/shape.h"
#include "tests/support/harness.h"
#include "tests/unit/scene/match.h"

enum { GRAMMARS = 300, RULES = 3, ALL_LEVELS = 1000 };

typedef struct {
    uint32_t state;
    FILE *out;
    bool moving;
} Author;

static uint32_t below(Author *author, uint32_t count) {
    return hash_mix(++author->state) % count;
}

#define PICK(author, list) (list)[below(author, sizeof(list) / sizeof *(list))]

static void write_call(Author *author, bool primitive) {
    static const char *const STILL[] = {"x 1.5",
                                        "y -0.7",
                                        "z 1/3",
                                        "rx 31",
                                        "ry 90",
                                        "rz -112",
                                        "s 0.71",
                                        "s 0.53 0.9 1.13",
                                        "fx",
                                        "reflect 1 2 0.5",
                                        "matrix 1 0.3 0 0 0.8 0 0.1 0 0.9",
                                        "h 47",
                                        "sat 0.8",
                                        "b 1.2",
                                        "b 0.7",
                                        "a 0.9",
                                        "color #4080c0",
                                        "s 0.62",
                                        "x -1",
                                        "blend teal 0.5",
                                        "a 0"};
    static const char *const MOVING[] = {"y (sin(t))", "ry (40*t)", "rz (20+9*cos(3*t+rand))",
                                         "x (t/2)",    "h (30*t)",  "s (0.7+0.2*sin(t)) 1 0.5"};
    static const char *const PRIMITIVES[] = {"box",  "box",  "sphere",
                                             "grid", "line", "triangle[0,0,0;1,0,0.5;0,1,1]"};
    for (uint32_t loops = below(author, 4) ? 1 : below(author, 3); loops > 0; loops--) {
        fprintf(author->out, "%u * { ", below(author, 3) ? 1 : 2 + below(author, 2));
        for (uint32_t ops = 1 + below(author, 3); ops > 0; ops--)
            fprintf(author->out, "%s ",
                    author->moving && !below(author, 3) ? PICK(author, MOVING)
                                                        : PICK(author, STILL));
        fputs("} ", author->out);
    }
    if (primitive)
        fprintf(author->out, "%s\n", PICK(author, PRIMITIVES));
    else
        fprintf(author->out, "r%u\n", below(author, RULES));
}

// Deterministic. The caller frees.
static char *generate(uint32_t seed, bool moving) {
    static const char *const LIMITS[] = {"", "", "set minsize 0.8\n", "set maxsize 2.1\n"};
    static const char *const SUCCESSORS[] = {"", "> box", "> sphere", "> r0"};
    char *text = NULL;
    size_t length = 0;
    Author author = {seed << 12, open_memstream(&text, &length), moving};
    fprintf(author.out, "set maxdepth %u\nset maxobjects %u\n%s", 4 + below(&author, 5),
            40 + below(&author, 200), moving ? "" : PICK(&author, LIMITS));
    write_call(&author, false);
    write_call(&author, false);
    for (int rule = 0; rule < RULES; rule++) {
        fprintf(author.out, "rule r%d ", rule);
        if (below(&author, 3))
            fprintf(author.out, "md %u %s", 1 + below(&author, 3), PICK(&author, SUCCESSORS));
        fputs(" {\n", author.out);
        for (uint32_t calls = 1 + below(&author, 3); calls > 0; calls--)
            write_call(&author, calls == 2 || !below(&author, 4));
        fputs("}\n", author.out);
    }
    fclose(author.out);
    return text;
}

TEST(a_deterministic_grammar_has_the_same_objects_by_either_route) {
    int unrolled_count = 0;
    for (uint32_t seed = 1; seed <= GRAMMARS; seed++) {
        char *text = generate(seed, false);
        Scene *exact = leaves_parse(text, 0);
        Scene *unrolled = leaves_parse(text, 1);
        const SceneSummary *wanted = &exact->summary;
        const SceneSummary *found = &unrolled->summary;
        unrolled_count += wanted->route == ROUTE_EXACT && found->route != ROUTE_EXACT;
        bool same = match_tables(exact, unrolled, 0) && wanted->objects == found->objects &&
                    strcmp(wanted->ended_by, found->ended_by) == 0;
        if (!same)
            printf("\n%s%g objects to %s, but %g to %s\n", text, wanted->objects, wanted->ended_by,
                   found->objects, found->ended_by);
        CU_ASSERT(same);
        scene_destroy(exact);
        scene_destroy(unrolled);
        free(text);
    }
    CU_ASSERT(unrolled_count > GRAMMARS * 9 / 10);
}

static bool holds(Box outer, Box inner) {
    Box both = box_join(outer, inner);
    return vec_largest(vec_sub(box_half(both), box_half(outer))) <= 1e-6 * box_longest(outer);
}

static bool bounds_hold(const Table *table, int depth) {
    bool hold = true;
    for (uint32_t index = 0; index < table->row_count; index++) {
        const TableRow *row = &table->rows[index];
        Box reach =
            box_around(box_center(row->bounds), vec_scale(box_half(row->bounds), row->cull_scale));
        Leaf *nodes =
            leaves_below(table, (Leaf){AFFINE_IDENTITY, index, .seed = index}, depth, false);
        for (size_t i = 1; i < arrlenu(nodes); i++) {
            const TableRow *lower = &table->rows[nodes[i].row];
            if (lower->kind != ROW_GROUP)
                hold &= holds(lower->kind == ROW_RULE ? reach : row->bounds,
                              shape_box(lower, &nodes[i].matrix));
        }
        arrfree(nodes);
    }
    return hold;
}

TEST(bounds_contain_every_descendant_on_both_routes) {
    for (uint32_t seed = 1; seed <= GRAMMARS; seed++) {
        char *text = generate(seed, false);
        Scene *scene = leaves_parse(text, seed % 4 != 0);
        CU_ASSERT(bounds_hold(scene->table, ALL_LEVELS));
        scene_destroy(scene);
        free(text);
    }
}

TEST(bounds_contain_every_descendant_as_things_move) {
    for (uint32_t seed = 1; seed <= GRAMMARS / 3; seed++) {
        char *text = generate(seed, true);
        Scene *scene = leaves_parse(text, 0);
        AnimatedTable animated = animated_table_of(scene);
        for (int step = 0; step < 5; step++) {
            CU_ASSERT(animated_table_move_calls(&animated, step * 1.3, &(Error){0}));
            CU_ASSERT(bounds_hold(&animated.table, ALL_LEVELS));
        }
        animated_table_finish(&animated);
        scene_destroy(scene);
        free(text);
    }
}

TEST(bounds_of_the_built_in_scenes_contain_their_first_levels) {
    static const char *const NAMES[] = {"showcase", "bud",    "curl", "gasket", "pearls",
                                        "shell",    "sparks", "sway", "temple"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        Scene *scene = leaves_load(NAMES[i]);
        AnimatedTable animated = leaves_table_at(scene, 2.5);
        CU_ASSERT(scene->summary.endless);
        CU_ASSERT(bounds_hold(&animated.table, 3));
        animated_table_finish(&animated);
        scene_destroy(scene);
    }
}

TEST(a_motion_gives_what_the_same_operands_give_at_rest) {
    static const char *const CALLS[] = {
        "{ x 1 ry (40*T) y (sin(T)^2 - cos(2*T)/3) s 0.5 } box",
        "3 * { x 2 } 4 * { rz (10*T) x 1 h (25*T) b (1 - T/10) } 2 * { y 3 } sphere",
        "{ s (1+T) 2 (abs(T-4)) reflect 1 (T) 0 color navy blend red (T) } box",
        "{ matrix 1 (T) 0 0 1 0 (sqrt(T)) 0 (max(T,2)/min(T,9)) a (1/(1+T)) } line",
        "40 * { x 1 } 2 * { y (rand + T*rand2) rx (T*T) } triangle[0,0,0;1,0,0;0,1,1]"};
    for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; i++) {
        char text[256];
        snprintf(text, sizeof text, "#define T t\n%s\n", CALLS[i]);
        Scene *moving = leaves_parse(text, 0);
        snprintf(text, sizeof text, "#define T 1.75\n%s\n", CALLS[i]);
        Scene *still = leaves_parse(text, 0);
        CU_ASSERT(moving->moves && !still->moves);
        CU_ASSERT(match_tables(still, moving, 1.75));
        scene_destroy(moving);
        scene_destroy(still);
    }
}

TEST(grouping_loses_and_duplicates_nothing) {
    for (uint32_t count = 1; count < 6000; count = count * 3 / 2 + 1) {
        char text[160];
        snprintf(text, sizeof text,
                 "{ s 900 0.1 900 } sphere\n%u * { x 0.01 } 1 * { y (9*rand) z (9*rand2) } box",
                 count);
        for (size_t budget = 0; budget < 2; budget++) {
            Scene *scene = leaves_parse(text, budget);
            const Table *table = scene->table;
            Leaf *leaves = leaves_below(table, leaves_top(table), ALL_LEVELS, true);
            bool *seen = calloc(count + 1, 1);
            CU_ASSERT_EQUAL(arrlenu(leaves), count + 1);
            for (size_t i = 0; i < arrlenu(leaves); i++)
                if (table->rows[leaves[i].row].kind == ROW_BOX)
                    seen[lround(leaves[i].matrix.origin.x * 100) % (count + 1)] = true;
            CU_ASSERT_PTR_NULL(memchr(seen + 1, 0, count));
            for (uint32_t i = 0; i < table->body_count; i++)
                CU_ASSERT(table->bodies[i].call_count <= (budget ? TABLE_BODY_CALLS : TABLE_FAN));
            free(seen);
            arrfree(leaves);
            scene_destroy(scene);
        }
    }
}
