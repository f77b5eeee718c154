// Either engine's own contact solver, made to give the bits on Arm that it gives on x86. Of +0 and
// -0, NEON's minimum and maximum pick by sign, while SSE2's return the second.

#include <arm_neon.h>

static inline float32x4_t min_like_sse2(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcltq_f32(a, b), a, b);
}

static inline float32x4_t max_like_sse2(float32x4_t a, float32x4_t b) {
    return vbslq_f32(vcgtq_f32(a, b), a, b);
}

#undef vminq_f32
#undef vmaxq_f32
#define vminq_f32 min_like_sse2
#define vmaxq_f32 max_like_sse2

#include <contact_solver.c>
