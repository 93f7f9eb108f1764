// Small arithmetic. GLSL leaves the precision of its trigonometry open, so lenses use these series.

const float PI = 3.14159265359;
const float TINY = 1e-30;

float largest(vec3 v) {
    return max(max(v.x, v.y), v.z);
}

float smallest(vec3 v) {
    return min(min(v.x, v.y), v.z);
}

// As the two above, for a result that counts only if it is positive. Floats are slower to compare
// on software drivers, which look for NaN.
float largest_if_positive(vec3 v) {
    ivec3 bits = floatBitsToInt(v);
    return intBitsToFloat(max(max(bits.x, bits.y), bits.z));
}

float smallest_if_positive(vec3 v) {
    ivec3 bits = floatBitsToInt(v);
    return intBitsToFloat(min(min(bits.x, bits.y), bits.z));
}

// The number of the lowest bit that is set, or 0. findLSB() is slow on software drivers.
int lowest_bit(uint mask) {
    return max((floatBitsToInt(float(int(mask & -mask))) >> 23 & 255) - 127, 0);
}

float abs_sum(vec3 v) {
    return abs(v.x) + abs(v.y) + abs(v.z);
}

// 2^n, exactly; 0 below the range of floats.
float power_of_two(int n) {
    return intBitsToFloat(clamp(n + 127, 0, 254) << 23);
}

float fine_atan(float y, float x) {
    float near = min(abs(x), abs(y)), far = max(abs(x), abs(y));
    float t = near / (far + length(vec2(x, y)) + TINY); // the tangent of half the angle
    float s = t * t;
    float tail = 1. / 9. - s * (1. / 11. - s * (1. / 13. - s / 15.));
    float angle = 2. * t * (1. - s * (1. / 3. - s * (1. / 5. - s * (1. / 7. - s * tail))));
    angle = abs(y) > abs(x) ? .5 * PI - angle : angle;
    angle = x < 0. ? PI - angle : angle;
    return y < 0. ? -angle : angle;
}

float fine_asin(float sine) {
    return fine_atan(sine, sqrt(max((1. - sine) * (1. + sine), 0.)));
}

// Cosine and sine, for an angle of little more than pi either way.
vec2 fine_circle(float angle) {
    float h = .5 * angle, s = h * h;
    vec2 series = 1. - s / vec2(132., 156.);
    series = 1. - s / vec2(90., 110.) * series;
    series = 1. - s / vec2(56., 72.) * series;
    series = 1. - s / vec2(30., 42.) * series;
    series = 1. - s / vec2(12., 20.) * series;
    series = 1. - s / vec2(2., 6.) * series;
    float sine = h * series.y;
    return vec2(1. - 2. * sine * sine, 2. * sine * series.x);
}

// Two unit vectors at right angles to a unit direction and to each other.
mat2x3 tangents(vec3 direction) {
    vec3 first = normalize(cross(direction, abs(direction.y) < .9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    return mat2x3(first, cross(direction, first));
}
