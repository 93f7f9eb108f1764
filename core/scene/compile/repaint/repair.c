#include "core/scene/compile/repaint/repair.h"

#include "core/scene/call/site_tint.h"

typedef struct {
    const Grammar *grammar;
    const Table *table;
    const TableCall *call;
} TriedCall;

// NULL for a call that was left out, as one of no size is.
static TableCall *find_call(Table *table, const TableBody *body, uint32_t ordinal) {
    uint32_t low = body->first_call;
    uint32_t end = low + body->call_count;
    for (uint32_t high = end; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (table->calls[middle].ordinal < ordinal)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && table->calls[low].ordinal == ordinal ? &table->calls[low] : NULL;
}

static bool tint_at(const void *source, CallSite site, double time, Tint *tint) {
    const TriedCall *tried = source;
    const Motions *motions = &tried->table->motions;
    uint32_t call = (uint32_t)(tried->call - tried->table->calls);
    const Motion *motion =
        tried->call->moves ? &motions->records[motion_index(motions, call)] : NULL;
    if (!motion || motion->base_tint == TINT_NONE)
        return site_tint(tried->grammar, site, time, false, tint, &(bool){0}, &(Error){0});
    *tint = tried->table->tints[motion->base_tint];
    ExprInput input = site_input(motion->site, time);
    motion_run(motions, motion, &input, &(Affine){0}, tint);
    return true;
}

static bool refuse(const Grammar *grammar, uint32_t place, Knowledge known, Error *err) {
    if (known >= KNOWN_EXCESS)
        return grammar_error(grammar, place, err,
                             "the rule table, which this scene needs, cannot hand this call a "
                             "colour that is out of range; give the 'color' above it braces of "
                             "its own, as in '1 * { color red } 1 * { b 2 }'");
    return grammar_error(grammar, place, err,
                         "the rule table, which this scene needs, cannot join this call's changes "
                         "of colour into one; make each in a call of its own, through rules in "
                         "place of loops");
}

static bool try_call(const TriedCall *tried, Stroke stroke, Error *err) {
    const Grammar *grammar = tried->grammar;
    const Statement *statement = &grammar->statements[stroke.site.statement];
    Brush brush = brush_of(grammar, statement);
    return brush_tint_holds(grammar, &brush, stroke, tint_at, tried) ||
           refuse(grammar, statement->place, brush.sets ? KNOWN_NOTHING : stroke.from.known, err);
}

static bool try_retirement(const Grammar *grammar, uint32_t place, Color color, Error *err) {
    return brush_shows_in_range(color) || refuse(grammar, place, KNOWN_EXAMPLE, err);
}

bool *repairs_find_statements(const Repair *repairs, const Grammar *grammar) {
    bool *found = g_new0(bool, arrlenu(grammar->statements) + 1);
    FOR_EACH_OF (const Repair, repair, repairs, 0, arrlenu(repairs))
        if (repair->stroke.site.statement != GRAMMAR_NONE)
            found[repair->stroke.site.statement] = true;
    return found;
}

bool repairs_apply(const Repair *repairs, const StateGraph *graph, const RowMap *rows,
                   TableBuilder *builder, Error *err) {
    const Grammar *grammar = graph->keys.grammar;
    Table *table = &builder->table;
    bool holds = true;
    FOR_EACH_OF (const Repair, repair, repairs, 0, arrlenu(repairs)) {
        uint32_t row = rows->of_state[repair->state];
        if (row == NO_ROW)
            continue;
        uint32_t body = table->rows[row].first_body + repair->alternative;
        Stroke stroke = repair->stroke;
        bool retires = stroke.site.statement == GRAMMAR_NONE;
        TableCall *call = find_call(table, &table->bodies[body],
                                    retires ? 0 : (uint32_t)site_ordinal(grammar, stroke.site));
        const Tint *tint = &repair->verdict.tint;
        if (!call)
            continue;
        if (repair->verdict.fate == TINT_REPLACED) {
            call->tint = tint_is_constant(tint) ? TINT_ABSOLUTE : builder_share_tint(builder, tint);
            call->color = tint_apply(tint, (Hsva){0}, NULL, 0);
        } else if (holds && retires) {
            const Rule *rule = state_rule(graph, repair->state);
            holds = try_retirement(grammar, grammar->definitions[rule->first_definition].place,
                                   stroke.from.color, err);
        } else if (holds) {
            stroke.site = site_in_body(grammar, stroke.site.statement, stroke.site.n,
                                       state_caller(graph, repair->state));
            holds = try_call(&(TriedCall){grammar, table, call}, stroke, err);
        }
    }
    return holds;
}
