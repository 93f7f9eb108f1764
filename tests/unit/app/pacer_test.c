#include <math.h>

#include "app/window/display/pacer.h"
#include "tests/support/harness.h"

typedef struct {
    int missed;
    double mean_latency; // from reading the input to the display's refresh
    int level_changes;
} Outcome;

// Plays costs at full resolution against a 60 Hz display whose swap waits for the next refresh.
static Outcome play(Pacer *pacer, double (*cost_of)(int frame), int frames) {
    const double refresh = 1 / 60.0;
    Outcome outcome = {0};
    double now = 100.004;
    for (int frame = 0; frame < frames; frame++) {
        int level = pacer->level;
        double start = pacer_plan(pacer, now);
        double cost = cost_of(frame) * pow(pacer_scale(pacer), 2);
        now = ceil((start + cost) / refresh) * refresh;
        outcome.missed += pacer_present(pacer, start + cost, now);
        outcome.mean_latency += (now - start) / frames;
        pacer_record(pacer, cost / 2, cost);
        outcome.level_changes += pacer->level != level;
    }
    return outcome;
}

static double steady(int frame) {
    return 0.004 * (1 + 0.1 * sin(frame * frame));
}

static double with_stalls(int frame) {
    return frame % 100 == 50 ? 0.1 : steady(frame);
}

static double with_a_rise(int frame) {
    return steady(frame) * (frame < 100 ? 1 : 3);
}

static double heavy(int frame) {
    return 10 * steady(frame);
}

TEST(a_light_frame_starts_late_and_is_on_time) {
    Pacer pacer = pacer_create(60, true);
    Outcome outcome = play(&pacer, steady, 600);
    CU_ASSERT_EQUAL(outcome.missed, 0);
    CU_ASSERT(outcome.mean_latency < 0.0065);
}

TEST(a_stall_costs_one_frame_and_no_latency_or_resolution) {
    Pacer pacer = pacer_create(60, true);
    Outcome outcome = play(&pacer, with_stalls, 600);
    CU_ASSERT_EQUAL(outcome.missed, 6);
    CU_ASSERT_EQUAL(outcome.level_changes, 0);
    CU_ASSERT(outcome.mean_latency < 0.008);
}

TEST(a_rise_in_cost_is_learnt_in_two_frames) {
    Pacer pacer = pacer_create(60, true);
    CU_ASSERT_EQUAL(play(&pacer, with_a_rise, 600).missed, 2);
}

TEST(heavy_frames_lower_the_resolution_until_they_are_light_again) {
    Pacer pacer = pacer_create(60, true);
    Outcome outcome = play(&pacer, heavy, 600);
    CU_ASSERT_DOUBLE_EQUAL(pacer_scale(&pacer), 0.5625, 0);
    CU_ASSERT(outcome.level_changes == 1 && outcome.missed <= 4);
    play(&pacer, steady, 200);
    CU_ASSERT_DOUBLE_EQUAL(pacer_scale(&pacer), 1, 0);
}

TEST(a_pacer_that_may_not_adapt_keeps_the_resolution_and_never_waits) {
    Pacer pacer = pacer_create(60, false);
    CU_ASSERT_EQUAL(play(&pacer, heavy, 50).level_changes, 0);
    double now = pacer.deadline - pacer.period;
    CU_ASSERT_DOUBLE_EQUAL(pacer_plan(&pacer, now), now, 1e-12);
}

TEST(a_swap_that_does_not_wait_is_held_to_the_rate) {
    Pacer pacer = pacer_create(30, true);
    double now = 100;
    for (int frame = 0; frame < 300; frame++) {
        now = pacer_plan(&pacer, now) + 0.002;
        pacer_present(&pacer, now, now);
        pacer_record(&pacer, 0.002, 0.001);
    }
    CU_ASSERT_DOUBLE_EQUAL(now, 110, 0.1);
}

// From a trace of the window on a busy machine's llvmpipe, turning and then flying at a box.
static const double RECORDED_MS[] = {
    6.1,  6.2, 6.2,  6.2, 6.1, 6.7,  6.1, 6.8, 7.0,  6.4,  6.3,  6.4,  6.4,  6.3, 7.8,  6.6,
    6.0,  5.9, 5.5,  6.0, 6.1, 7.5,  6.4, 6.2, 5.9,  5.7,  6.5,  6.2,  6.0,  6.5, 6.5,  9.4,
    7.3,  7.1, 6.2,  6.6, 7.2, 7.3,  6.6, 6.9, 7.0,  7.8,  8.0,  7.7,  7.3,  8.0, 7.6,  7.0,
    8.4,  8.4, 10.9, 8.4, 9.0, 11.6, 9.4, 9.4, 10.6, 9.9,  11.5, 11.3, 13.5, 9.9, 11.1, 13.1,
    10.1, 9.8, 9.3,  9.7, 8.9, 8.9,  9.8, 9.1, 9.1,  11.3, 9.1,  9.1,  8.4,  8.5, 9.0,  8.7,
    8.6,  8.2, 7.8,  7.5, 9.1, 7.2,  7.3, 8.7, 6.5,  6.3,  6.0,  5.8,  5.5,  5.7, 5.7,  8.0};

static double recorded(int frame) {
    return RECORDED_MS[frame] / 1000;
}

TEST(recorded_frames_are_mostly_on_time_and_fresher_than_a_whole_period) {
    Pacer pacer = pacer_create(60, true);
    int frames = sizeof RECORDED_MS / sizeof *RECORDED_MS;
    Outcome outcome = play(&pacer, recorded, frames);
    CU_ASSERT(outcome.missed <= frames / 10);
    CU_ASSERT(outcome.mean_latency < 0.75 / 60);
    CU_ASSERT_EQUAL(outcome.level_changes, 0);
}
