#include "core/grammar/parameters/body.h"

#include "core/grammar/parameters/turns.h"

// One written statement on its way.
typedef struct {
    Binder *binder;
    Statement call;
    uint32_t counts[GRAMMAR_MAX_LOOPS];
    // The loops before the first that uses `i` stay loops. The later ones are written out too,
    // since they vary more slowly.
    uint32_t kept;
    Loop heads[GRAMMAR_MAX_LOOPS];
    Turns turns[GRAMMAR_MAX_LOOPS];
} Draft;

static uint32_t loop_uses(const Loop *loop) {
    return loop->matrix_uses | loop->color_uses;
}

// Stops at a count of 0, which may be what guards the later ones.
static bool bind_counts(Draft *draft) {
    const Grammar *grammar = draft->binder->grammar;
    Statement *call = &draft->call;
    call->product = 1;
    for (uint32_t i = 0; i < call->loop_count && call->product > 0; i++) {
        const Loop *loop = &grammar->loops[call->first_loop + i];
        double count = loop->count;
        if (loop->count_operand && !bind_whole(draft->binder, loop->count_operand - 1, &count))
            return false;
        if (count < 1)
            call->product = 0;
        else if (!statement_repeat(grammar, call, count, draft->binder->err))
            return false;
        else
            draft->counts[i] = (uint32_t)count;
    }
    return true;
}

static bool bind_loops(Draft *draft) {
    Binder *binder = draft->binder;
    for (uint32_t i = 0; i < draft->call.loop_count; i++) {
        Loop written = binder->grammar->loops[draft->call.first_loop + i];
        if (draft->kept < i || loop_uses(&written) & USES_TURN) {
            if (!turns_unroll(binder, &written, draft->counts[i], draft->call.place,
                              &draft->turns[i]))
                return false;
            continue;
        }
        Loop *head = &draft->heads[draft->kept++];
        *head = written;
        if (loop_uses(&written) & USES_BINDING && !bind_brace(binder, &written, 0, BIND_ALL, head))
            return false;
        head->count = draft->counts[i];
    }
    return true;
}

static void add_loops(Grammar *grammar, Statement *call, const Loop *loops, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        arrput(grammar->loops, loops[i]);
        call->uses |= loop_uses(&loops[i]);
        call->product *= loops[i].count;
    }
    call->loop_count += count;
}

// The `n`th of the statements that the draft becomes, with its loops added to the grammar.
static Statement make_statement(const Draft *draft, uint64_t n) {
    Grammar *grammar = draft->binder->grammar;
    Statement call = draft->call;
    call.first_loop = arrcount(grammar->loops);
    call.loop_count = call.uses = 0;
    call.product = 1;
    add_loops(grammar, &call, draft->heads, draft->kept);
    for (uint32_t i = draft->kept; i < draft->call.loop_count; i++) {
        const Turns *turns = &draft->turns[i];
        uint32_t k = (uint32_t)(n % draft->counts[i]);
        n /= draft->counts[i];
        add_loops(grammar, &call, turns->braces + turns->starts[k],
                  turns->starts[k + 1] - turns->starts[k]);
        if (i == call.arguments.loop) {
            call.arguments.first_turn = k + 1;
            call.arguments.turns = 1;
        }
    }
    return call;
}

static bool add_statement(Binder *binder, Statement call, Definition *definition) {
    if (call.loop_count > GRAMMAR_MAX_LOOPS)
        return binder_error(binder, call.place,
                            "with its loops written out for 'i', the call is past the limit of %d "
                            "braces",
                            GRAMMAR_MAX_LOOPS);
    arrput(binder->grammar->statements, call);
    definition->statement_count++;
    return statement_follow(binder->grammar, &arrlast(binder->grammar->statements),
                            &definition->product, binder->err) &&
           binder_check_room(binder, call.place, 0);
}

static bool has_plain_loops(const Grammar *grammar, const Statement *call) {
    FOR_EACH_OF (const Loop, loop, grammar->loops, call->first_loop, call->loop_count)
        if (loop->count_operand || loop_uses(loop) & USES_BINDING)
            return false;
    return true;
}

static bool add_statements(Draft *draft, Definition *definition) {
    Statement *call = &draft->call;
    if (!bind_counts(draft))
        return false;
    if (call->product == 0)
        return true;
    if (call->arguments.uses & USES_TURN) {
        call->arguments.first_turn = 1;
        call->arguments.turns = draft->counts[call->arguments.loop];
    }
    if (has_plain_loops(draft->binder->grammar, call))
        return add_statement(draft->binder, *call, definition);
    if (!bind_loops(draft))
        return false;
    uint64_t statements = 1;
    for (uint32_t i = draft->kept; i < call->loop_count; i++)
        statements *= draft->counts[i];
    for (uint64_t n = 0; n < statements; n++) {
        Statement part = make_statement(draft, n);
        part.label.earlier = n * part.product;
        if (!add_statement(draft->binder, part, definition))
            return false;
    }
    return true;
}

bool body_bind(Binder *binder, uint32_t index) {
    Grammar *grammar = binder->grammar;
    Definition written = grammar->definitions[index];
    Definition *definition = &grammar->definitions[index];
    definition->first_statement = arrcount(grammar->statements);
    definition->statement_count = 0;
    definition->product = 0;
    definition->bound = true;
    bool ok = true;
    Draft draft = {.binder = binder};
    for (uint32_t i = 0; ok && i < written.statement_count; i++) {
        draft.kept = 0;
        draft.call = grammar->statements[written.first_statement + i];
        draft.call.position = i;
        draft.call.arguments.caller = binder->rule;
        ok = add_statements(&draft, definition);
        for (uint32_t k = 0; k < draft.call.loop_count; k++)
            turns_finish(&draft.turns[k]);
    }
    return ok;
}
