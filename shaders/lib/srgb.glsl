// The transfer functions of IEC 61966-2-1.

vec3 srgb_to_linear(vec3 color) {
    return mix(pow((color + .055) / 1.055, vec3(2.4)), color / 12.92, lessThanEqual(color, vec3(.04045)));
}

vec3 linear_to_srgb(vec3 color) {
    color = clamp(color, 1e-9, 1.);
    return mix(1.055 * pow(color, vec3(1. / 2.4)) - .055, 12.92 * color, lessThanEqual(color, vec3(.0031308)));
}
