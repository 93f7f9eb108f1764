#include "core/grammar/lsystem/translate.h"

#include <stdio.h>
#include <string.h>

#include "core/grammar/twister.h"

enum { SEGMENT = 1, JOINT, TRIANGLE, MAX_CORNERS = 1000, MAX_WORK = 20000000, MAX_THINNED = 200 };
typedef enum { FREE, STRAIGHT, BENT } Joint; // whether a segment ends here, and a turn followed

// The matrix's x is the turtle's right, y its heading and z its up.
typedef struct {
    Affine matrix;
    uint32_t thinned, color;
    Joint joint;
} Turtle;

typedef struct {
    uint32_t rule; // GRAMMAR_NONE if it draws nothing
    Turtle end;
} Outcome;

typedef struct {
    char *key;
    Outcome value;
} Known;

typedef struct {
    Reader *reader;
    const LSystem *lsystem;
    Known *known;
    Twister twister;
    uint64_t choices, work;
    int nesting;
    Vec3 *corners; // of the open polygon
    bool filling;
} Translation;

static void add_call(Translation *tr, Statement **calls, uint32_t rule, Affine matrix,
                     const Turtle *turtle) {
    Loop loop = {.count = 1, .matrix = matrix, .color = COLOR_UNCHANGED};
    if (rule <= TRIANGLE)
        loop.color =
            (ColorChange){.mode = COLOR_ABSOLUTE, .by = tr->lsystem->colors[turtle->color]};
    Statement call = {rule, arrcount(tr->reader->grammar->loops), 1, 0, 1, arrlenu(*calls), 0};
    arrput(tr->reader->grammar->loops, loop);
    arrput(*calls, call);
}

static void define(Grammar *grammar, uint32_t rule, const Statement *calls, uint32_t index) {
    grammar->rules[rule].first_definition = index;
    grammar->rules[rule].definition_count = 1;
    grammar->definitions[index] = (Definition){.rule = rule,
                                               .weight = 1,
                                               .successor = GRAMMAR_NONE,
                                               .first_statement = arrcount(grammar->statements),
                                               .statement_count = arrcount(calls),
                                               .product = arrlenu(calls)};
    for (size_t i = 0; i < arrlenu(calls); i++)
        arrput(grammar->statements, calls[i]);
}

static void advance(Translation *tr, Statement **calls, Turtle *turtle, bool draws) {
    double w = tr->lsystem->width * pow(tr->lsystem->thinning, turtle->thinned);
    Affine ball = {{{w, 0, 0}, {0, w, 0}, {0, 0, w}}, {-w / 2, -w / 2, -w / 2}};
    Affine rod = {{{w, 0, 0}, {0, 1, 0}, {0, 0, w}}, {-w / 2, 0, -w / 2}};
    if (draws && turtle->joint == BENT)
        add_call(tr, calls, JOINT, affine_compose(&turtle->matrix, &ball), turtle);
    if (draws)
        add_call(tr, calls, SEGMENT, affine_compose(&turtle->matrix, &rod), turtle);
    turtle->matrix.origin = vec_add(turtle->matrix.origin, turtle->matrix.axis[1]);
    turtle->joint = draws ? STRAIGHT : FREE;
    if (tr->filling)
        arrput(tr->corners, turtle->matrix.origin);
}

static void obey(Translation *tr, Statement **calls, Turtle *turtle, char symbol) {
    static const char TURNS[] = "+-^&/\\|";
    static const int AXES[] = {2, 2, 0, 0, 1, 1, 2};
    const char *turn = strchr(TURNS, symbol);
    if (turn) {
        double angle = (turn - TURNS) % 2 ? -tr->lsystem->angle : tr->lsystem->angle;
        Affine rotation = affine_rotation(AXES[turn - TURNS], symbol == '|' ? 180 : angle);
        turtle->matrix = affine_compose(&turtle->matrix, &rotation);
        turtle->joint = turtle->joint == STRAIGHT && AXES[turn - TURNS] != 1 ? BENT : turtle->joint;
    } else if (symbol == '!') {
        turtle->thinned += turtle->thinned < MAX_THINNED;
    } else if (symbol == '\'') {
        turtle->color += turtle->color + 1 < arrlenu(tr->lsystem->colors);
    } else if (symbol == 'f' || tr->lsystem->draws[(int)symbol]) {
        advance(tr, calls, turtle, tr->lsystem->draws[(int)symbol]);
    }
}

static double turning(Vec3 a, Vec3 b, Vec3 c, Vec3 normal) {
    return vec_dot(vec_cross(vec_sub(b, a), vec_sub(c, a)), normal);
}

static bool is_ear(const Vec3 *v, size_t n, size_t i, Vec3 normal) {
    Vec3 a = v[(i + n - 1) % n];
    Vec3 c = v[(i + 1) % n];
    for (size_t k = 2; k + 1 < n; k++) {
        Vec3 p = v[(i + k) % n];
        if (turning(a, v[i], p, normal) > 1e-9 && turning(v[i], c, p, normal) > 1e-9 &&
            turning(c, a, p, normal) > -1e-9)
            return false;
    }
    return turning(a, v[i], c, normal) > -1e-9;
}

// Cuts off ears, so that a concave outline is filled too.
static void fill(Translation *tr, Statement **calls, const Turtle *turtle) {
    Vec3 *v = tr->corners;
    Vec3 normal = {0, 0, 0};
    for (size_t i = 2; i < arrlenu(v); i++)
        normal = vec_add(normal, vec_cross(vec_sub(v[i - 1], v[0]), vec_sub(v[i], v[0])));
    for (size_t n = arrlenu(v); n >= 3 && tr->work <= MAX_WORK; n--) {
        size_t i = 0;
        for (; i + 1 < n && !is_ear(v, n, i, normal); i++)
            tr->work += n;
        Vec3 x = vec_sub(v[(i + 1) % n], v[i]);
        Vec3 y = vec_sub(v[(i + n - 1) % n], v[i]);
        Vec3 z = vec_cross(x, y);
        if (vec_length(z) > 1e-9)
            add_call(tr, calls, TRIANGLE, (Affine){{x, y, vec_unit(z)}, v[i]}, turtle);
        arrdel(v, i);
    }
    arrfree(tr->corners);
    tr->filling = false;
}

static Span choose(Translation *tr, char symbol) {
    const Production *all = tr->lsystem->productions[(int)symbol];
    size_t i = 0;
    if (arrlenu(all) > 1) {
        double left = 0;
        for (size_t k = 0; k < arrlenu(all); k++, tr->work++)
            left += all[k].weight;
        left *= twister_fraction(&tr->twister);
        for (tr->choices++; i + 1 < arrlenu(all) && left > all[i].weight; i++)
            left -= all[i].weight;
    }
    return all[i].word;
}

static bool walk(Translation *tr, Statement **calls, Turtle *turtle, Span *rest, int iterations);

// A rule that made no random choice serves every later occurrence.
static bool make_rule(Translation *tr, char symbol, int iterations, Outcome *outcome) {
    char key[64];
    Turtle *turtle = &outcome->end;
    (void)snprintf(key, sizeof key, "%c%d %u %u %d", symbol, iterations, turtle->thinned,
                   turtle->color, (int)turtle->joint);
    if (shgeti(tr->known, key) >= 0) {
        *outcome = shget(tr->known, key);
        return true;
    }
    Grammar *grammar = tr->reader->grammar;
    uint64_t choices = tr->choices;
    Span word = choose(tr, symbol);
    AUTO_ARRAY Statement *calls = NULL;
    bool ok = walk(tr, &calls, turtle, &word, iterations - 1);
    if (calls) {
        outcome->rule = arrcount(grammar->rules);
        Rule rule = {.name = reader_add_text(tr->reader, (Span){key, 1})};
        arrput(grammar->rules, rule);
        arrput(grammar->definitions, (Definition){0});
        define(grammar, outcome->rule, calls, arrcount(grammar->definitions) - 1);
    }
    if (tr->choices == choices)
        shput(tr->known, key, *outcome);
    return ok;
}

static bool rewrite(Translation *tr, Statement **calls, Turtle *turtle, char symbol,
                    int iterations) {
    if (tr->filling) {
        Span word = choose(tr, symbol);
        return walk(tr, calls, turtle, &word, iterations - 1);
    }
    Outcome outcome = {GRAMMAR_NONE, *turtle};
    outcome.end.matrix = AFFINE_IDENTITY;
    if (!make_rule(tr, symbol, iterations, &outcome))
        return false;
    if (outcome.rule != GRAMMAR_NONE)
        add_call(tr, calls, outcome.rule, turtle->matrix, turtle);
    outcome.end.matrix = affine_compose(&turtle->matrix, &outcome.end.matrix);
    *turtle = outcome.end;
    // Rounding in the axes would otherwise multiply at every iteration.
    Vec3 *axis = turtle->matrix.axis;
    axis[1] = vec_unit(axis[1]);
    axis[2] = vec_unit(vec_cross(axis[0], axis[1]));
    axis[0] = vec_cross(axis[1], axis[2]);
    return true;
}

static bool check_limits(Translation *tr, const Turtle *turtle, const char *at) {
    if (++tr->work > MAX_WORK || arrlenu(tr->reader->grammar->loops) > MAX_STATEMENTS)
        return reader_error(tr->reader, at,
                            "past the limit of %d calls or %d steps%s; use fewer iterations",
                            MAX_STATEMENTS, MAX_WORK,
                            tr->choices ? ", as weighted rules are written out in full" : "");
    if (tr->nesting > LSYSTEM_MAX_NESTING || arrlenu(tr->corners) > MAX_CORNERS)
        return reader_error(tr->reader, at, "past the limit of %d levels of nesting or %d corners",
                            LSYSTEM_MAX_NESTING, MAX_CORNERS);
    if (*at == '{' && tr->filling)
        return reader_error(tr->reader, at, "a polygon cannot start inside another");
    return vec_length(turtle->matrix.origin) < 1e100 ||
           reader_error(tr->reader, at,
                        "past the limit of 1e100 steps from the origin; use fewer iterations");
}

// Stops after a ']' that it did not open.
static bool walk(Translation *tr, Statement **calls, Turtle *turtle, Span *rest, int iterations) {
    bool ok = true;
    tr->nesting++;
    while (ok && rest->length > 0 && (ok = check_limits(tr, turtle, rest->at))) {
        char symbol = *rest->at;
        *rest = span_from(*rest, 1);
        if (symbol == ']')
            break;
        if (symbol == '[') {
            Turtle branch = *turtle;
            ok = walk(tr, calls, &branch, rest, iterations);
        } else if (symbol == '{') {
            tr->filling = true;
            arrput(tr->corners, turtle->matrix.origin);
        } else if (symbol == '}') {
            fill(tr, calls, turtle);
        } else if (iterations > 0 && tr->lsystem->productions[(int)symbol]) {
            ok = rewrite(tr, calls, turtle, symbol, iterations);
        } else {
            obey(tr, calls, turtle, symbol);
        }
    }
    tr->nesting--;
    return ok;
}

static const double LARGEST_RADIUS = 1e16; // of a rule, in its own unit

typedef struct {
    double radius, unit; // in steps
} Measure;

static void fit_definition(Grammar *grammar, const Definition *definition, Measure *measures) {
    const Statement *calls = grammar->statements;
    uint32_t end = definition->first_statement + definition->statement_count;
    double radius = 0;
    for (uint32_t i = definition->first_statement; i < end; i++)
        radius = fmax(radius, vec_length(grammar->loops[calls[i].first_loop].matrix.origin) +
                                  measures[calls[i].rule].radius);
    double unit = pow(10, ceil(log10(fmax(radius / LARGEST_RADIUS, 1))));
    measures[definition->rule] = (Measure){radius, unit};
    for (uint32_t i = definition->first_statement; i < end; i++) {
        Affine *matrix = &grammar->loops[calls[i].first_loop].matrix;
        for (int k = 0; k < 3; k++)
            matrix->axis[k] = vec_scale(matrix->axis[k], measures[calls[i].rule].unit / unit);
        matrix->origin = vec_scale(matrix->origin, 1 / unit);
    }
}

// A turtle's step is fixed, so its structures grow with every iteration, soon past what a float
// holds. Each rule that does gets a larger unit, and its calls shrink as those of a fractal do.
// Each rule but the first is defined after those that it calls.
static void fit_units(Grammar *grammar) {
    AUTO_ARRAY Measure *measures = NULL;
    do
        arrput(measures, ((Measure){1, 1}));
    while (arrlenu(measures) < arrlenu(grammar->rules));
    for (size_t i = GRAMMAR_START + 1; i < arrlenu(grammar->definitions); i++)
        fit_definition(grammar, &grammar->definitions[i], measures);
    fit_definition(grammar, &grammar->definitions[GRAMMAR_START], measures);
    if (measures[GRAMMAR_START].unit > 1)
        notes_add(&grammar->notes, NOTE_REMARK, NULL, NULL,
                  "the structure is so large that one unit of its coordinates is %g steps",
                  measures[GRAMMAR_START].unit);
}

bool lsystem_translate(Reader *reader, const LSystem *lsystem) {
    static const Primitive KINDS[] = {PRIMITIVE_NONE, PRIMITIVE_SEGMENT, PRIMITIVE_JOINT,
                                      PRIMITIVE_TRIANGLE};
    Grammar *grammar = reader->grammar;
    for (int i = 0; i <= TRIANGLE; i++) {
        Rule rule = {
            .name = reader_add_text(reader, span_of(i ? PRIMITIVES[KINDS[i]].name : "the axiom")),
            .primitive = KINDS[i],
            .corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
        arrput(grammar->rules, rule);
    }
    arrput(grammar->definitions, (Definition){0});
    Translation tr = {.reader = reader, .lsystem = lsystem};
    sh_new_arena(tr.known);
    twister_seed(&tr.twister, grammar->seed);
    AUTO_ARRAY Statement *calls = NULL;
    Span axiom = lsystem->axiom;
    bool ok =
        walk(&tr, &calls, &(Turtle){.matrix = AFFINE_IDENTITY}, &axiom, (int)lsystem->iterations);
    define(grammar, GRAMMAR_START, calls, GRAMMAR_START);
    grammar->definitions[GRAMMAR_START].set_count = arrcount(grammar->sets);
    if (ok)
        fit_units(grammar);
    arrfree(tr.corners);
    shfree(tr.known);
    return ok;
}
