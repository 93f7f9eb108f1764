// The children of a node, all eight at once with vector instructions, and else one at a time.
// Arithmetic and comparisons are C's own operators, and round alike either way.
#pragma once

#include "core/path/ray/walk.h"

#ifdef __AVX2__
#include <immintrin.h>

enum { LANES = NODE_FAN };
typedef __m256 Lanes;
typedef int32_t LaneMask __attribute__((vector_size(32)));

static inline Lanes lanes_load(const float *numbers) {
    return _mm256_load_ps(numbers);
}

static inline LaneMask lanes_kinds(const uint32_t *children) {
    return (LaneMask)_mm256_load_si256((const __m256i *)children) & CHILD_KIND_MASK;
}

static inline Lanes lanes_of(float number) {
    return _mm256_set1_ps(number);
}

static inline Lanes lanes_min(Lanes a, Lanes b) {
    return _mm256_min_ps(a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
    return _mm256_max_ps(a, b);
}

static inline Lanes lanes_abs(Lanes a) {
    return (Lanes)((LaneMask)a & INT32_MAX);
}

static inline Lanes lanes_sqrt(Lanes a) {
    return _mm256_sqrt_ps(a);
}

static inline Lanes lanes_select(LaneMask mask, Lanes yes, Lanes no) {
    return _mm256_blendv_ps(no, yes, (Lanes)mask);
}

static inline bool lanes_any(LaneMask mask) {
    return _mm256_movemask_ps((Lanes)mask) != 0;
}
#else
enum { LANES = 1 };
typedef float Lanes;
typedef int LaneMask;

static inline Lanes lanes_load(const float *numbers) {
    return *numbers;
}

static inline LaneMask lanes_kinds(const uint32_t *children) {
    return (int)(*children & CHILD_KIND_MASK);
}

static inline Lanes lanes_of(float number) {
    return number;
}

static inline Lanes lanes_min(Lanes a, Lanes b) {
    return float_min(a, b);
}

static inline Lanes lanes_max(Lanes a, Lanes b) {
    return float_max(a, b);
}

static inline Lanes lanes_abs(Lanes a) {
    return fabsf(a);
}

static inline Lanes lanes_sqrt(Lanes a) {
    return sqrtf(a);
}

static inline Lanes lanes_select(LaneMask mask, Lanes yes, Lanes no) {
    return mask ? yes : no;
}

static inline bool lanes_any(LaneMask mask) {
    return mask != 0;
}
#endif

// Distances between which a ray is inside each child; it misses unless near <= far.
typedef struct {
    Lanes near, far;
} LaneSpan;

#ifdef __AVX2__
#ifndef __AVX512VL__
// For each set of lanes, their numbers in a row, a byte each.
#define PLACE(set, lane)                                                                           \
    ((uint64_t)((set) >> (lane)&1) * (lane) << 8 * __builtin_popcount((set) % (1U << (lane))))
#define PACK(set)                                                                                  \
    (PLACE(set, 1) | PLACE(set, 2) | PLACE(set, 3) | PLACE(set, 4) | PLACE(set, 5) |               \
     PLACE(set, 6) | PLACE(set, 7))
#define PACK4(set) PACK(set), PACK((set) + 1), PACK((set) + 2), PACK((set) + 3)
#define PACK16(set) PACK4(set), PACK4((set) + 4), PACK4((set) + 8), PACK4((set) + 12)
#define PACK64(set) PACK16(set), PACK16((set) + 16), PACK16((set) + 32), PACK16((set) + 48)
static const uint64_t PACKED_LANES[256] = {PACK64(0U), PACK64(64U), PACK64(128U), PACK64(192U)};
#endif

static inline __m256i words_load(const uint32_t *words) {
    return _mm256_loadu_si256((const __m256i *)words);
}

// Writes the lanes where a <= b in a row, and says how many they are.
static inline uint32_t store_lanes(Waiting to, Lanes a, Lanes b, Lanes distances, __m256i children,
                                   __m256i parents, bool one_parent) {
#ifdef __AVX512VL__
    __mmask8 set = _mm256_cmp_ps_mask(a, b, _CMP_LE_OQ);
    distances = _mm256_mask_compress_ps(distances, set, distances);
    children = _mm256_mask_compress_epi32(children, set, children);
    parents = one_parent ? parents : _mm256_mask_compress_epi32(parents, set, parents);
#else
    int set = _mm256_movemask_ps((Lanes)(a <= b));
    __m256i places = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)&PACKED_LANES[set]));
    distances = _mm256_permutevar8x32_ps(distances, places);
    children = _mm256_permutevar8x32_epi32(children, places);
    parents = one_parent ? parents : _mm256_permutevar8x32_epi32(parents, places);
#endif
    _mm256_storeu_ps(to.distances, distances);
    _mm256_storeu_si256((__m256i *)to.children, children);
    _mm256_storeu_si256((__m256i *)to.parents, parents);
    return (uint32_t)__builtin_popcount((unsigned)set);
}

// Writes the children that are met before `limit`, in the node's order, and says how many.
static inline uint32_t lanes_push(Waiting to, LaneSpan span, float limit, const uint32_t *children,
                                  uint32_t order, uint32_t parent) {
    __m256i places = _mm256_srlv_epi32(_mm256_set1_epi32((int)order),
                                       _mm256_setr_epi32(0, 3, 6, 9, 12, 15, 18, 21));
    Lanes near = _mm256_permutevar8x32_ps(span.near, places);
    Lanes until = _mm256_permutevar8x32_ps(lanes_min(lanes_of(limit), span.far), places);
    return store_lanes(to, lanes_max(lanes_of(0), near), until, near,
                       _mm256_permutevar8x32_epi32(words_load(children), places),
                       _mm256_set1_epi32((int)parent), true);
}

// Of the first `count` that wait, up to LANES, writes those that are met before `limit`.
static inline uint32_t lanes_keep(Waiting to, Waiting from, uint32_t count, float limit) {
    Lanes distances = _mm256_loadu_ps(from.distances);
    LaneMask waits = (LaneMask){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)count;
    return store_lanes(to, distances, lanes_select(waits, lanes_of(limit), lanes_of(NAN)),
                       distances, words_load(from.children), words_load(from.parents), false);
}

// A bit for each of 32 bytes that is from `least` to `most`.
static inline uint32_t bytes_between(const uint8_t *bytes, uint8_t least, uint8_t most) {
    __m256i all = _mm256_loadu_si256((const __m256i *)bytes);
    __m256i clamped = _mm256_min_epu8(_mm256_max_epu8(all, _mm256_set1_epi8((char)least)),
                                      _mm256_set1_epi8((char)most));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(all, clamped));
}
#else
static inline uint32_t lanes_push(Waiting to, LaneSpan span, float limit, const uint32_t *children,
                                  uint32_t order, uint32_t parent) {
    (void)order;
    *to.distances = span.near;
    *to.children = *children;
    *to.parents = parent;
    return lanes_max(0, span.near) <= lanes_min(limit, span.far);
}

static inline uint32_t lanes_keep(Waiting to, Waiting from, uint32_t count, float limit) {
    (void)count;
    *to.children = *from.children;
    *to.parents = *from.parents;
    return (*to.distances = *from.distances) <= limit;
}

// Eight bytes at a time. None is above 127, so a sum carries into its own top bit alone.
static inline uint32_t bytes_between(const uint8_t *bytes, uint8_t least, uint8_t most) {
    const uint64_t each = 0x0101010101010101U;
    uint32_t set = 0;
    for (int i = 0; i < 32; i += 8) {
        uint64_t word = 0;
        memcpy(&word, &bytes[i], sizeof word);
        word = GUINT64_FROM_LE(word);
        word = (word + each * (128U - least)) & ~(word + each * (127U - most));
        set |= (uint32_t)((word >> 7 & each) * 0x0102040810204080U >> 56) << i;
    }
    return set;
}
#endif
