// Translates an L-system into rules. A symbol with so many iterations to go, met with a certain
// width and colour, is one rule with one net move, however often it occurs.
#include <stdio.h>
#include <string.h>

#include "core/grammar/turtle.h"
#include "core/grammar/twister.h"

enum { SEGMENT = 1, JOINT, TRIANGLE, MAX_CORNERS = 1000, MAX_WORK = 20000000, MAX_THINNED = 200 };
typedef enum { FREE, STRAIGHT, BENT } Joint; // whether a segment ends here, and a turn followed

// The frame's x is the turtle's right, y its heading and z its up.
typedef struct {
    Affine frame;
    uint32_t thinned, color;
    Joint joint;
} Pen;

typedef struct {
    uint32_t rule; // GRAMMAR_NONE if it draws nothing
    Pen end;
} Outcome;

typedef struct {
    char *key;
    Outcome value;
} Known;

typedef struct {
    Reader *reader;
    const Turtle *turtle;
    Known *known;
    Twister twister;
    uint64_t choices, work;
    int nesting;
    Vec3 *corners; // of the open polygon
    bool filling;
} Translation;

static void add_call(Translation *tr, Call **calls, uint32_t rule, Affine frame, const Pen *pen) {
    Loop loop = {.count = 1, .frame = frame, .paint = PAINT_UNCHANGED};
    if (rule <= TRIANGLE)
        loop.paint = (PaintChange){.mode = PAINT_ABSOLUTE, .by = tr->turtle->colors[pen->color]};
    Call call = {rule, (uint32_t)arrlenu(tr->reader->grammar->loops), 1, 0, 1, arrlenu(*calls), 0};
    arrput(tr->reader->grammar->loops, loop);
    arrput(*calls, call);
}

static void define(Grammar *grammar, uint32_t rule, const Call *calls, uint32_t index) {
    grammar->rules[rule].first_definition = index;
    grammar->rules[rule].definition_count = 1;
    grammar->definitions[index] = (Definition){.rule = rule,
                                               .weight = 1,
                                               .successor = GRAMMAR_NONE,
                                               .first_call = (uint32_t)arrlenu(grammar->calls),
                                               .call_count = (uint32_t)arrlenu(calls),
                                               .product = arrlenu(calls)};
    for (size_t i = 0; i < arrlenu(calls); i++)
        arrput(grammar->calls, calls[i]);
}

static void advance(Translation *tr, Call **calls, Pen *pen, bool draws) {
    double w = tr->turtle->width * pow(tr->turtle->thinning, pen->thinned);
    Affine ball = {{{w, 0, 0}, {0, w, 0}, {0, 0, w}}, {-w / 2, -w / 2, -w / 2}};
    Affine rod = {{{w, 0, 0}, {0, 1, 0}, {0, 0, w}}, {-w / 2, 0, -w / 2}};
    if (draws && pen->joint == BENT)
        add_call(tr, calls, JOINT, affine_compose(&pen->frame, &ball), pen);
    if (draws)
        add_call(tr, calls, SEGMENT, affine_compose(&pen->frame, &rod), pen);
    pen->frame.origin = vec_add(pen->frame.origin, pen->frame.axis[1]);
    pen->joint = draws ? STRAIGHT : FREE;
    if (tr->filling)
        arrput(tr->corners, pen->frame.origin);
}

static void obey(Translation *tr, Call **calls, Pen *pen, char symbol) {
    static const char TURNS[] = "+-^&/\\|";
    static const int AXES[] = {2, 2, 0, 0, 1, 1, 2};
    const char *turn = strchr(TURNS, symbol);
    if (turn) {
        double angle = (turn - TURNS) % 2 ? -tr->turtle->angle : tr->turtle->angle;
        Affine rotation = affine_rotation(AXES[turn - TURNS], symbol == '|' ? 180 : angle);
        pen->frame = affine_compose(&pen->frame, &rotation);
        pen->joint = pen->joint == STRAIGHT && AXES[turn - TURNS] != 1 ? BENT : pen->joint;
    } else if (symbol == '!') {
        pen->thinned += pen->thinned < MAX_THINNED;
    } else if (symbol == '\'') {
        pen->color += pen->color + 1 < arrlenu(tr->turtle->colors);
    } else if (symbol == 'f' || tr->turtle->draws[(int)symbol]) {
        advance(tr, calls, pen, tr->turtle->draws[(int)symbol]);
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
static void fill(Translation *tr, Call **calls, const Pen *pen) {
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
            add_call(tr, calls, TRIANGLE, (Affine){{x, y, vec_unit(z)}, v[i]}, pen);
        arrdel(v, i);
    }
    arrfree(tr->corners);
    tr->filling = false;
}

static Span choose(Translation *tr, char symbol) {
    const Production *all = tr->turtle->productions[(int)symbol];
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

static bool walk(Translation *tr, Call **calls, Pen *pen, Span *rest, int iterations);

// A rule that made no random choice serves every later occurrence.
static bool make_rule(Translation *tr, char symbol, int iterations, Outcome *outcome) {
    char key[64];
    Pen *pen = &outcome->end;
    (void)snprintf(key, sizeof key, "%c%d %u %u %d", symbol, iterations, pen->thinned, pen->color,
                   (int)pen->joint);
    if (shgeti(tr->known, key) >= 0) {
        *outcome = shget(tr->known, key);
        return true;
    }
    Grammar *grammar = tr->reader->grammar;
    uint64_t choices = tr->choices;
    Span word = choose(tr, symbol);
    Call *calls = NULL;
    bool ok = walk(tr, &calls, pen, &word, iterations - 1);
    if (calls) {
        outcome->rule = (uint32_t)arrlenu(grammar->rules);
        Rule rule = {.name = reader_add_text(tr->reader, (Span){key, 1})};
        arrput(grammar->rules, rule);
        arrput(grammar->definitions, (Definition){0});
        define(grammar, outcome->rule, calls, (uint32_t)arrlenu(grammar->definitions) - 1);
    }
    arrfree(calls);
    if (tr->choices == choices)
        shput(tr->known, key, *outcome);
    return ok;
}

static bool rewrite(Translation *tr, Call **calls, Pen *pen, char symbol, int iterations) {
    if (tr->filling) {
        Span word = choose(tr, symbol);
        return walk(tr, calls, pen, &word, iterations - 1);
    }
    Outcome outcome = {GRAMMAR_NONE, *pen};
    outcome.end.frame = AFFINE_IDENTITY;
    if (!make_rule(tr, symbol, iterations, &outcome))
        return false;
    if (outcome.rule != GRAMMAR_NONE)
        add_call(tr, calls, outcome.rule, pen->frame, pen);
    outcome.end.frame = affine_compose(&pen->frame, &outcome.end.frame);
    *pen = outcome.end;
    // Rounding in the axes would otherwise multiply at every iteration.
    Vec3 *axis = pen->frame.axis;
    axis[1] = vec_unit(axis[1]);
    axis[2] = vec_unit(vec_cross(axis[0], axis[1]));
    axis[0] = vec_cross(axis[1], axis[2]);
    return true;
}

static bool check_limits(Translation *tr, const Pen *pen, const char *at) {
    if (++tr->work > MAX_WORK || arrlenu(tr->reader->grammar->loops) > MAX_STATEMENTS)
        return reader_error(tr->reader, at,
                            "past the limit of %d calls or %d steps%s; use fewer iterations",
                            MAX_STATEMENTS, MAX_WORK,
                            tr->choices ? ", as weighted rules are written out in full" : "");
    if (tr->nesting > TURTLE_MAX_NESTING || arrlenu(tr->corners) > MAX_CORNERS)
        return reader_error(tr->reader, at, "past the limit of %d levels of nesting or %d corners",
                            TURTLE_MAX_NESTING, MAX_CORNERS);
    if (*at == '{' && tr->filling)
        return reader_error(tr->reader, at, "a polygon cannot start inside another");
    return vec_length(pen->frame.origin) < 1e100 ||
           reader_error(tr->reader, at,
                        "past the limit of 1e100 steps from the origin; use fewer iterations");
}

// Stops after a ']' that it did not open.
static bool walk(Translation *tr, Call **calls, Pen *pen, Span *rest, int iterations) {
    bool ok = true;
    tr->nesting++;
    while (ok && rest->length > 0 && (ok = check_limits(tr, pen, rest->at))) {
        char symbol = *rest->at;
        *rest = span_from(*rest, 1);
        if (symbol == ']')
            break;
        if (symbol == '[') {
            Pen branch = *pen;
            ok = walk(tr, calls, &branch, rest, iterations);
        } else if (symbol == '{') {
            tr->filling = true;
            arrput(tr->corners, pen->frame.origin);
        } else if (symbol == '}') {
            fill(tr, calls, pen);
        } else if (iterations > 0 && tr->turtle->productions[(int)symbol]) {
            ok = rewrite(tr, calls, pen, symbol, iterations);
        } else {
            obey(tr, calls, pen, symbol);
        }
    }
    tr->nesting--;
    return ok;
}

bool turtle_translate(Reader *reader, const Turtle *turtle) {
    static const Primitive KINDS[] = {PRIMITIVE_NONE, PRIMITIVE_SEGMENT, PRIMITIVE_JOINT,
                                      PRIMITIVE_TRIANGLE};
    Grammar *grammar = reader->grammar;
    for (int i = 0; i <= TRIANGLE; i++) {
        Rule rule = {
            .name = reader_add_text(reader, span_of(i ? PRIMITIVE_NAMES[KINDS[i]] : "the axiom")),
            .primitive = KINDS[i],
            .corners = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
        arrput(grammar->rules, rule);
    }
    arrput(grammar->definitions, (Definition){0});
    Translation tr = {.reader = reader, .turtle = turtle};
    sh_new_arena(tr.known);
    twister_seed(&tr.twister, grammar->seed);
    Call *calls = NULL;
    Span axiom = turtle->axiom;
    bool ok = walk(&tr, &calls, &(Pen){.frame = AFFINE_IDENTITY}, &axiom, (int)turtle->iterations);
    define(grammar, GRAMMAR_START, calls, GRAMMAR_START);
    grammar->definitions[GRAMMAR_START].set_count = (uint32_t)arrlenu(grammar->sets);
    if (ok)
        turtle_fit_units(grammar);
    arrfree(calls);
    arrfree(tr.corners);
    shfree(tr.known);
    return ok;
}
