#include "core/visibility/table/gpu_varied.h"

#include <float.h>

#include "core/base/containers.h"
#include "core/scene/table/shape.h"
#include "core/visibility/table/records.h"

enum { MOST_PROGRAMS = UINT32_MAX >> FLAG_PROGRAM_SHIFT };

// Of one program. It is 0 only if no call varies.
static size_t texels_each(const VariedCode *code) {
    return code->programs ? (MAX(code->most_slots, 1) + 3) / 4 : 0;
}

// Of one frame.
static size_t count_texels(const VariedCode *code) {
    return hmlenu(code->programs) * texels_each(code);
}

bool gpu_varied_init(VariedCode *code, const Table *table, Passes *passes, Buffer *terms,
                     Error *err) {
    *code = varied_code_of(table);
    if (hmlenu(code->programs) > MOST_PROGRAMS) {
        ProgramKey key = code->programs[MOST_PROGRAMS].key;
        return grammar_error(
            key.grammar, key.grammar->statements[key.statement].place, err,
            "the GPU engine can draw at most %d statements whose 'rand' or position differs "
            "from call to call; use '--engine reference'",
            MOST_PROGRAMS);
    }
    passes_define(passes, "VARIED_POSITIONS", table->motions.located);
    passes_define(passes, "VARIED_PROGRAMS", (int)hmlenu(code->programs));
    passes_define(passes, "VARIED_TERMS", (int)texels_each(code));
    passes_define_code(passes, "VARIED_MATRICES", code->matrices->str);
    passes_define_code(passes, "VARIED_COLORS", code->colors->str);
    return buffer_reserve(terms, 2 * count_texels(code) * sizeof(vec4), err);
}

static Affine matrix_of(const Grammar *grammar, Term term, const ExprInput *input) {
    Affine product = AFFINE_IDENTITY;
    FOR_EACH_OF (const Operator, op, grammar->operators, term.first, term.count) {
        if (!operator_is_geometric(op))
            continue;
        double values[OPERATOR_MAX_OPERANDS];
        operator_evaluate(grammar, op, input, values, NULL);
        Affine step = operator_matrix(op, values);
        product = affine_compose(&product, &step);
    }
    (void)shape_thicken(&product);
    return product;
}

static void evaluate(Term term, const ExprInput *input, vec4 *texels) {
    const Grammar *grammar = term.grammar;
    if (term.kind == TERM_MATRIX) {
        Affine matrix = matrix_of(grammar, term, input);
        record_matrix(&texels[term.slot / 4], &matrix);
    } else if (term.kind == TERM_COLOR) {
        Color color = grammar->operators[term.first].color;
        texels[term.slot / 4] = (vec4){color.hue, color.saturation, color.value, color.alpha};
    } else {
        double value = 0;
        (void)expr_evaluate(grammar->steps + term.first, term.count, input->variables, &value);
        float narrow = (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
        memcpy((char *)texels + term.slot * sizeof narrow, &narrow, sizeof narrow);
    }
}

void gpu_varied_send(const VariedCode *code, const Buffer *terms, double time) {
    size_t count = count_texels(code);
    if (count == 0)
        return;
    vec4 *texels = g_new0(vec4, count);
    for (size_t i = 0; i < arrlenu(code->terms); i++)
        evaluate(code->terms[i], &(ExprInput){.time = time},
                 texels + code->terms[i].program * texels_each(code));
    buffer_write(terms, 0, count * sizeof *texels, texels);
    g_free(texels);
}

void gpu_varied_keep(const VariedCode *code, const Buffer *terms) {
    size_t size = count_texels(code) * sizeof(vec4);
    if (size > 0)
        buffer_copy(terms, size, terms, 0, size);
}
