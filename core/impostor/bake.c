#include "core/impostor/bake.h"

#include "core/impostor/fit.h"
#include "core/impostor/tips.h"

// The effort is shared among the impostors, so that a bake takes about as long for any table.
enum { FEWEST_PARTS = 32, MOST_PARTS = 400, FEWEST_RAYS = 12, MOST_RAYS = 768, MOST_PASSES = 10 };
static const double PARTS_IN_ALL = 8000, RAYS_IN_ALL = 6000; // rays from each direction
static const double SOLID_EFFORT = 0.15, EVERY_FRAME_EFFORT = 0.005;
static const double CYCLE_COST = 2, CHANCE_COST = 3;

// A cycle is opened until another pass changes its cover by less than this share, or until its tips
// are this small.
static const double SETTLED_COVER = 0.04, FINEST_TIP = 1.0 / 24;

typedef struct {
    Stock stock;
    Impostor *list;
    Impostor *scratch;
    double share; // of the effort, for one impostor
} Baker;

// What a pass did to a row.
typedef struct {
    double change;        // of its cover, as a share of that
    double largest, area; // see Opening
} Outcome;

static bool owns_impostors(const Lineup *lineup, uint32_t row) {
    return lineup->rows[row].ref.levels > 0 && !lineup->rows[row].borrowed;
}

static uint32_t within(double count, uint32_t least, uint32_t most) {
    return (uint32_t)lesser(greater(count, least), most);
}

// A row that chooses needs more rays to tell the shares of its choices.
static double cost_of(const Table *table, uint32_t row) {
    return row_is_random(table, &table->rows[row]) ? CHANCE_COST : 1;
}

static Impostor *impostor_of(const Baker *baker, uint32_t row, int level) {
    return &baker->list[baker->stock.lineup->rows[row].ref.first + (uint32_t)level];
}

// Leaves the result in the baker's scratch.
static Outcome try_row(Baker *baker, uint32_t row, int level, bool shallow) {
    const RowPlan *plan = &baker->stock.lineup->rows[row];
    double cost = cost_of(baker->stock.table, row);
    uint32_t rays =
        within(cost * RAYS_IN_ALL * baker->share, FEWEST_RAYS, (uint32_t)cost * MOST_RAYS);
    OpeningDesc desc = {row, level,
                        within(shallow ? 0 : PARTS_IN_ALL * baker->share, FEWEST_PARTS, MOST_PARTS),
                        5 * rays, shallow};
    Opening opening = opening_make(&baker->stock, &desc);
    impostor_fit(baker->scratch, &baker->stock, &opening, plan->color, (int)rays,
                 level ? impostor_of(baker, row, 0) : NULL);
    double before = impostor_of(baker, row, level)->cover;
    Outcome outcome = {fabs(baker->scratch->cover - before) / greater(before, 1e-30),
                       opening.largest, opening.area};
    opening_finish(&opening);
    return outcome;
}

// A cycle ends in its successor's colours, or else in those that it hands down.
static void start_tips(Baker *baker, const uint32_t *rows, uint32_t count) {
    const Table *table = baker->stock.table;
    const Lineup *lineup = baker->stock.lineup;
    const Impostor *successor = NULL;
    FOR_EACH_OF (const uint32_t, row, rows, 0, count) {
        uint32_t other = table->rows[*row].successor;
        if (other != NO_ROW && lineup->rows[other].ref.levels &&
            lineup->components.of[other] != lineup->components.of[*row])
            successor = &baker->list[lineup->rows[other].ref.first];
    }
    if (!successor && table->materials && lineup->rows[rows[0]].ref.levels) {
        *baker->scratch = (Impostor){0};
        tips_choose_swatches(&baker->stock, rows, count, baker->scratch);
        successor = baker->scratch;
    }
    FOR_EACH_OF (const uint32_t, row, rows, 0, count) {
        const RowPlan *plan = &lineup->rows[*row];
        for (uint32_t level = 0; owns_impostors(lineup, *row) && level < plan->ref.levels; level++)
            impostor_make_solid(&baker->list[plan->ref.first + level],
                                impostor_half(table->rows[*row].bounds), successor, plan->color);
    }
}

// What there is to see of a cycle.
typedef struct {
    bool only_tips;  // it draws nothing on the way down
    bool named_tips; // the file says what they are
} CycleTraits;

static CycleTraits traits_of(const Baker *baker, const uint32_t *rows, uint32_t count) {
    const Table *table = baker->stock.table;
    const uint32_t *component = baker->stock.lineup->components.of;
    CycleTraits traits = {.only_tips = true};
    FOR_EACH_OF (const uint32_t, row, rows, 0, count) {
        traits.named_tips |= table->rows[*row].successor != NO_ROW;
        FOR_EACH_ROW_CALL (call, table, &table->rows[*row])
            traits.only_tips &= component[call->row] == component[*row];
    }
    return traits;
}

static void keep_haze(Impostor *impostor, const Impostor *deeper) {
    memcpy(impostor->cores, deeper->cores, sizeof deeper->cores);
    impostor->facing = deeper->facing;
    impostor->cover = deeper->cover;
    impostor->layers = deeper->layers;
    for (int i = 0; i < IMPOSTOR_CELLS; i++) {
        Cell *cell = &impostor->cells[i];
        cell->extinction = cell->lobe_count ? deeper->cells[i].extinction : 0;
        cell->near = deeper->cells[i].near;
        cell->far = deeper->cells[i].far;
    }
}

// A pass puts the tips deeper. At the lowest level, tips that the file names are meant to be seen,
// so unless they dwindle beside the rest, only the cover follows them far down. Dust, which is
// nothing but tips that dwindle, would vanish and is not opened at all.
static Outcome deepen_row(Baker *baker, uint32_t row, int level, CycleTraits traits, int pass) {
    bool shallow = level == 0 && traits.named_tips;
    Impostor *impostor = impostor_of(baker, row, level);
    Outcome outcome = try_row(baker, row, level, shallow && pass == 0);
    bool dwindles = outcome.area < 1.001;
    if (shallow && traits.only_tips && (dwindles || outcome.change < SETTLED_COVER))
        return (Outcome){0};
    if (shallow && pass == 0 && dwindles)
        outcome = try_row(baker, row, level, false);
    if (shallow && pass > 0 && !dwindles)
        keep_haze(impostor, baker->scratch);
    else
        *impostor = *baker->scratch;
    return outcome;
}

static void bake_cycle_level(Baker *baker, const uint32_t *rows, uint32_t count, int level) {
    CycleTraits traits = traits_of(baker, rows, count);
    double tip = 1;
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        Outcome most = {0};
        FOR_EACH_OF (const uint32_t, row, rows, 0, count) {
            if (!owns_impostors(baker->stock.lineup, *row))
                continue;
            Outcome outcome = deepen_row(baker, *row, level, traits, pass);
            most = (Outcome){greater(most.change, outcome.change),
                             greater(most.largest, outcome.largest), 0};
        }
        tip *= most.largest;
        if (tip < (level ? 1.5 * exp2f(-LEVEL_OCTAVES) : FINEST_TIP) ||
            (most.change < SETTLED_COVER && tip < 0.5))
            return;
    }
}

static void bake_component(Baker *baker, const Component *component) {
    const Lineup *lineup = baker->stock.lineup;
    const uint32_t *rows = &lineup->components.order[component->first];
    if (component->cyclic)
        start_tips(baker, rows, component->count);
    for (int level = 0; level < (int)lineup->rows[rows[0]].ref.levels; level++) {
        FOR_EACH_OF (const uint32_t, row, rows, 0, component->count) {
            if (!owns_impostors(lineup, *row))
                continue;
            Impostor *levels = &baker->list[lineup->rows[*row].ref.first];
            if (!component->cyclic) {
                (void)try_row(baker, *row, level, false);
                levels[level] = *baker->scratch;
            }
            // A part that is larger than its caller looks for the level above.
            for (int above = level + 1; component->cyclic && level && above <= IMPOSTOR_LEVELS;
                 above++)
                levels[above - 1] = levels[level - 1];
        }
        if (component->cyclic)
            bake_cycle_level(baker, rows, component->count, level);
    }
}

static double total_cost(const Table *table, const Lineup *lineup) {
    double cost = 0;
    for (uint32_t row = 0; row < table->row_count; row++)
        if (owns_impostors(lineup, row))
            cost += lineup->rows[row].ref.levels * cost_of(table, row) *
                    (lineup->components.list[lineup->components.of[row]].cyclic ? CYCLE_COST : 1);
    return cost;
}

static void find_motion(Impostors *impostors, const Table *table) {
    for (uint32_t row = 0; row < table->row_count; row++) {
        if (!impostors->lineup.rows[row].ref.levels)
            continue;
        FOR_EACH_ROW_CALL (call, table, &table->rows[row]) {
            uint32_t index = (uint32_t)(call - table->calls);
            if (!table_call_uses_time(table, index))
                continue;
            const Grammar *grammar = table_motion(table, index)->grammar;
            const Statement *statement = motion_statement(table_motion(table, index));
            impostors->moves = true;
            FOR_EACH_OF (const Loop, loop, grammar->loops, statement->first_loop,
                         statement->loop_count)
                impostors->recolors |= loop->color_uses & USES_TIME;
        }
    }
}

static void bake(Impostors *impostors, const Table *table, double effort) {
    const Lineup *lineup = &impostors->lineup;
    g_free(impostors->list);
    impostors->list = g_new0(Impostor, lineup->impostor_count);
    Impostor scratch;
    Baker baker = {{table, impostors->time, lineup, impostors->list},
                   impostors->list,
                   &scratch,
                   effort / total_cost(table, lineup)};
    FOR_EACH_OF (const Component, component, lineup->components.list, 0,
                 arrlenu(lineup->components.list))
        bake_component(&baker, component);
}

static void line_up(Impostors *impostors, const Table *table, double time) {
    lineup_finish(&impostors->lineup);
    impostors->lineup = lineup_make(table, time);
    impostors->time = time;
    impostors->revision = table->revision;
}

// A live frame follows only the colours, and takes the shapes at one time for all.
static double time_for(const Impostors *impostors, const AnimatedTable *animated, double time,
                       PointStyle style) {
    bool follows = style == POINTS_LIVE ? impostors->recolors : impostors->moves;
    return follows ? time : isfinite(animated->span.low) ? animated->span.low : 0;
}

void impostors_update(Impostors *impostors, const AnimatedTable *animated, double time,
                      PointStyle style) {
    const Table *table = &animated->table;
    bool first = impostors->edition == 0;
    if (first) {
        line_up(impostors, table, time_for(impostors, animated, time, style));
        impostors->edition++;
    }
    if (impostors->lineup.impostor_count == 0)
        return;
    if (first)
        find_motion(impostors, table);
    time = time_for(impostors, animated, time, style);
    bool stale = time != impostors->time || table->revision != impostors->revision;
    if (stale)
        line_up(impostors, table, time);
    if (!first && !stale)
        return;
    bool every_frame = style == POINTS_LIVE && impostors->recolors;
    bake(impostors, table,
         style == POINTS_POROUS ? 1
         : every_frame          ? EVERY_FRAME_EFFORT
                                : SOLID_EFFORT);
    impostors->edition++;
}

void impostors_finish(Impostors *impostors) {
    lineup_finish(&impostors->lineup);
    g_free(impostors->list);
    *impostors = (Impostors){0};
}
