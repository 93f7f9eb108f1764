#include "core/base/math/affine.h"
#include "tests/support/harness.h"

TEST(inverse_undoes_a_sheared_mirrored_frame) {
    Affine matrix = {{{2, 0, 1}, {0.5, -3, 0}, {0, 1, 4}}, {7, 8, 9}};
    Affine inverse;
    CU_ASSERT_FATAL(affine_invert(&matrix, &inverse));
    Vec3 back = affine_point(&inverse, affine_point(&matrix, (Vec3){1, 2, 3}));
    CU_ASSERT(vec_length(vec_sub(back, (Vec3){1, 2, 3})) < 1e-12);
}

TEST(flat_frame_has_no_inverse) {
    Affine matrix = {{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}}, {0, 0, 0}};
    Affine inverse;
    CU_ASSERT_FALSE(affine_invert(&matrix, &inverse));
}
