// The operations of core/grammar/expression/operations.h, in floats. Where GLSL's own function has
// no stated precision or is undefined at an edge, these do without it.
#include "lib/math.glsl"
#include "lib/noise.glsl"

// Cosine and sine.
vec2 cos_sin(float angle) {
    return fine_circle(angle - 2. * PI * round(angle / (2. * PI)));
}

// GLSL's pow() is undefined for a base that is not positive.
float power(float base, float exponent) {
    float size = exponent == 0. ? 1. : base == 0. ? 0. : pow(abs(base), exponent);
    return base < 0. && mod(exponent, 2.) == 1. ? -size : size;
}

// GLSL's round() takes halves either way, and floor(x + .5) rounds twice.
float round_away(float x) {
    return trunc(x) + (abs(x - trunc(x)) >= .5 ? sign(x) : 0.);
}

// Rounding must not take the result outside the range from 0 to y.
float modulo(float x, float y) {
    float rest = x - y * floor(x / y);
    return rest / y < 0. || rest / y > 1. ? 0. : rest;
}

// Only the ratio counts, and a square must neither overflow nor vanish.
float any_atan(float y, float x) {
    float size = max(max(abs(x), abs(y)), TINY);
    return fine_atan(y / size, x / size);
}

#define FLOAT_ADD (x + y)
#define FLOAT_SUBTRACT (x - y)
#define FLOAT_MULTIPLY (x * y)
#define FLOAT_DIVIDE (x / y)
#define FLOAT_POWER power(x, y)
#define FLOAT_NEGATE (-x)
#define FLOAT_LESS float(x < y)
#define FLOAT_AT_MOST float(x <= y)
#define FLOAT_GREATER float(x > y)
#define FLOAT_AT_LEAST float(x >= y)
#define FLOAT_EQUAL float(x == y)
#define FLOAT_UNEQUAL float(x != y)
#define FLOAT_AND float(x != 0. && y != 0.)
#define FLOAT_OR float(x != 0. || y != 0.)
#define FLOAT_NOT float(x == 0.)
#define FLOAT_SIN cos_sin(x).y
#define FLOAT_COS cos_sin(x).x
#define FLOAT_ABS abs(x)
#define FLOAT_SQRT sqrt(max(x, 0.))
#define FLOAT_MIN min(x, y)
#define FLOAT_MAX max(x, y)
#define FLOAT_TAN (cos_sin(x).y / (cos_sin(x).x == 0. ? 1e-8 : cos_sin(x).x))
#define FLOAT_ASIN fine_asin(x)
#define FLOAT_ACOS (.5 * PI - fine_asin(x))
#define FLOAT_ATAN any_atan(x, 1.)
#define FLOAT_ATAN2 any_atan(x, y)
#define FLOAT_FLOOR floor(x)
#define FLOAT_CEIL ceil(x)
#define FLOAT_ROUND round_away(x)
#define FLOAT_EXP exp(min(x, 88.)) // stays finite
#define FLOAT_LOG log(max(x, 1e-37))
#define FLOAT_MOD modulo(x, y)
#define FLOAT_NOISE noise_at(vec3(x, y, z))
