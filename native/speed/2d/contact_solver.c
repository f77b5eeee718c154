// Box2D's own 8-lane contact solver, made to give the bits of its 4-lane one. As upstream builds
// them, they skip different contacts (see lanes.h) and clamp to zeros of different sign. It also
// gets a cheaper way to move bodies in and out of lanes.

#include "body.h"
#include "../lanes.h"

typedef struct b2BodyStateW b2BodyStateW;
BL_INLINE b2BodyStateW gather(const b2BodyState* states, const int* indices);
BL_INLINE void scatter(b2BodyState* states, const int* indices, const b2BodyStateW* bodies);

// clang-format off
// The first word of the first argument tells upstream's definition, left unused, from a call.
#define b2GatherBodies(first, ...) GATHER_##first, __VA_ARGS__)
#define GATHER_const upstream_gather(const
#define GATHER_states gather(states
#define b2ScatterBodies(first, ...) SCATTER_##first, __VA_ARGS__)
#define SCATTER_b2BodyState upstream_scatter(b2BodyState
#define SCATTER_states scatter(states
// clang-format on

// The 8-lane clamp has 0 - limit for its lower bound where the 4-lane one has -limit.
#define b2SymClampW BY_LINE(CLAMP)
#define CLAMP_641 upstream_clamp
#define CLAMP_2026(value, limit) b2MaxW(_mm256_xor_ps(limit, b2SplatW(-0.0f)), b2MinW(value, limit))

// Whole halves are live or not.
BL_INLINE __m256 live_halves(__m256 values) {
    __m256 live = _mm256_cmp_ps(values, _mm256_setzero_ps(), _CMP_NEQ_UQ);
    live = _mm256_or_ps(live, _mm256_permute_ps(live, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_or_ps(live, _mm256_permute_ps(live, _MM_SHUFFLE(2, 3, 0, 1)));
}

// All that the rolling resistance block writes.
typedef struct Rolling {
    __m256 live, spinA, spinB, impulse;
} Rolling;

BL_INLINE void unroll(const Rolling* saved, __m256* spinA, __m256* spinB, __m256* impulse) {
    *spinA = _mm256_blendv_ps(saved->spinA, *spinA, saved->live);
    *spinB = _mm256_blendv_ps(saved->spinB, *spinB, saved->live);
    *impulse = _mm256_blendv_ps(saved->impulse, *impulse, saved->live);
}

#define b2AllZeroW BY_LINE(ALL_ZERO)
#define ALL_ZERO_662 upstream_all_zero
#define ALL_ZERO_2021(values)                                                                      \
    ROLL_LIVE_LANES(live_halves(values), Rolling,                                                  \
                    ((Rolling){live_halves(values), bA.w, bB.w, c->rollingImpulse}),               \
                    unroll(&saved, &bA.w, &bB.w, &c->rollingImpulse))
#define ALL_ZERO_2131(values) bounce_live_lanes(live_halves(values), c->indexA, c->indexB)

#include <contact_solver.c>

_Static_assert(B2_SIMD_WIDTH == 8, "this file is for the AVX2 variant");
_Static_assert(sizeof(b2BodyState) == 8 * sizeof(float),
               "a body is velocity, flags, then the change of pose");

BL_INLINE b2BodyStateW gather(const b2BodyState* states, const int* indices) {
    (void)upstream_gather;
    const float* bodies[8];
    for (int lane = 0; lane < 8; ++lane) {
        bodies[lane] =
            (const float*)(indices[lane] == 0 ? &b2_identityBodyState : states + indices[lane] - 1);
    }
    Quad velocity = load_lanes(bodies, 0), pose = load_lanes(bodies, 4);
    return (b2BodyStateW){
        {velocity.a, velocity.b}, velocity.c, velocity.d, {pose.a, pose.b}, {pose.c, pose.d}};
}

// Writes only the half of a body that the solver changes.
BL_INLINE void scatter(b2BodyState* states, const int* indices, const b2BodyStateW* bodies) {
    (void)upstream_scatter;
    __m128 velocities[8];
    split_lanes((Quad){bodies->v.X, bodies->v.Y, bodies->w, bodies->flags}, velocities);
    for (int lane = 0; lane < 8; ++lane) {
        if (indices[lane] != 0 && (states[indices[lane] - 1].flags & b2_dynamicFlag) != 0) {
            _mm_storeu_ps((float*)(states + indices[lane] - 1), velocities[lane]);
        }
    }
}
