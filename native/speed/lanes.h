// What the two contact solvers share. Each includes upstream's contact_solver.c behind macros that
// hook a few of its calls, and must give the very bits of upstream's default 4-lane build.

#pragma once

#include <stdbool.h>

// `WIDE(add_ps)` is that instruction for as many lanes as there are.
#if defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define WIDE(name) _mm256_##name
typedef __m256 Lanes;
#else
#include <emmintrin.h>
#define LANES 4
#define WIDE(name) _mm_##name
typedef __m128 Lanes;
#endif

#if defined(_MSC_VER)
#define BL_INLINE static __forceinline
#else
#define BL_INLINE static inline __attribute__((always_inline))
#endif

// Expands to `name_<line>`, so that one word of upstream's can mean something else on each line
// that uses it. The source digest fixes the lines, and a use without a meaning does not compile.
#define BY_LINE(name) BY_LINE_EXPAND(name, __LINE__)
#define BY_LINE_EXPAND(name, line) BY_LINE_PASTE(name, line)
#define BY_LINE_PASTE(name, line) name##_##line

// Upstream skips rolling resistance and restitution for 4 contacts at a time when none of them has
// any, and the skip shows. Not skipping clears the impulse that a contact kept from when it had
// rolling resistance, and in Box3D applies motion locks once more. So the choice must be made for
// the same 4. A lane is "live" when upstream would not skip it; a mask has all bits set in those.

BL_INLINE bool none_live(Lanes live) {
    return WIDE(movemask_ps)(live) == 0;
}

// Stands for `AllZeroW(x)` in `if (AllZeroW(x) == false) { block }`, making it
// `if (some lane is live) for (save; once; restore) if (false == false) { block }`.
// `restore` takes back what the block did to the other lanes.
#define ROLL_LIVE_LANES(live, Saved, save, restore)                                                \
    !none_live(live)) for (Saved saved = save, *once = &saved; once; restore, once = 0) if (false

// Stands for `AllZeroW(x)` in the restitution pass. That pass is the last to use a constraint's
// bodies, so the other lanes simply lose theirs: index 0 is no body, and is never written.
BL_INLINE bool bounce_live_lanes(Lanes live, int* indexA, int* indexB) {
    if (none_live(live)) {
        return true;
    }
    WIDE(storeu_ps)((float*)indexA, WIDE(and_ps)(live, WIDE(loadu_ps)((float*)indexA)));
    WIDE(storeu_ps)((float*)indexB, WIDE(and_ps)(live, WIDE(loadu_ps)((float*)indexB)));
    return false;
}

typedef struct Quad {
    Lanes a, b, c, d;
} Quad;

// A 4 by 4 transpose in each 128-bit half. Turns 4 floats of each body, with body n and any body
// n + 4 in member n, into 4 vectors with a lane per body, and back.
BL_INLINE Quad transpose(Quad in) {
    Lanes low01 = WIDE(unpacklo_ps)(in.a, in.b), high01 = WIDE(unpackhi_ps)(in.a, in.b);
    Lanes low23 = WIDE(unpacklo_ps)(in.c, in.d), high23 = WIDE(unpackhi_ps)(in.c, in.d);
    return (Quad){
        WIDE(shuffle_ps)(low01, low23, _MM_SHUFFLE(1, 0, 1, 0)),
        WIDE(shuffle_ps)(low01, low23, _MM_SHUFFLE(3, 2, 3, 2)),
        WIDE(shuffle_ps)(high01, high23, _MM_SHUFFLE(1, 0, 1, 0)),
        WIDE(shuffle_ps)(high01, high23, _MM_SHUFFLE(3, 2, 3, 2)),
    };
}

#if LANES == 8

BL_INLINE Lanes load_row(const float* const* body, int first) {
    Lanes low = _mm256_castps128_ps256(_mm_loadu_ps(body[0] + first));
    return _mm256_insertf128_ps(low, _mm_loadu_ps(body[4] + first), 1);
}

BL_INLINE void split_row(Lanes row, __m128* body) {
    body[0] = _mm256_castps256_ps128(row);
    body[4] = _mm256_extractf128_ps(row, 1);
}

BL_INLINE Lanes choose(Lanes mask, Lanes set, Lanes clear) {
    return _mm256_blendv_ps(clear, set, mask);
}

BL_INLINE Lanes is_zero(Lanes values) {
    return _mm256_cmp_ps(values, _mm256_setzero_ps(), _CMP_EQ_OQ);
}

#else

BL_INLINE Lanes load_row(const float* const* body, int first) {
    return _mm_loadu_ps(body[0] + first);
}

BL_INLINE void split_row(Lanes row, __m128* body) {
    body[0] = row;
}

BL_INLINE Lanes choose(Lanes mask, Lanes set, Lanes clear) {
    return _mm_or_ps(_mm_and_ps(mask, set), _mm_andnot_ps(mask, clear));
}

BL_INLINE Lanes is_zero(Lanes values) {
    return _mm_cmpeq_ps(values, _mm_setzero_ps());
}

#endif

// Floats `first` to `first + 3` of each body, a lane per body.
BL_INLINE Quad load_lanes(const float* const bodies[LANES], int first) {
    return transpose((Quad){load_row(bodies, first), load_row(bodies + 1, first),
                            load_row(bodies + 2, first), load_row(bodies + 3, first)});
}

// The reverse of `load_lanes`: 4 floats for each body.
BL_INLINE void split_lanes(Quad lanes, __m128 bodies[LANES]) {
    Quad rows = transpose(lanes);
    split_row(rows.a, bodies);
    split_row(rows.b, bodies + 1);
    split_row(rows.c, bodies + 2);
    split_row(rows.d, bodies + 3);
}
