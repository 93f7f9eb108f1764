#include "core/scene/call/blocks.h"

#include "core/scene/call/call.h"
#include "core/scene/table/shape.h"

enum { HALVINGS = 3 };
static const double ROUNDING = 1e-12;

// Up to and with the last that repeats.
static uint32_t count_repeating(const Grammar *grammar, const Statement *call) {
    uint32_t count = call->loop_count;
    while (count > 0 && grammar->loops[call->first_loop + count - 1].count == 1)
        count--;
    return count;
}

static Affine repeated_matrix(const Grammar *grammar, uint32_t statement, uint64_t n) {
    Affine matrix;
    (void)site_matrix(grammar, (CallSite){.statement = statement, .n = n},
                      count_repeating(grammar, &grammar->statements[statement]), 0, &matrix,
                      &(Error){0});
    return matrix;
}

// Scales that pile up over so many turns would leave the blocks no digits.
static bool keeps_size(const Affine *matrix) {
    Affine inverse;
    return affine_invert(matrix, &inverse) &&
           greater(shape_stretch(matrix), shape_stretch(&inverse)) < 1 + 1e-6;
}

bool statement_suits_blocks(const Grammar *grammar, uint32_t statement) {
    const Statement *call = &grammar->statements[statement];
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, count_repeating(grammar, call))
        if (loop->matrix_uses ||
            (loop->count > 1 &&
             (loop->color_uses || color_changes(&loop->color) || !keeps_size(&loop->matrix))))
            return false;
    Affine first = repeated_matrix(grammar, statement, 0);
    return !(call->uses & USES_POSITION) && affine_invert(&first, &(Affine){0});
}

Block block_of_statement(const Grammar *grammar, uint32_t statement) {
    const Statement *call = &grammar->statements[statement];
    Block block;
    for (uint32_t i = 0; i < GRAMMAR_MAX_LOOPS; i++)
        block.counts[i] = i < call->loop_count ? grammar->loops[call->first_loop + i].count : 1;
    return block;
}

static uint64_t calls_before(const Block *block, int loop) {
    uint64_t product = 1;
    for (int i = 0; i < loop; i++)
        product *= block->counts[i];
    return product;
}

bool block_is_one_call(const Block *block) {
    return calls_before(block, GRAMMAR_MAX_LOOPS) == 1;
}

Affine block_matrix(const Grammar *grammar, uint32_t statement, uint64_t n) {
    Affine first = repeated_matrix(grammar, statement, 0), back;
    Affine own = repeated_matrix(grammar, statement, n);
    (void)affine_invert(&first, &back);
    return affine_compose(&own, &back);
}

static bool commute(const Affine *a, const Affine *b) {
    Affine one = affine_compose(a, b), other = affine_compose(b, a);
    double gap = vec_largest(vec_sub(one.origin, other.origin)) / (1 + vec_largest(one.origin));
    for (int i = 0; i < 3; i++)
        gap = greater(gap, vec_largest(vec_sub(one.axis[i], other.axis[i])));
    return gap < ROUNDING;
}

// The one that reaches farthest. A loop's turns can be set apart only if it does not matter whether
// they come before or after those of the earlier loops.
static int loop_to_halve(const Grammar *grammar, uint32_t statement, const Block *block) {
    Block whole = block_of_statement(grammar, statement);
    Affine steps[GRAMMAR_MAX_LOOPS];
    int best = 0;
    double farthest = -1;
    for (int i = 0; i < GRAMMAR_MAX_LOOPS; i++) {
        if (block->counts[i] == 1)
            continue;
        steps[i] = block_matrix(grammar, statement, calls_before(&whole, i));
        bool apart = true;
        for (int earlier = 0; earlier < i; earlier++)
            apart &= block->counts[earlier] == 1 || commute(&steps[earlier], &steps[i]);
        double reach = block->counts[i] * vec_length(steps[i].origin);
        if (apart && reach > farthest) {
            farthest = reach;
            best = i;
        }
    }
    return best;
}

static int list_calls(const Block *whole, const Block *block, BlockPart *parts) {
    int count = (int)calls_before(block, GRAMMAR_MAX_LOOPS);
    for (int k = 0; k < count; k++) {
        parts[k].n = 0;
        for (int i = 0; i < GRAMMAR_MAX_LOOPS; i++) {
            parts[k].block.counts[i] = 1;
            parts[k].n +=
                (uint64_t)k / calls_before(block, i) % block->counts[i] * calls_before(whole, i);
        }
    }
    return count;
}

int block_divide(const Grammar *grammar, uint32_t statement, const Block *block,
                 BlockPart parts[BLOCK_PARTS]) {
    Block whole = block_of_statement(grammar, statement);
    if (calls_before(block, GRAMMAR_MAX_LOOPS) <= BLOCK_PARTS)
        return list_calls(&whole, block, parts);
    int count = 1;
    parts[0] = (BlockPart){*block, 0};
    for (int halving = 0; halving < HALVINGS; halving++) {
        for (int i = count; i-- > 0;) {
            BlockPart *low = &parts[i];
            if (calls_before(&low->block, GRAMMAR_MAX_LOOPS) <= BLOCK_PARTS / 2)
                continue;
            int loop = loop_to_halve(grammar, statement, &low->block);
            BlockPart *high = &parts[count++];
            *high = *low;
            low->block.counts[loop] -= high->block.counts[loop] /= 2;
            high->n += low->block.counts[loop] * calls_before(&whole, loop);
        }
    }
    return count;
}
