// Has the compiler run a function of upstream's, written for one body or joint, on 8 at once.
//
// The records are turned into columns, with a lane for each. A loop over the lanes rebuilds one
// record in a local, calls upstream's function on it, and puts the results back in the columns.
// With the call inlined, nothing is left of the locals, and the loop becomes one pass of vector
// instructions. Each lane does upstream's operations in upstream's order, so a compiler that leaves
// the loop as it is gives the same bits.

#pragma once

#include "lanes.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// clang passes a small struct as a short vector, which keeps its vectoriser from such a loop.
#if defined(__GNUC__) && !defined(__clang__)
#define CAN_SPREAD 1
#define INLINES_ALL __attribute__((flatten, noinline))
#define FOR_EACH_LANE(lane) _Pragma("omp simd") for (int lane = 0; lane < LANES; ++lane)
#define UNROLLED _Pragma("GCC unroll 64")
#else
#define CAN_SPREAD 0
#define INLINES_ALL
#define FOR_EACH_LANE(lane) for (int lane = 0; lane < LANES; ++lane)
#define UNROLLED
#endif

// One word of a record, for each lane.
typedef union Column {
    Lanes all;
    float number[LANES];
    uint32_t bits[LANES];
} Column;

#define WORD_OF(Record, field) ((int)(offsetof(Record, field) / sizeof(float)))
#define WORDS_OF(Record) ((int)(sizeof(Record) / sizeof(float)))

// The words of a record from one field to another, both included.
typedef struct Span {
    int first, end;
} Span;

#define SPAN(Record, from, to)                                                                     \
    ((Span){WORD_OF(Record, from), WORD_OF(Record, to) + WORDS_OF(((Record*)0)->to)})

// Words go in fours, and the last four end with the span. So it must have at least that many.
BL_INLINE int quad_at(int word, Span span) {
    return word + 4 < span.end ? word : span.end - 4;
}

BL_INLINE void read_columns(Column* columns, float* const records[LANES], Span span) {
    UNROLLED for (int next = span.first; next < span.end; next += 4) {
        int word = quad_at(next, span);
        Quad quad = load_lanes((const float* const*)records, word);
        columns[word].all = quad.a, columns[word + 1].all = quad.b;
        columns[word + 2].all = quad.c, columns[word + 3].all = quad.d;
    }
}

BL_INLINE void write_columns(const Column* columns, float* const records[LANES], Span span) {
    UNROLLED for (int next = span.first; next < span.end; next += 4) {
        int word = quad_at(next, span);
        const Column* from = columns + word;
        __m128 rows[LANES];
        split_lanes((Quad){from[0].all, from[1].all, from[2].all, from[3].all}, rows);
        UNROLLED for (int lane = 0; lane < LANES; ++lane) {
            _mm_storeu_ps(records[lane] + word, rows[lane]);
        }
    }
}

// These two are for spans of floats.

BL_INLINE void take_lane(void* record, const Column* columns, int lane, Span span) {
    UNROLLED for (int word = span.first; word < span.end; ++word) {
        ((float*)record)[word] = columns[word].number[lane];
    }
}

BL_INLINE void put_lane(const void* record, Column* columns, int lane, Span span) {
    UNROLLED for (int word = span.first; word < span.end; ++word) {
        columns[word].number[lane] = ((const float*)record)[word];
    }
}
