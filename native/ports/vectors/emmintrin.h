// The SSE2 that the engines use, bit for bit, in the portable vectors of gcc and clang. They become
// the target's own vector instructions if it has any, and scalar ones otherwise.
//
// It keeps a target off upstream's scalar solver, which is another simulation: Box3D's, for one,
// ignores motion locks.

#pragma once

#include <stdint.h>

#if defined(__arm__) && defined(__ARM_NEON) && defined(__clang__)
#error "32-bit NEON flushes denormals to zero: give the C compiler an -mfpu without it"
#endif

typedef float __m128 __attribute__((vector_size(16), may_alias));
typedef int32_t sse_bits __attribute__((vector_size(16), may_alias));
// Upstream only ever casts this to floats.
typedef __m128 __m128d;

#define SSE static inline __attribute__((always_inline))

SSE __m128 _mm_setr_ps(float a, float b, float c, float d) {
    return (__m128){a, b, c, d};
}

SSE __m128 _mm_set1_ps(float a) {
    return (__m128){a, a, a, a};
}

#define _mm_set_ps1(a) _mm_set1_ps(a)
#define _mm_setzero_ps() _mm_set1_ps(0.0f)

SSE __m128 _mm_load_ps(const float* from) {
    return *(const __m128*)from;
}

typedef float sse_unaligned __attribute__((vector_size(16), aligned(1), may_alias));

SSE __m128 _mm_loadu_ps(const float* from) {
    return *(const sse_unaligned*)from;
}

SSE __m128 _mm_load_ss(const float* from) {
    return (__m128){*from, 0.0f, 0.0f, 0.0f};
}

// The address need not be aligned for a double.
SSE __m128d _mm_load_sd(const void* from) {
    float pair[2];
    __builtin_memcpy(pair, from, sizeof pair);
    return (__m128){pair[0], pair[1], 0.0f, 0.0f};
}

#define _mm_castpd_ps(a) (a)

SSE void _mm_store_ps(float* to, __m128 a) {
    *(__m128*)to = a;
}

SSE void _mm_storeu_ps(float* to, __m128 a) {
    *(sse_unaligned*)to = a;
}

#define _mm_prefetch(address, hint) __builtin_prefetch(address)

SSE float _mm_cvtss_f32(__m128 a) {
    return a[0];
}

#define SSE_BINARY(name, result)                                                                   \
    SSE __m128 name(__m128 a, __m128 b) {                                                          \
        return (__m128)(result);                                                                   \
    }

SSE_BINARY(_mm_add_ps, (a + b))
SSE_BINARY(_mm_sub_ps, (a - b))
SSE_BINARY(_mm_mul_ps, (a * b))
SSE_BINARY(_mm_div_ps, (a / b))

SSE_BINARY(_mm_cmpeq_ps, (a == b))
SSE_BINARY(_mm_cmplt_ps, (a < b))
SSE_BINARY(_mm_cmple_ps, (a <= b))
SSE_BINARY(_mm_cmpgt_ps, (a > b))
SSE_BINARY(_mm_cmpge_ps, (a >= b))

SSE_BINARY(_mm_and_ps, ((sse_bits)a & (sse_bits)b))
SSE_BINARY(_mm_andnot_ps, (~(sse_bits)a & (sse_bits)b))
SSE_BINARY(_mm_or_ps, ((sse_bits)a | (sse_bits)b))
SSE_BINARY(_mm_xor_ps, ((sse_bits)a ^ (sse_bits)b))

#define _MM_SHUFFLE(d, c, b, a) ((d) << 6 | (c) << 4 | (b) << 2 | (a))

SSE __m128 _mm_shuffle_ps(__m128 a, __m128 b, int lanes) {
    return (__m128){a[lanes & 3], a[lanes >> 2 & 3], b[lanes >> 4 & 3], b[lanes >> 6 & 3]};
}

SSE_BINARY(_mm_unpacklo_ps, _mm_setr_ps(a[0], b[0], a[1], b[1]))
SSE_BINARY(_mm_unpackhi_ps, _mm_setr_ps(a[2], b[2], a[3], b[3]))
SSE_BINARY(_mm_movelh_ps, _mm_setr_ps(a[0], a[1], b[0], b[1]))

// Of +0 and -0, or of a number and a NaN, SSE2's minimum and maximum give the second.
#ifdef __wasm_simd128__

// `pmin` and `pmax` give the first.
SSE_BINARY(_mm_min_ps, __builtin_wasm_pmin_f32x4(b, a))
SSE_BINARY(_mm_max_ps, __builtin_wasm_pmax_f32x4(b, a))

SSE __m128 _mm_sqrt_ps(__m128 a) {
    return __builtin_wasm_sqrt_f32x4(a);
}

SSE int _mm_movemask_ps(__m128 a) {
    return __builtin_wasm_bitmask_i32x4((sse_bits)a);
}

#else

SSE __m128 sse_choose(__m128 mask, __m128 a, __m128 b) {
    return _mm_or_ps(_mm_and_ps(mask, a), _mm_andnot_ps(mask, b));
}

SSE_BINARY(_mm_min_ps, sse_choose(_mm_cmplt_ps(a, b), a, b))
SSE_BINARY(_mm_max_ps, sse_choose(_mm_cmpgt_ps(a, b), a, b))

SSE __m128 _mm_sqrt_ps(__m128 a) {
    return (__m128){__builtin_sqrtf(a[0]), __builtin_sqrtf(a[1]), __builtin_sqrtf(a[2]),
                    __builtin_sqrtf(a[3])};
}

SSE int _mm_movemask_ps(__m128 a) {
    sse_bits negative = (sse_bits)a < 0;
    return (negative[0] & 1) | (negative[1] & 2) | (negative[2] & 4) | (negative[3] & 8);
}

#endif

#undef SSE_BINARY
#undef SSE
