// A parsed scene as plain data. All the languages come out in this form.
//
// The arrays are stb_ds's, and items refer to each other by index. A `place` is an offset into the
// source's text, from which grammar_error() finds the file and the line.
#pragma once

#include "core/base/containers.h"
#include "core/base/text/source.h"
#include "core/grammar/expression/expr.h"
#include "core/grammar/material.h"
#include "core/grammar/operator.h"
#include "core/grammar/settings.h"

#define GRAMMAR_NONE UINT32_MAX
enum {
    GRAMMAR_START = 0,      // the rule, and its one definition, that holds the top-level statements
    GRAMMAR_MAX_LOOPS = 64, // in one call
};
#define GRAMMAR_MAX_PRODUCT 1000000000000000000ULL // of the calls that one body makes

// Where the call stands that makes a call.
typedef struct {
    Vec3 position; // of its centre, in the world
    double level;  // the length of its address
} Spot;

// The variables of a scene's expressions: t, rand to rand4, px, py, pz and level.
enum { EXPR_RANDS = 4, VARIABLE_TIME = 0, VARIABLE_RAND };
enum { VARIABLE_POSITION = VARIABLE_RAND + EXPR_RANDS, VARIABLE_LEVEL = VARIABLE_POSITION + 3 };
enum { VARIABLES = VARIABLE_LEVEL + 1 };
typedef union {
    struct {
        double time;             // seconds
        double rand[EXPR_RANDS]; // each from 0 up to 1
        Spot spot;
    };
    double variables[VARIABLES];
} ExprInput;

// What a value depends on; 0 for a constant. USES_NODE is for all that differs among calls that
// are otherwise alike: `rand`, and a position, which has USES_POSITION as well.
enum { USES_TIME = 1, USES_NODE = 2, USES_POSITION = 16, USES_LEVEL = 32 };

// As it is written, an expression may also use `i` and its rule's parameters. No derivation meets
// those: see parameters/instances.h.
enum { VARIABLE_TURN = VARIABLES, VARIABLE_PARAMETER };
enum { USES_TURN = 4, USES_PARAMETER = 8, USES_BINDING = USES_TURN | USES_PARAMETER };
#define EXPR_NO_DIGITS UINT32_MAX // the index of a number that was not written: its value is all

static inline uint32_t variable_uses(uint32_t variable) {
    return variable == VARIABLE_TIME      ? USES_TIME
           : variable < VARIABLE_POSITION ? USES_NODE
           : variable < VARIABLE_LEVEL    ? USES_NODE | USES_POSITION
           : variable == VARIABLE_LEVEL   ? USES_LEVEL
           : variable == VARIABLE_TURN    ? USES_TURN
                                          : USES_PARAMETER;
}

typedef struct {
    double value; // valid if it is constant
    uint32_t first_step, step_count;
    uint32_t uses;
    uint32_t place;
} Operand;

// `count * { operators }`; a lone brace is a loop of 1. Repetition i, from 1, applies it i times.
typedef struct {
    uint32_t count; // at least 1
    uint32_t first_operator, operator_count;
    uint32_t matrix_uses, color_uses; // USES_ flags
    // Each is valid if it is constant. A turtle's loops have no operators: `matrix` is all there
    // is. A matrix may be singular. The colour's mode is always valid.
    Affine matrix;
    ColorChange color;
    uint32_t count_operand; // 1 + its index, if the count uses a parameter
    uint32_t turns;         // how many turns of a written loop it joins; 0 if it is as written
} Loop;

// What a call, or a retirement, hands to a rule with parameters.
typedef struct {
    uint32_t first, count; // operands, as they are written
    uint32_t uses, place;
    uint32_t caller;            // the instance whose parameters they use
    uint32_t loop;              // of the written call, whose turns `i` counts
    uint32_t first_turn, turns; // the values of `i` in this statement's calls
    uint32_t callee;            // the instance, once it is known to be that of every call; else 0
} Arguments;

// Whether the calls of one statement may have different values.
static inline bool arguments_vary(Arguments arguments) {
    return arguments.uses & (USES_NODE | USES_LEVEL | USES_TURN);
}

// The name that `as` gives to the calls of a written statement.
typedef struct {
    uint32_t name;    // offset into `texts`; 0 for no label
    uint32_t hash;    // of the name in lower case
    uint64_t earlier; // its calls that statements before this one make
} Label;

// A statement that makes `product` calls. In call n of them, from 0, the first loop varies fastest;
// its matrix is A^i B^j ... in the order of the loops. Its index in an address is first_ordinal +
// n.
typedef struct {
    uint32_t rule;
    uint32_t first_loop, loop_count;
    uint32_t uses; // USES_ flags of all its loops
    uint64_t product, first_ordinal;
    uint32_t place;
    uint32_t position; // in a `bound` definition: how many written statements came before
    Arguments arguments;
    Label label;
} Statement;

// One of the calls that a statement makes, such as the third of `8 * { x 1 } box`.
typedef struct {
    uint32_t statement; // into the grammar's `statements`
    uint32_t seed;      // which gives the call's `rand`
    uint64_t n;         // from 0 up to the statement's product
    Spot spot;          // its caller's
} CallSite;

#define DEPTH_UNLIMITED UINT32_MAX

// One alternative of a rule.
typedef struct {
    uint32_t rule;
    double weight;      // at least 0
    uint32_t max_depth; // runs along a path: 0 with no `md`, else at least 1, or DEPTH_UNLIMITED
    double weight_sum;  // of its rule's definitions up to and with this one
    bool stays_retired; // `md 0`: its count does not start again after it retires
    uint32_t successor; // a rule, or GRAMMAR_NONE
    uint32_t first_statement, statement_count;
    uint32_t first_set, set_count;
    uint64_t product; // of all its calls together
    uint32_t place;
    uint32_t weight_operand, depth_operand; // 1 + the index of each, if it uses a parameter
    Arguments arguments;                    // for the successor
    uint32_t written;                       // of an instance: what it was made from; else 0
    bool bound;                             // its statements were made from the written ones
} Definition;

// Shapes are in the call's frame.
typedef enum {
    PRIMITIVE_NONE, // a rule with definitions
    PRIMITIVE_BOX,
    PRIMITIVE_GRID,
    PRIMITIVE_SPHERE, // always round, and as wide as the z axis is long
    PRIMITIVE_DOT,
    PRIMITIVE_LINE,
    PRIMITIVE_TRIANGLE, // the rule's `corners`
    PRIMITIVE_MESH,     // walls from the call before; see CallState
    PRIMITIVE_SEGMENT,  // a turtle's stem: a tube that exports tell from the others
    PRIMITIVE_TUBE,     // inside the unit cube, along y, with closed ends and the rule's `taper`
    PRIMITIVE_CONE,     // a tube whose taper is 1, and which exports call by its own name
    PRIMITIVE_JOINT,    // a sphere that closes a bend between segments; drawn, but not counted
    PRIMITIVE_PIECE,    // an imported scene; the rule's `import`
    PRIMITIVE_IGNORED,  // Structure Synth's `cylinder`, which draws nothing
    PRIMITIVE_TEMPLATE, // neither drawn nor counted
    PRIMITIVE_KINDS,
} Primitive;

// Whether EisenScript has the name as a word. A new word must be unreserved, so that a scene with a
// rule of that name keeps its meaning.
typedef enum { NOT_A_WORD, RESERVED_WORD, UNRESERVED_WORD } Keyword;

typedef struct {
    const char *name;
    Keyword keyword;
    bool drawn;
    bool counted; // toward `maxobjects`; one that is both drawn and counted is an object
} PrimitiveInfo;

extern const PrimitiveInfo PRIMITIVES[PRIMITIVE_KINDS];

typedef struct {
    uint32_t name; // offset into `texts`
    Primitive primitive;
    uint32_t first_definition, definition_count; // in file order; none for a primitive
    double total_weight;
    Vec3 corners[3];
    // The share by which a tube's top is narrower than the unit cube: 1 makes a cone. If it is
    // negative, the bottom is narrower. A multiple of 1 / TAPER_STEPS.
    double taper;
    uint32_t material; // of a primitive; an index into `materials`
    uint32_t import;   // of a piece; an index into `imports`
    uint32_t parameter_count;
    // Of an instance, and else 0: the rule that it was made from, the first of its values among the
    // operands, and how many instances in a row first led to it.
    uint32_t written, first_value, ancestors;
} Rule;
enum { TAPER_STEPS = 127 };

// A `#define` with a range.
typedef struct {
    uint32_t name; // offset into `texts`
    double value, low, high;
    bool whole;
} Slider;

// --seed acts as `set seed` does, and --toolbar-seed as the field in Structure Synth's window.
typedef enum { SEED_DEFAULT, SEED_SET, SEED_TOOLBAR } SeedKind;

// The most that growing an L-system may take.
typedef struct {
    uint64_t modules;       // of a word that is written out
    uint64_t small_modules; // up to this, modules with arguments are not worth sharing
    uint64_t work;          // about one for each module that is read or written
    uint64_t calls, rules;  // that can be drawn
} PlantLimits;

typedef struct Plant Plant; // see plant/plant.h

typedef struct {
    SeedKind seed_kind;
    uint32_t seed;
    const char *const *defines; // each NAME=VALUE
    size_t define_count;
    Notes *notes; // may be NULL; gets those that were made before a failure
    // The files of a cpfg model; each is NULL for the one beside it.
    const char *view, *materials, *colormap;
    const PlantLimits *plant_limits; // NULL for the defaults
} GrammarDesc;

// A file that the text names or implies, such as one that it includes, or a pool's image.
typedef struct {
    uint32_t path;    // offset into `texts`; as the process finds it
    const char *role; // static; for messages, such as "an included file"
    uint64_t digest;  // of what was taken from it
} NamedFile;

// `import "FILE" as NAME`. The parser does not read the file: whoever does fills in the rest.
typedef struct {
    uint32_t name;   // offset into `texts`; as it is written
    uint32_t place;  // of that
    bool sets_color; // somewhere, so that it may show under any alpha
    bool located;    // its table works out positions, and so must be told where it stands
    bool visible;
    bool certain; // `objects` is exact
    double objects, log_objects;
} Import;

typedef struct Instances Instances;

typedef struct {
    Source source; // with the text of each included file in its place
    // Of an L-system: what the rules were grown from, and for how many steps. Else NULL.
    Plant *plant;
    void (*release_plant)(Plant *plant);
    double plant_steps;
    // Of a plant with more different objects than can be drawn. It then has no rules.
    struct {
        double objects;
        Box box;
    } overflow;
    bool solid_points; // of a plant so thin that it would not show otherwise

    bool by_address; // `set choices address`
    bool unlimited;  // the default limits do not hold
    Rule *rules;
    Definition *definitions;
    Statement *statements;
    Loop *loops;
    Operator *operators;
    Operand *operands;
    ExprStep *steps;
    SetStatement *sets;
    Material *materials; // all different, and the default first. With none, all is matte
    Slider *sliders;
    NamedFile *files;
    Import *imports;
    char *texts;            // strings, each with its NUL
    uint32_t written_rules; // how many rule names, or symbols with productions, the file has
    uint32_t uses;          // USES_ flags of all calls, and those of the spot that arguments have

    // After the top-level sets. Both default limits are UNLIMITED, and not `given`, in a turtle
    // grammar and where a rule has `md unlimited`.
    Settings settings;
    SeedKind seed_kind; // SEED_SET or SEED_TOOLBAR
    uint32_t seed;      // as the caller gave it, or 1
    bool seed_given;
    uint32_t lineage_seed; // for the top node: the last top-level `set seed`, or else `seed`
    Notes notes;
    Instances *instances; // NULL if no rule has parameters
    void (*destroy_instances)(Instances *instances);
} Grammar;

void grammar_destroy(Grammar *grammar); // accepts NULL

Settings grammar_start_settings(const Grammar *grammar); // before any `set`
// Makes a set hold from the start, as those of the top level do.
void grammar_apply_set(Grammar *grammar, const SetStatement *set);

// The index of a material, which is added if it is new.
uint32_t grammar_share_material(Grammar *grammar, Material material);

// For each rule, whether a call of it could lead to a drawn primitive. The caller g_free()s it.
bool *grammar_rules_that_draw(const Grammar *grammar);

// Whether it, or a rule that it can lead to, has several definitions or uses `rand`.
bool grammar_rule_has_chance(const Grammar *grammar, uint32_t rule);

// Reports at a place, with its excerpt. Returns false.
#define grammar_error(grammar, place, err, ...)                                                    \
    source_error(&(grammar)->source, (grammar)->source.text + (place), err, __VA_ARGS__)

#define grammar_note(grammar, place, notes, kind, ...)                                             \
    notes_add(notes, kind, &(grammar)->source, (grammar)->source.text + (place), __VA_ARGS__)

// As it was given to grammar_parse().
static inline const char *grammar_name(const Grammar *grammar) {
    return grammar->source.name;
}

static inline const char *grammar_rule_name(const Grammar *grammar, uint32_t rule) {
    return grammar->texts + grammar->rules[rule].name;
}

// What an instance was made from. Any other rule or definition is its own.
static inline uint32_t rule_as_written(const Grammar *grammar, uint32_t rule) {
    return grammar->rules[rule].written ? grammar->rules[rule].written : rule;
}

static inline uint32_t definition_as_written(const Grammar *grammar, uint32_t definition) {
    uint32_t written = grammar->definitions[definition].written;
    return written ? written : definition;
}

// Each reports a value past its limit, whether it was written or came from a parameter.
bool definition_set_weight(const Grammar *grammar, Definition *definition, double weight,
                           uint32_t place, Error *err);
bool definition_set_depth(const Grammar *grammar, Definition *definition, double depth,
                          uint32_t place, Error *err);
bool statement_repeat(const Grammar *grammar, Statement *call, double count, Error *err);
// Numbers its calls after the `product` that its body has so far, and adds them to that.
bool statement_follow(const Grammar *grammar, Statement *call, uint64_t *product, Error *err);

// How many of a definition's statements come before one of its sets.
uint32_t definition_statements_before(const Grammar *grammar, const Definition *definition,
                                      const SetStatement *set);

// Gives every operand a value, and reports the first that fails unless `err` is NULL. Without
// `input`, one that varies is 1.
bool operator_evaluate(const Grammar *grammar, const Operator *op, const ExprInput *input,
                       double values[OPERATOR_MAX_OPERANDS], Error *err);

// One repetition of a loop, whatever it uses. An expression that fails is reported at its place.
// `input` is NULL only while parsing.
bool loop_evaluate(const Grammar *grammar, const Loop *loop, const ExprInput *input, Affine *matrix,
                   ColorChange *color, Error *err);

// The repetition, from 1, of each loop in call `n` of a statement.
void statement_repetitions(const Grammar *grammar, const Statement *call, uint64_t n,
                           uint32_t repetitions[GRAMMAR_MAX_LOOPS]);
// The statement, as an index into `statements`, that makes a body's call `ordinal`, which is below
// the definition's product.
uint32_t definition_find_statement(const Grammar *grammar, const Definition *definition,
                                   uint64_t ordinal);
