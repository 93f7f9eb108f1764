#include "core/engine/probe_roots.h"

#include <stdlib.h>

// A family that is farther than 2^FARTHEST is drawn in toward the eye, which keeps its directions.
enum { FARTHEST = 980, MOST_OCTAVES_APART = 60 };
static const double ROUNDING = 1e-12;

static ProbeFamily family_led_by(const Root *root, uint32_t index) {
    ProbeFamily family = {.scale = ldexp(1, -CLAMP(root->exponent, -FARTHEST, FARTHEST)),
                          .bounds = BOX_EMPTY,
                          .hollow = INFINITY,
                          .first = index,
                          .exponent = root->exponent};
    Affine axes = affine_times(&root->matrix, 1 / affine_largest_axis_entry(&root->matrix));
    axes.origin = (Vec3){0};
    if (!affine_invert(&axes, &family.from_view))
        family.from_view = AFFINE_IDENTITY;
    return family;
}

static bool belongs(const ProbeFamily *family, const Root *first, const Root *root) {
    return family->count < TABLE_BODY_CALLS && root->parent_id == first->parent_id &&
           abs(root->exponent - first->exponent) <= MOST_OCTAVES_APART;
}

static Box add_member(ProbeFamily *family, const Table *table, const Root *root) {
    Affine matrix = affine_compose(&family->from_view, &root->matrix);
    Box box = box_transform(&matrix, table->rows[root->row].bounds);
    int octaves = root->exponent - family->exponent;
    double unit = octaves < 0 ? 1 / (double)(1ULL << -octaves) : (double)(1ULL << octaves);
    double margin = ROUNDING * vec_largest(matrix.origin);
    box = (Box){vec_scale(vec_sub(box.low, (Vec3){margin, margin, margin}), unit),
                vec_scale(vec_add(box.high, (Vec3){margin, margin, margin}), unit)};
    Vec3 nearest = vec_greater(box.low, vec_lesser((Vec3){0}, box.high));
    family->hollow = lesser(family->hollow, vec_largest(nearest));
    family->bounds = box_join(family->bounds, box);
    family->count++;
    return box;
}

ProbeRoots probe_roots_of(const Table *table, const ViewRoots *view) {
    ProbeRoots roots = {0};
    arrsetlen(roots.boxes, view->root_count);
    for (uint32_t i = 0; i < view->root_count;) {
        const Root *first = &view->roots[i];
        ProbeFamily family = family_led_by(first, i);
        for (; i < view->root_count && belongs(&family, first, &view->roots[i]); i++)
            roots.boxes[i] = add_member(&family, table, &view->roots[i]);
        arrput(roots.families, family);
    }
    return roots;
}

void probe_roots_finish(ProbeRoots *roots) {
    arrfree(roots->families);
    arrfree(roots->boxes);
}
