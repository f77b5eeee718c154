// What the two 8-lane contact solvers share. Each includes upstream's contact_solver.c behind
// macros that hook a few of its calls, and must give the very bits of upstream's default 4-lane
// build.

#pragma once

#include <immintrin.h>
#include <stdbool.h>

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

BL_INLINE bool none_live(__m256 live) {
    return _mm256_movemask_ps(live) == 0;
}

// Stands for `AllZeroW(x)` in `if (AllZeroW(x) == false) { block }`, making it
// `if (some lane is live) for (save; once; restore) if (false == false) { block }`.
// `restore` takes back what the block did to the other lanes.
#define ROLL_LIVE_LANES(live, Saved, save, restore)                                                \
    !none_live(live)) for (Saved saved = save, *once = &saved; once; restore, once = 0) if (false

// Stands for `AllZeroW(x)` in the restitution pass. That pass is the last to use a constraint's
// bodies, so the other lanes simply lose theirs: index 0 is no body, and is never written.
BL_INLINE bool bounce_live_lanes(__m256 live, int* indexA, int* indexB) {
    if (none_live(live)) {
        return true;
    }
    __m256i mask = _mm256_castps_si256(live);
    _mm256_storeu_si256((__m256i*)indexA,
                        _mm256_and_si256(mask, _mm256_loadu_si256((__m256i*)indexA)));
    _mm256_storeu_si256((__m256i*)indexB,
                        _mm256_and_si256(mask, _mm256_loadu_si256((__m256i*)indexB)));
    return false;
}

typedef struct Quad {
    __m256 a, b, c, d;
} Quad;

// A 4 by 4 transpose in each 128-bit half. Turns 4 floats of each of 8 bodies, with bodies n and
// n + 4 in member n, into 4 vectors with a lane per body, and back.
BL_INLINE Quad transpose(Quad in) {
    __m256 low01 = _mm256_unpacklo_ps(in.a, in.b), high01 = _mm256_unpackhi_ps(in.a, in.b);
    __m256 low23 = _mm256_unpacklo_ps(in.c, in.d), high23 = _mm256_unpackhi_ps(in.c, in.d);
    return (Quad){
        _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(1, 0, 1, 0)),
        _mm256_shuffle_ps(low01, low23, _MM_SHUFFLE(3, 2, 3, 2)),
        _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(1, 0, 1, 0)),
        _mm256_shuffle_ps(high01, high23, _MM_SHUFFLE(3, 2, 3, 2)),
    };
}

BL_INLINE __m256 load_pair(const float* low, const float* high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

// Floats `first` to `first + 3` of 8 bodies, a lane per body.
BL_INLINE Quad load_lanes(const float* const bodies[8], int first) {
    return transpose((Quad){
        load_pair(bodies[0] + first, bodies[4] + first),
        load_pair(bodies[1] + first, bodies[5] + first),
        load_pair(bodies[2] + first, bodies[6] + first),
        load_pair(bodies[3] + first, bodies[7] + first),
    });
}

// The reverse of `load_lanes`: 4 floats for each body.
BL_INLINE void split_lanes(Quad lanes, __m128 bodies[8]) {
    Quad pairs = transpose(lanes);
    const __m256 rows[4] = {pairs.a, pairs.b, pairs.c, pairs.d};
    for (int n = 0; n < 4; ++n) {
        bodies[n] = _mm256_castps256_ps128(rows[n]);
        bodies[n + 4] = _mm256_extractf128_ps(rows[n], 1);
    }
}
