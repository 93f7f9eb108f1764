#include "core/visibility/table/varied_code.h"

#include <inttypes.h>

#include "core/base/containers.h"
#include "core/scene/call/site.h"

#define NAME_OF(name, ...) #name,
static const char *const OPERATION_NAMES[] = {EXPR_OPERATIONS(NAME_OF)};

typedef struct {
    VariedCode *code;
    const Grammar *grammar;
    const Statement *call;
    GString *text;
    uint32_t program, slots;
} Writer;

// Code that several programs may have in common. The map that holds these owns the texts.
typedef struct {
    char *key;      // the code
    GString *value; // the condition under which it runs
} Block;

enum { MOST_ARGUMENTS = 3 };

// What a term cannot use. Calls of several levels share a program.
enum { OWN = USES_NODE | USES_LEVEL };

#define WRITE(writer, ...) g_string_append_printf((writer)->text, __VA_ARGS__)

static void write_term(Writer *writer, TermKind kind, uint32_t first, uint32_t count) {
    static const struct {
        const char *macro;
        uint32_t floats, alignment;
    } KINDS[] = {[TERM_NUMBER] = {"TERM", 1, 1},
                 [TERM_MATRIX] = {"MATRIX_TERM", 12, 4},
                 [TERM_COLOR] = {"VECTOR_TERM", 4, 4}};
    VariedCode *code = writer->code;
    uint32_t alignment = KINDS[kind].alignment;
    uint32_t slot = (writer->slots + alignment - 1) / alignment * alignment;
    arrput(code->terms, ((Term){writer->grammar, kind, first, count, writer->program, slot}));
    writer->slots = slot + KINDS[kind].floats;
    code->most_slots = MAX(code->most_slots, writer->slots);
    WRITE(writer, "%s(%u)", KINDS[kind].macro, slot);
}

// The first step of the expression that ends just before `end`.
static uint32_t start_of(const ExprStep *steps, uint32_t end) {
    for (int wanted = 1; wanted > 0;)
        wanted += EXPR_OPS[steps[--end].op].arity - 1;
    return end;
}

static void write_expression(Writer *writer, uint32_t end) {
    const ExprStep *steps = writer->grammar->steps;
    uint32_t start = start_of(steps, end);
    bool own = false;
    for (uint32_t i = start; i < end; i++)
        own |= steps[i].op == EXPR_VARIABLE && steps[i].index != VARIABLE_TIME;
    const ExprStep *last = &steps[end - 1];
    if (!own) {
        write_term(writer, TERM_NUMBER, start, end - start);
    } else if (last->op == EXPR_VARIABLE) {
        bool random = last->index < VARIABLE_POSITION;
        WRITE(writer, "%s[%u]", random ? "rand" : "spot",
              last->index - (random ? VARIABLE_RAND : VARIABLE_POSITION));
    } else {
        uint32_t ends[MOST_ARGUMENTS] = {0}, at = end - 1;
        for (int i = EXPR_OPS[last->op].arity; i-- > 0; at = start_of(steps, at))
            ends[i] = at;
        WRITE(writer, "do_%s(", OPERATION_NAMES[last->op]);
        for (int i = 0; i < MOST_ARGUMENTS; i++) {
            if (ends[i])
                write_expression(writer, ends[i]);
            WRITE(writer, "%s%s", ends[i] ? "" : "0.", i + 1 < MOST_ARGUMENTS ? ", " : ")");
        }
    }
}

// An operator's operands, and then `closing`.
static void write_operands(Writer *writer, const Operator *op, const char *closing) {
    for (uint32_t i = 0; i < op->operand_count; i++) {
        const Operand *operand = &writer->grammar->operands[op->first_operand + i];
        write_expression(writer, operand->first_step + operand->step_count);
        WRITE(writer, "%s", i + 1 < op->operand_count ? ", " : closing);
    }
}

// statement_repetitions() of one loop, from the call's `n`.
static void write_repetition(Writer *writer, const Loop *loop) {
    uint64_t stride = 1;
    for (const Loop *inner = &writer->grammar->loops[writer->call->first_loop]; inner < loop;
         inner++)
        stride *= inner->count;
    if (loop->count == 1)
        WRITE(writer, "1u");
    else
        WRITE(writer, "(1u + n / %" PRIu64 "u %% %uu)", stride, loop->count);
}

static void write_operator(Writer *writer, const Operator *op, const char *matrix) {
    if (op->kind == OP_MOVE || op->kind == OP_ROTATE) {
        WRITE(writer, "%s(%s, %d, ", op->kind == OP_MOVE ? "moved" : "turned", matrix, op->axis);
        write_operands(writer, op, "); ");
    } else if (op->kind == OP_SCALE) {
        WRITE(writer, "scaled(%s, %s(", matrix, op->operand_count == 1 ? "float" : "vec3");
        write_operands(writer, op, ")); ");
    } else if (op->kind == OP_REFLECT) {
        WRITE(writer, "affine_compose(%s, reflection(vec3(", matrix);
        write_operands(writer, op, "))); ");
    } else {
        WRITE(writer, "affine_compose(%s, about_centre(transpose(mat3(", matrix);
        write_operands(writer, op, ")))); ");
    }
}

// One repetition of a loop. A run of operators that are alike in all nodes is one term.
static void write_geometry(Writer *writer, const Loop *loop, const char *matrix) {
    const Operator *ops = writer->grammar->operators;
    uint32_t end = loop->first_operator + loop->operator_count;
    for (uint32_t at = loop->first_operator, next; at < end; at = next) {
        next = at + 1;
        if (!operator_is_geometric(&ops[at]))
            continue;
        WRITE(writer, "%s = ", matrix);
        if (ops[at].uses & OWN) {
            write_operator(writer, &ops[at], matrix);
            continue;
        }
        while (next < end && !(operator_is_geometric(&ops[next]) && ops[next].uses & OWN))
            next++;
        WRITE(writer, "affine_compose(%s, ", matrix);
        write_term(writer, TERM_MATRIX, at, next - at);
        WRITE(writer, "); ");
    }
}

static void write_matrix(Writer *writer) {
    const Statement *call = writer->call;
    for (uint32_t i = statement_still_loops(writer->grammar, call, USES_TIME | USES_NODE);
         i < call->loop_count; i++) {
        const Loop *loop = &writer->grammar->loops[call->first_loop + i];
        if (loop->count == 1) {
            write_geometry(writer, loop, "matrix");
        } else if (loop->matrix_uses || !affine_equal(&loop->matrix, &AFFINE_IDENTITY)) {
            WRITE(writer, "once = IDENTITY; ");
            write_geometry(writer, loop, "once");
            WRITE(writer, "matrix = affine_compose(matrix, repeated(once, ");
            write_repetition(writer, loop);
            WRITE(writer, ")); ");
        }
    }
}

// Merges a brace's operators into `by` and `blend`, as loop_evaluate() does. True if it blends.
static bool write_change(Writer *writer, const Loop *loop) {
    bool absolute = false;
    bool blends = false;
    WRITE(writer, "by = vec4(0, 1, 1, 1); blend = vec4(0); ");
    for (uint32_t i = loop->first_operator; i < loop->first_operator + loop->operator_count; i++) {
        const Operator *op = &writer->grammar->operators[i];
        if (op->kind == OP_COLOR || op->kind == OP_COLOR_RANDOM) {
            WRITE(writer, "by = combined(%s, ", absolute ? "vec4(0, 1, 1, 1)" : "by");
            write_term(writer, TERM_COLOR, i, 1);
            WRITE(writer, "); ");
            absolute = true;
        } else if (op->kind == OP_BLEND) {
            WRITE(writer, "blend = latest_blend(blend, ");
            write_term(writer, TERM_COLOR, i, 1);
            WRITE(writer, ", ");
            write_operands(writer, op, "); ");
            blends = true;
        } else if (!operator_is_geometric(op)) {
            WRITE(writer, "by[%d] %c= ", (int)(op->kind - OP_HUE), op->kind == OP_HUE ? '+' : '*');
            write_operands(writer, op, "; ");
        }
    }
    return blends;
}

// Whether a rule, or one that it can lead to, sets a colour, and with it the alpha.
static bool sets_color_below(const Grammar *grammar, uint32_t top) {
    struct {
        uint32_t key;
    } *rules = NULL;
    (void)hmintern(rules, top);
    bool sets = false;
    for (size_t i = 0; i < hmlenu(rules) && !sets; i++) {
        const Rule *rule = &grammar->rules[rules[i].key];
        sets |= rule->primitive == PRIMITIVE_PIECE && grammar->imports[rule->import].sets_color;
        FOR_EACH_OF (const Definition, definition, grammar->definitions, rule->first_definition,
                     rule->definition_count) {
            if (definition->successor != GRAMMAR_NONE)
                (void)hmintern(rules, definition->successor);
            FOR_EACH_OF (const Statement, call, grammar->statements, definition->first_statement,
                         definition->statement_count) {
                (void)hmintern(rules, call->rule);
                FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
                    sets |= loop->color.mode != COLOR_RELATIVE;
            }
        }
    }
    hmfree(rules);
    return sets;
}

// Live frames and depths know no transparency, so a call that `rand` hides, as in `a (rand < 0.5)`,
// is given no size.
static void write_hiding(Writer *writer) {
    const Grammar *grammar = writer->grammar;
    const Statement *call = writer->call;
    for (uint32_t i = statement_last_color_set(grammar, call); i < call->loop_count; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        if (!(loop_alpha_uses(grammar, loop) & USES_NODE) || loop->color.mode == COLOR_RANDOM ||
            sets_color_below(grammar, call->rule))
            continue;
        (void)write_change(writer, loop);
        WRITE(writer, "matrix.axes *= float(by.w > 0.); ");
    }
}

static void write_color(Writer *writer) {
    WRITE(writer, "varies = true; ");
    const Statement *call = writer->call;
    for (uint32_t i = statement_last_color_set(writer->grammar, call); i < call->loop_count; i++) {
        const Loop *loop = &writer->grammar->loops[call->first_loop + i];
        bool blends = write_change(writer, loop);
        if (loop->color.mode == COLOR_RELATIVE) {
            WRITE(writer, blends ? "color = changed_and_blended(color, by, blend, "
                                 : "color = changed(color, by, ");
            write_repetition(writer, loop);
            WRITE(writer, "); ");
            continue;
        }
        if (loop->color.mode == COLOR_RANDOM)
            WRITE(writer, "by = drawn_color(call, callee_seed); ");
        else if (loop->color_uses & USES_TIME)
            WRITE(writer, "by = vec4(modulo(by.x, 360.), clamp(by.yzw, 0., 1.)); ");
        else if (loop->color_uses)
            WRITE(writer, "by.x = modulo(by.x, 360.); ");
        WRITE(writer, "color = blended(by, blend); ");
    }
    if (writer->grammar->rules[call->rule].primitive != PRIMITIVE_NONE &&
        loop_sets_color(writer->grammar,
                        &writer->grammar->loops[call->first_loop + call->loop_count - 1]))
        WRITE(writer, "color = as_drawn(color); ");
}

// Takes what the writer has written.
static void add_block(Writer *writer, Block **blocks) {
    const char *text = writer->text->str;
    if (shgeti(*blocks, text) < 0)
        shput(*blocks, text, g_string_new("false"));
    g_string_append_printf(shget(*blocks, text), " || program == %uu", writer->program + 1);
    g_string_truncate(writer->text, 0);
}

// Ends the map.
static GString *join_blocks(Block *blocks) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < shlenu(blocks); i++) {
        g_string_append_printf(text, "if (%s) { %s} ", blocks[i].value->str, blocks[i].key);
        g_string_free(blocks[i].value, true);
    }
    shfree(blocks);
    return text;
}

static ProgramKey key_of(const Motion *motion) {
    return (ProgramKey){motion->grammar, motion->site.statement};
}

VariedCode varied_code_of(const Table *table) {
    const Motions *motions = &table->motions;
    VariedCode code = {0};
    Block *matrices = NULL;
    Block *colors = NULL;
    sh_new_strdup(matrices);
    sh_new_strdup(colors);
    g_autoptr(GString) text = g_string_new("");
    FOR_EACH_OF (const Motion, motion, motions->records, 0, motions->record_count) {
        uint32_t known = (uint32_t)hmlenu(code.programs);
        if (!motion->varies || hmintern(code.programs, key_of(motion)) != known)
            continue;
        const Statement *call = motion_statement(motion);
        Writer writer = {&code, motion->grammar, call, text, .program = known};
        write_matrix(&writer);
        write_hiding(&writer);
        add_block(&writer, &matrices);
        if (statement_color_uses(motion->grammar, call)) {
            write_color(&writer);
            add_block(&writer, &colors);
        }
    }
    code.matrices = join_blocks(matrices);
    code.colors = join_blocks(colors);
    return code;
}

void varied_code_finish(VariedCode *code) {
    if (code->matrices) {
        g_string_free(code->matrices, true);
        g_string_free(code->colors, true);
    }
    arrfree(code->terms);
    hmfree(code->programs);
}

uint32_t varied_program(const VariedCode *code, const Table *table, const TableCall *call) {
    ProgramKey key = key_of(table_motion(table, (uint32_t)(call - table->calls)));
    __auto_type programs = code->programs; // a look-up assigns to its map
    return 1 + (uint32_t)hmgeti(programs, key);
}
