// The operators of core/grammar/operator.h, for the passes that evaluate calls.
#include "lib/affine.glsl"
#include "lib/arithmetic.glsl"

const Affine IDENTITY = Affine(mat3(1), vec3(0));

Affine about_centre(mat3 axes) {
    return Affine(axes, .5 - axes * vec3(.5));
}

Affine reflection(vec3 normal) {
    normal = normalize(normal);
    return Affine(mat3(1) - 2. * outerProduct(normal, normal), vec3(0));
}

Affine repeated(Affine step_matrix, uint count) {
    Affine product = IDENTITY;
    for (; count != 0u; count >>= 1) {
        if ((count & 1u) != 0u)
            product = affine_compose(product, step_matrix);
        step_matrix = affine_compose(step_matrix, step_matrix);
    }
    return product;
}
