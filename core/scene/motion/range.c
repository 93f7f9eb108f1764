#include "core/scene/motion/range.h"

#include "core/base/containers.h"
#include "core/base/heap.h"
#include "core/grammar/expression/interval_eval.h"

enum { MOST_SPLITS = 4000 };
static const double TOLERANCE = 0.01; // of the range

// A box of values of the variables.
typedef struct {
    Interval variables[VARIABLES];
    Interval value;
} Cell;

typedef struct {
    const Grammar *grammar;
    const Operand *operand;
    Interval seen; // at the middles of the cells
    Cell *cells;
    HeapEntry *open;
} Search;

Interval operand_interval(const Grammar *grammar, const Operand *operand,
                          const Interval variables[VARIABLES]) {
    const ExprStep *steps = grammar->steps + operand->first_step;
    Interval value = interval_evaluate(steps, operand->step_count, variables, operand->uses != 0);
    // What floats cannot hold is left to the CPU's doubles.
    return interval_failed(value) ? interval_evaluate(steps, operand->step_count, variables, false)
                                  : value;
}

static double excess(const Search *search, Interval value) {
    if (interval_failed(value))
        return INFINITY;
    return greater(value.low < search->seen.low ? search->seen.low - value.low : 0,
                   value.high > search->seen.high ? value.high - search->seen.high : 0);
}

// False if the operand fails in the middle of the cell.
static bool add_cell(Search *search, Cell cell) {
    Cell middle = cell;
    for (int i = VARIABLE_RAND; i < VARIABLE_POSITION; i++)
        middle.variables[i] = interval_of((cell.variables[i].low + cell.variables[i].high) / 2);
    middle.value = operand_interval(search->grammar, search->operand, middle.variables);
    search->seen = interval_join(search->seen, middle.value);
    cell.value = operand_interval(search->grammar, search->operand, cell.variables);
    heap_push(&search->open, excess(search, cell.value), arrcount(search->cells));
    arrput(search->cells, cell);
    return !interval_failed(middle.value);
}

static bool split_cell(Search *search, Cell cell) {
    int widest = VARIABLE_RAND;
    double width = -1;
    FOR_EACH_OF (const ExprStep, step, search->grammar->steps, search->operand->first_step,
                 search->operand->step_count) {
        if (step->op != EXPR_VARIABLE || variable_uses(step->index) != USES_NODE)
            continue;
        Interval side = cell.variables[step->index];
        if (side.high - side.low > width) {
            width = side.high - side.low;
            widest = (int)step->index;
        }
    }
    Cell upper = cell;
    upper.variables[widest].low += width / 2;
    cell.variables[widest].high = upper.variables[widest].low;
    return add_cell(search, cell) && add_cell(search, upper);
}

// Branch and bound: the cell that sticks out farthest from the values seen is halved.
Interval operand_range(const Grammar *grammar, const Operand *operand,
                       const Interval variables[VARIABLES]) {
    Cell whole;
    memcpy(whole.variables, variables, sizeof whole.variables);
    bool random = false;
    FOR_EACH_OF (const ExprStep, step, grammar->steps, operand->first_step, operand->step_count)
        random |= step->op == EXPR_VARIABLE && variable_uses(step->index) == USES_NODE;
    if (!random)
        return operand_interval(grammar, operand, whole.variables);
    Search search = {grammar, operand, .seen = {INFINITY, -INFINITY}};
    bool valid = add_cell(&search, whole);
    for (int splits = 0; valid && splits < MOST_SPLITS &&
                         search.open[0].key > TOLERANCE * (search.seen.high - search.seen.low);
         splits++)
        valid = split_cell(&search, search.cells[heap_pop(search.open).item]);
    Interval range = search.seen;
    for (size_t i = 0; i < arrlenu(search.open); i++) {
        Interval value = search.cells[search.open[i].item].value;
        valid &= !interval_failed(value);
        range = interval_join(range, value);
    }
    arrfree(search.cells);
    arrfree(search.open);
    return valid ? range : INTERVAL_FAILED;
}
