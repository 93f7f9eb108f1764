#include "core/path/schedule.h"

// A tile is sure of FEWEST_SAMPLES and of a share of the most. Beyond that its paths are in
// proportion to its noise, which makes the least error for their cost, and FULL_NOISE gets them
// all.
enum { FEWEST_SAMPLES = 16, FEWEST_SHARE = 16 };
static const double FULL_NOISE = 0.15;

// A tile's paths grow fourfold until they are FIRST_BATCH, and then by a share of those so far.
enum { FIRST_BATCH = 16, SMALL_BATCH = 4, BATCH_SHARE = 4, MOST_BATCH = 64 };

void schedule_start(Schedule *schedule, const Film *film, uint32_t most_samples, uint32_t moments) {
    arrsetlen(schedule->tiles, 0);
    *schedule = (Schedule){most_samples, moments, schedule->tiles, .batch = 1,
                           .expected_paths = (double)most_samples * (double)film_tiles(film)};
    for (uint32_t tile = 0; tile < film_tiles(film); tile++)
        arrput(schedule->tiles, tile);
}

void schedule_finish(Schedule *schedule) {
    arrfree(schedule->tiles);
}

// In steps that are prime to their number and near its golden section, so any first few are spread.
uint32_t schedule_moment(const Schedule *schedule) {
    uint32_t count = schedule->moments, stride = (uint32_t)lround(0.618 * count);
    for (uint32_t factor = 2; factor <= stride; factor++)
        if (stride % factor == 0 && count % factor == 0) {
            stride++;
            factor = 1;
        }
    return schedule->round * stride % count;
}

// A thing that few paths meet may have been missed so far, so the neighbours have a say.
static double noise_around(const Film *film, uint32_t tile) {
    int column = (int)(tile % (uint32_t)film->columns), row = (int)(tile / (uint32_t)film->columns);
    float most = 0;
    for (int y = MAX(row - 1, 0); y <= MIN(row + 1, film->rows - 1); y++)
        for (int x = MAX(column - 1, 0); x <= MIN(column + 1, film->columns - 1); x++)
            most = float_max(most, film->tiles[y * film->columns + x].noise);
    return greater(film->tiles[tile].noise, most / 2);
}

static void drop_clean_tiles(Schedule *schedule, const Film *film) {
    double fewest = MIN(MAX(FEWEST_SAMPLES, schedule->most / FEWEST_SHARE), schedule->most);
    size_t kept = 0;
    schedule->expected_paths = schedule->paths;
    for (size_t i = 0; i < arrlenu(schedule->tiles); i++) {
        uint32_t tile = schedule->tiles[i];
        double share = schedule->given > 1 ? lesser(noise_around(film, tile) / FULL_NOISE, 1) : 1;
        double lacking = greater(share * schedule->most, fewest) - schedule->given;
        schedule->tiles[kept] = tile;
        kept += lacking > 0;
        schedule->expected_paths += greater(lacking, 0);
    }
    arrsetlen(schedule->tiles, kept);
}

bool schedule_advance(Schedule *schedule, const Film *film) {
    schedule->given += schedule->batch;
    schedule->paths += (double)schedule->batch * (double)arrlenu(schedule->tiles);
    uint32_t given = schedule->given, left = schedule->most - given;
    if (left > 0 && ++schedule->round < schedule->moments)
        return true;
    drop_clean_tiles(schedule, film);
    uint32_t each = given / schedule->moments,
             batch = each < FIRST_BATCH ? MIN(3 * each, FIRST_BATCH - each) : SMALL_BATCH;
    while (batch < MOST_BATCH && 2 * batch * BATCH_SHARE <= each)
        batch *= 2;
    schedule->round = 0;
    schedule->batch = MAX(MIN(batch, left / schedule->moments), 1);
    return left > 0 && arrlen(schedule->tiles) > 0;
}
