// Depth keys, as layout.h describes them.

const int DEPTH_FLOAT_SHIFT = 23 - DEPTH_MANTISSA_BITS;
const int FLOAT_EXPONENT_BIAS = 127;

// Faces that lie in one plane would trade pixels by rounding. Each solid is pushed back by its own
// few steps of the key, its rank, so that one of them wins everywhere.
const uint RANK_MASK = 127u;

uint depth_offset(int exponent) {
    return uint(exponent + DEPTH_EXPONENT_BIAS - FLOAT_EXPONENT_BIAS) << DEPTH_MANTISSA_BITS;
}

// `span` is positive.
uint depth_key(float span, uint offset) {
    return (floatBitsToUint(span) >> DEPTH_FLOAT_SHIFT) + offset;
}

int depth_exponent(uint key) {
    return int(key >> DEPTH_MANTISSA_BITS) - DEPTH_EXPONENT_BIAS;
}

// The distance in units of 2^exponent, held between 2^-range and 2^range.
float depth_span(uint key, int exponent, int range) {
    int octave = clamp(depth_exponent(key) - exponent, -range, range) + FLOAT_EXPONENT_BIAS;
    uint mantissa = key & ((1u << DEPTH_MANTISSA_BITS) - 1u);
    return uintBitsToFloat(uint(octave) << 23 | mantissa << DEPTH_FLOAT_SHIFT);
}

// The bits of the greatest distance whose key is no more than `key`, or 0 if there is none.
uint depth_last_bits(uint key, uint offset) {
    const uint BEYOND_FLOATS = 255u << DEPTH_MANTISSA_BITS;
    return key < offset ? 0u : (min(key - offset + 1u, BEYOND_FLOATS) << DEPTH_FLOAT_SHIFT) - 1u;
}

bool depth_is_surface(uint key) {
    return key != NONE && key != 0u;
}
