#include "core/scene/bounds/positions.h"

#include <glib.h>

#include "core/scene/table/shape.h"

enum { CYCLE_GUESSES = 12, CYCLE_WORK = 2000000 };
static const double SPARE = 1.25; // by which a guess at a cycle's reach passes what is needed

// All the frames of a row's nodes.
typedef struct {
    Sweep sweep;
    bool wanted; // a call below it uses its position
    bool reached, boundless;
    double reach, growth; // in a cycle: how far its later frames lie from its own, and how large
} Frames;

typedef struct {
    const Table *table;
    const Components *components;
    Sweeper *sweeper;
    Frames *rows;
} Finder;

static void mark_wanted(Finder *finder, const Component *component) {
    const uint32_t *rows = &finder->components->order[component->first];
    bool wanted = false;
    FOR_EACH_OF (const uint32_t, row, rows, 0, component->count)
        FOR_EACH_ROW_CALL (call, finder->table, &finder->table->rows[*row])
            wanted |= call->located || finder->rows[call->row].wanted;
    FOR_EACH_OF (const uint32_t, row, rows, 0, component->count)
        finder->rows[*row].wanted = wanted;
}

static void add_frames(Frames *to, const Sweep *sweep, bool boundless) {
    to->sweep = to->reached ? sweep_join(&to->sweep, sweep) : *sweep;
    to->boundless |= boundless;
    to->reached = true;
}

// Notes the positions of the call's motion too. False if the call has no bound.
static bool sweep_call(Finder *finder, const Frames *caller, const TableCall *call, Sweep *sweep) {
    const Table *table = finder->table;
    *sweep = sweep_of_matrix(&call->matrix);
    if (!call->moves)
        return true;
    const Motion *motion = table_motion(table, (uint32_t)(call - table->calls));
    finder->sweeper->positions[motion - table->motions.records] =
        caller->boundless ? BOX_EVERYWHERE : sweep_point(&caller->sweep, motion->center);
    return sweep_motion(finder->sweeper, motion, sweep);
}

typedef struct {
    uint32_t caller, callee;
    double travel, stretch;
} Link;

// How far the frames of a cycle go from one that enters it, and how much they grow, if they all lie
// within `guess`. False if that has no bound.
static bool measure_cycle(Finder *finder, const uint32_t *rows, uint32_t count, const Frames *guess,
                          Frames *most) {
    AUTO_ARRAY Link *links = NULL;
    FOR_EACH_OF (const uint32_t, row, rows, 0, count) {
        finder->rows[*row].reach = 0;
        finder->rows[*row].growth = 1;
        FOR_EACH_ROW_CALL (call, finder->table, &finder->table->rows[*row]) {
            Sweep sweep;
            if (finder->components->of[call->row] != finder->components->of[*row])
                continue;
            if (!sweep_call(finder, guess, call, &sweep))
                return false;
            arrput(links, ((Link){*row, call->row, sweep.travel, sweep.stretch}));
        }
    }
    *most = (Frames){.growth = 1};
    bool rising = true;
    for (size_t work = 0; rising && work < CYCLE_WORK; work += arrlenu(links) + 1) {
        rising = false;
        FOR_EACH_OF (const Link, link, links, 0, arrlenu(links)) {
            Frames *own = &finder->rows[link->caller], *next = &finder->rows[link->callee];
            double reach = link->travel + link->stretch * next->reach;
            double growth = link->stretch * next->growth;
            rising |= reach > own->reach * (1 + 1e-9) || growth > own->growth * (1 + 1e-9);
            most->reach = greater(most->reach, own->reach = greater(own->reach, reach));
            most->growth = greater(most->growth, own->growth = greater(own->growth, growth));
        }
    }
    return !rising && most->reach + most->growth < SHAPE_MAX_COORDINATE;
}

// A guess holds if the calls, made from anywhere within it, stay within it.
static void enclose_cycle(Finder *finder, const uint32_t *rows, uint32_t count) {
    Frames entry = {0}, guess = {0}, needed, allowed = {.growth = 1};
    FOR_EACH_OF (const uint32_t, row, rows, 0, count)
        if (finder->rows[*row].reached)
            add_frames(&entry, &finder->rows[*row].sweep, finder->rows[*row].boundless);
    bool holds = false;
    for (int i = 0; i < CYCLE_GUESSES && !holds; i++) {
        Sweep around = sweep_of_ball(allowed.reach, allowed.growth);
        guess = (Frames){sweep_compose(&entry.sweep, &around), .boundless = entry.boundless};
        if (!measure_cycle(finder, rows, count, &guess, &needed))
            break;
        holds = needed.reach <= allowed.reach && needed.growth <= allowed.growth;
        allowed.reach = greater(allowed.reach, SPARE * needed.reach);
        allowed.growth = greater(allowed.growth, needed.growth > 1 ? SPARE * needed.growth : 1);
    }
    FOR_EACH_OF (const uint32_t, row, rows, 0, count)
        finder->rows[*row] = (Frames){guess.sweep, .wanted = true, .reached = true,
                                      .boundless = !holds || entry.boundless};
}

static void hand_down(Finder *finder, uint32_t row) {
    const Frames *own = &finder->rows[row];
    FOR_EACH_ROW_CALL (call, finder->table, &finder->table->rows[row]) {
        Frames *callee = &finder->rows[call->row];
        if (!call->located && !callee->wanted)
            continue;
        Sweep sweep;
        bool bounded = sweep_call(finder, own, call, &sweep);
        sweep = sweep_compose(&own->sweep, &sweep);
        if (finder->components->of[call->row] != finder->components->of[row] &&
            !finder->table->rows[call->row].starts_world)
            add_frames(callee, &sweep, own->boundless || !bounded);
    }
}

void positions_find(const Table *table, const Components *components, Sweeper *sweeper) {
    Finder finder = {table, components, sweeper, g_new0(Frames, table->row_count)};
    for (uint32_t i = 0; i < table->motions.record_count; i++)
        arrput(sweeper->positions, BOX_EVERYWHERE);
    FOR_EACH_OF (const Component, component, components->list, 0, arrlenu(components->list))
        mark_wanted(&finder, component);
    Sweep top = sweep_of_matrix(&AFFINE_IDENTITY);
    for (uint32_t row = 0; row < table->row_count; row++)
        if (row == table->top_row || table->rows[row].starts_world)
            add_frames(&finder.rows[row], &top, false);
    for (size_t i = arrlenu(components->list); i-- > 0;) {
        const Component *component = &components->list[i];
        const uint32_t *rows = &components->order[component->first];
        if (!finder.rows[rows[0]].wanted)
            continue;
        if (component->cyclic)
            enclose_cycle(&finder, rows, component->count);
        FOR_EACH_OF (const uint32_t, row, rows, 0, component->count)
            hand_down(&finder, *row);
    }
    g_free(finder.rows);
}
