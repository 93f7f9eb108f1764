#include "core/grammar/turtle/surface.h"

#include "core/grammar/lsystem/curve.h"

static Vec3 curve_point(Basis basis, const Vec3 controls[4], double t) {
    if (basis == BASIS_B_SPLINE)
        return spline_point(controls, t);
    Vec3 p[4] = {controls[0], controls[1], controls[2], controls[3]};
    if (basis == BASIS_CARDINAL) {
        p[0] = controls[1];
        p[1] = vec_add(controls[1], vec_scale(vec_sub(controls[2], controls[0]), 1.0 / 6));
        p[2] = vec_sub(controls[2], vec_scale(vec_sub(controls[3], controls[1]), 1.0 / 6));
        p[3] = controls[2];
    }
    for (int count = 3; count > 0; count--)
        for (int i = 0; i < count; i++)
            p[i] = vec_mix(p[i], p[i + 1], t);
    return p[0];
}

static Vec3 patch_point(const BicubicPatch *patch, double u, double v) {
    Vec3 column[4];
    for (int row = 0; row < 4; row++)
        column[row] = curve_point(patch->basis, patch->controls[row], u);
    return curve_point(patch->basis, column, v);
}

void surface_add_patch(Facet **facets, const BicubicPatch *patch, int divisions, Color color) {
    double side = 1.0 / divisions;
    for (int row = 0; row < divisions; row++) {
        for (int column = 0; column < divisions; column++) {
            Vec3 p[4];
            for (int i = 0; i < 4; i++)
                p[i] = patch_point(patch, (column + (i & 1)) * side, (row + (i >> 1)) * side);
            arrput(*facets, ((Facet){{p[0], p[1], p[3]}, color}));
            arrput(*facets, ((Facet){{p[0], p[3], p[2]}, color}));
        }
    }
}

// Two halves that rise from the midrib.
Surface surface_of_leaf(uint8_t symbol, Color color) {
    static const double HALF_WIDTHS[] = {0, 0.16, 0.23, 0.21, 0.13, 0};
    enum { SPANS = 5 };
    Surface leaf = {.symbol = symbol};
    for (int i = 0; i < 2 * SPANS; i++) {
        int span = i / 2;
        Vec3 rib[2], edge[2];
        for (int k = 0; k < 2; k++) {
            double along = (double)(span + k) / SPANS, width = HALF_WIDTHS[span + k];
            rib[k] = (Vec3){0, along, -0.15 * along * along};
            edge[k] = vec_add(rib[k], (Vec3){i % 2 ? width : -width, 0, 0.3 * width});
        }
        if (span > 0)
            arrput(leaf.facets, ((Facet){{rib[0], edge[0], rib[1]}, color}));
        if (span < SPANS - 1)
            arrput(leaf.facets, ((Facet){{edge[0], edge[1], rib[1]}, color}));
    }
    return leaf;
}
