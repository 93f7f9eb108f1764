#include "core/scene/bounds/likely.h"

#include <glib.h>

#include "core/base/containers.h"
#include "core/scene/call/site.h"
#include "core/scene/table/shape.h"

// A reach is the power mean of how far a row's nodes extend. By Markov's inequality, at most one
// node in MARGIN^POWER, or 80,000, extends past the margin; with an evenly spread scale, far fewer.
static const double POWER = 24, MARGIN = 1.6;

enum { SAMPLES = 128, MOST_SAMPLED_CALLS = 1024, CYCLE_WORK = 1000000 };

// The power mean of a motion's stretch, as a share of the `most`. That counts as a sample too, in
// case it is too rare to be drawn.
static double likely_share(Sweeper *sweeper, Motion motion, double most) {
    motion.varies = false;
    double sum = 1;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        motion.site.seed = hash_mix(sample + 1);
        Sweep sweep;
        sum += sweep_motion(sweeper, &motion, &sweep) ? pow(sweep.stretch / most, POWER) : 1;
    }
    return lesser(pow(sum / (SAMPLES + 1), 1 / POWER), 1);
}

// Calls that are alike in these have the same share.
typedef struct {
    const Statement *statement;
    uint64_t n;
    double level;
} SampledCall;

Likely likely_start(const Support *support, Interval time) {
    const Table *table = support->table;
    Likely likely = {.support = support};
    Sweeper sweeper = {.motions = &table->motions, .time = time};
    struct {
        SampledCall key;
        double value;
    } *shares = NULL;
    FOR_EACH_OF (const Motion, motion, table->motions.records, 0, table->motions.record_count) {
        if (row_is_shape(&table->rows[table->calls[motion->call].row]) ||
            !motion_has_random_size(motion))
            continue;
        if (!likely.stretches) {
            likely.stretches = g_new(double, table->call_count);
            for (uint32_t call = 0; call < table->call_count; call++)
                likely.stretches[call] = support->stretches[call];
        }
        const Statement *statement = motion_statement(motion);
        SampledCall site = {statement, motion->site.n,
                            statement->uses & USES_LEVEL ? motion->site.spot.level : 0};
        if (hmgeti(shares, site) < 0 && hmlen(shares) < MOST_SAMPLED_CALLS)
            hmput(shares, site, likely_share(&sweeper, *motion, support->stretches[motion->call]));
        if (hmgeti(shares, site) >= 0)
            likely.stretches[motion->call] *= hmget(shares, site);
    }
    hmfree(shares);
    sweeper_finish(&sweeper);
    for (Extent extent = 0; likely.stretches && extent < EXTENTS; extent++)
        likely.reaches[extent] = g_new0(double, table->row_count);
    return likely;
}

void likely_finish(Likely *likely) {
    g_free(likely->stretches);
    for (Extent extent = 0; extent < EXTENTS; extent++)
        g_free(likely->reaches[extent]);
}

static double power_sum(double a, double b) {
    double most = greater(a, b);
    return most > 0 && most < INFINITY ? most * pow(1 + pow(lesser(a, b) / most, POWER), 1 / POWER)
                                       : most;
}

static double travel_of(const Support *support, uint32_t index) {
    const TableCall *call = &support->table->calls[index];
    return call->moves
               ? support->sweeps[support->sweep_of[index]].travel
               : vec_length(vec_sub(affine_point(&call->matrix, BOX_UNIT_CENTER), BOX_UNIT_CENTER));
}

static double reach_of(const Likely *likely, Extent extent, uint32_t index, size_t *work) {
    const Table *table = likely->support->table;
    const TableRow *row = &table->rows[index];
    bool drawn = row_is_shape(row) || (extent == EXTENT_POINTS && row->kind == ROW_RULE);
    double own = drawn ? box_farthest(row->bounds, BOX_UNIT_CENTER) : 0, reach = own;
    FOR_EACH_BODY (body, table, row) {
        double sum = own;
        for (uint32_t call = body->first_call; call < body->first_call + body->call_count; call++)
            sum = power_sum(sum, travel_of(likely->support, call) +
                                     likely->stretches[call] *
                                         likely->reaches[extent][table->calls[call].row]);
        reach = greater(reach, sum);
        *work += 1 + body->call_count;
    }
    return reach;
}

void likely_measure(Likely *likely, Extent extent, const uint32_t *rows,
                    const Component *component) {
    if (!likely->stretches)
        return;
    double *reaches = likely->reaches[extent];
    bool growing = true;
    for (size_t work = 0; growing && work < CYCLE_WORK;) {
        growing = false;
        FOR_EACH_OF (const uint32_t, row, rows, 0, component->count) {
            double reach = reach_of(likely, extent, *row, &work);
            reach = reach < SHAPE_MAX_COORDINATE ? reach : INFINITY;
            growing |= component->cyclic && reach > reaches[*row] * (1 + 1e-6);
            reaches[*row] = reach;
        }
    }
    for (uint32_t i = 0; growing && i < component->count; i++)
        reaches[rows[i]] = INFINITY;
}

double likely_radius(const Likely *likely, Extent extent, uint32_t row) {
    return likely->stretches ? MARGIN * likely->reaches[extent][row] : INFINITY;
}
