#include <math.h>

#include "app/window/pacer.h"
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
