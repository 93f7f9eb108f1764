// The boxes in which the shaders look for a node's solids.
#include "core/visibility/table/records.h"
#include "core/visibility/table/tiers.h"
#include "tests/support/harness.h"

enum { RULE, BOX, CALLS = 3 };

static Affine scaled(double x, double y, double z, Vec3 origin) {
    return (Affine){{{x, 0, 0}, {0, y, 0}, {0, 0, z}}, origin};
}

// A rule from 0 to 4 that calls itself at a half and at a quarter of its size, around a post.
static void make_tiers(bool moves, TierRecord tiers[CALLS]) {
    TableRow rows[] = {{ROW_RULE, {{0, 0, 0}, {4, 4, 4}}, .cull_scale = 1, .body_count = 1},
                       {ROW_BOX, {{0, 0, 0}, {1, 1, 1}}, .cull_scale = 1}};
    TableBody body = {UINT32_MAX, 0, CALLS};
    TableCall calls[CALLS] = {{.matrix = scaled(0.5, 0.5, 0.5, (Vec3){2, 2, 2}), .row = RULE},
                              {.matrix = scaled(1, 2, 1, (Vec3){1, 0, 1}), .row = BOX},
                              {.matrix = scaled(0.25, 0.25, 0.25, (Vec3){0, 2, 1}), .row = RULE}};
    Table table = {rows, &body, calls, .row_count = 2, .body_count = 1, .call_count = CALLS};
    Affine inward = record_inward(&rows[RULE]);
    CallRecord records[CALLS];
    for (int c = 0; c < CALLS; c++)
        records[c] = record_call(&table, &calls[c], &inward, 0);
    calls[2].moves = moves;
    CU_ASSERT(tiers_pay(&table));
    tiers_of_body(&table, &rows[RULE], &body, records, tiers);
}

// From the row's units to a side's steps.
static uint32_t sides(double low, double high) {
    return (uint32_t)(32768 + (low - 2) * 2048) | (uint32_t)(32768 + (high - 2) * 2048) << 16;
}

static void expect_tier(TierRecord tier, float size, uint32_t mask, Box box) {
    CU_ASSERT_EQUAL(tier.gauge.x, 0.5F);
    CU_ASSERT_EQUAL(tier.gauge.w, size);
    CU_ASSERT_EQUAL(tier.extent.w, mask);
    CU_ASSERT_EQUAL(tier.extent.x, sides(box.low.x, box.high.x));
    CU_ASSERT_EQUAL(tier.extent.y, sides(box.low.y, box.high.y));
    CU_ASSERT_EQUAL(tier.extent.z, sides(box.low.z, box.high.z));
}

TEST(tiers_take_in_the_primitives_and_then_the_rules_by_size) {
    TierRecord tiers[CALLS];
    make_tiers(false, tiers);
    expect_tier(tiers[0], 0, 2, (Box){{1, 0, 1}, {2, 2, 2}});
    expect_tier(tiers[1], 1, 6, (Box){{0, 0, 1}, {2, 3, 2}});
    expect_tier(tiers[2], 2, 7, (Box){{0, 0, 1}, {4, 4, 4}});
}

TEST(a_body_with_a_call_that_moves_has_one_tier_with_no_bound) {
    TierRecord tiers[CALLS];
    make_tiers(true, tiers);
    TierRecord last = tiers[CALLS - 1];
    CU_ASSERT_EQUAL(last.gauge.w, 0);
    CU_ASSERT_EQUAL(last.extent.w, 7);
    CU_ASSERT(last.extent.x == 0xffff0000 && last.extent.y == 0xffff0000 &&
              last.extent.z == 0xffff0000);
}
