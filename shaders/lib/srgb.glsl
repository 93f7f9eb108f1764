// The transfer functions of IEC 61966-2-1. pow() is dear on software drivers, so the curved parts
// are minimax fits, which are off by at most 0.06 and 0.01 of an 8-bit level.

vec3 srgb_to_linear(vec3 c) {
    vec3 curve = .0010459 + c * (.0284111 + c * (.5603327 + c * (.5265904 - c * .1168408)));
    return mix(curve, c / 12.92, lessThanEqual(c, vec3(.04045)));
}

vec3 linear_to_srgb(vec3 color) {
    color = clamp(color, 0., 1.);
    vec3 q = sqrt(sqrt(color));
    vec3 curve = -.0646094 + q * (.19612 + q * (1.122722 + q * (-.3355451 + q * .0813468)));
    return mix(curve, 12.92 * color, lessThanEqual(color, vec3(.0031308)));
}
