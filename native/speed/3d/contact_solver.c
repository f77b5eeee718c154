// Box3D's own contact solver, on contacts that are sorted by the work that they need, and with AVX2
// 8 lanes wide instead of 4. It gives the same bits.
//
// All the arithmetic is upstream's: this file only decides which contact sits in which lane, and
// moves bodies in and out. The contacts of one graph colour share no dynamic body, so they may be
// solved in any order and company. The rest of the engine still counts in 4-lane "slots", and
// solver.c is compiled to call the `bl_wide_*` functions at the end, which turn slots into "groups"
// of all the lanes (see build/changes.rs).

// The macros below that go by line number do not cover the lines of upstream's asserts.
#undef B3_ENABLE_ASSERT

#include "../spread.h"
#include "body.h"
#include "constraint_graph.h"
#include "contact.h"
#include "contact_solver.h"
#include "ctz.h"
#include "math_internal.h"
#include "physics_world.h"
#include "platform.h"
#include "solver_set.h"

#include <stddef.h>
#include <string.h>

enum { SLOT_LANES = 4, GROUP_SLOTS = LANES / SLOT_LANES, MAX_POINTS = B3_MAX_MANIFOLD_POINTS };

// Ours, at the end of each of upstream's constraints.
typedef struct Extra {
    Lanes rolls, bounces; // The live lanes: see lanes.h.
    int contactIds[LANES];
    int contactCount;
    int pointCount; // Points from here on are empty in every lane, and their memory is not set.
} Extra;

typedef b3ContactConstraintWide Group;
typedef struct b3BodyStateW b3BodyStateW;
BL_INLINE b3BodyStateW gather(const b3BodyState* states, const int* indices);
BL_INLINE void scatter(b3BodyState* states, const int* indices, const b3BodyStateW* bodies);
BL_INLINE int point_limit(Group* group, int point, const b3BodyStateW* a, const b3BodyStateW* b);

// clang-format off
// The first word of the first argument tells upstream's definition, left unused, from a call.
#define b3GatherBodies(first, ...) GATHER_##first, __VA_ARGS__)
#define GATHER_const upstream_gather(const
#define GATHER_states gather(states
#define b3ScatterBodies(first, ...) SCATTER_##first, __VA_ARGS__)
#define SCATTER_b3BodyState upstream_scatter(b3BodyState
#define SCATTER_states scatter(states

// Upstream solves 4 points for every contact, though a ball has one. Its loops stop early here.
#undef B3_MAX_MANIFOLD_POINTS
#define B3_MAX_MANIFOLD_POINTS BY_LINE(POINTS)
#define POINTS_1377 MAX_POINTS]; Extra extra[1 // The last member of a constraint.
#define POINTS_1883 constraint->extra->pointCount // Prepare zeroes a lane's empty points.
#define POINTS_1923 point_limit(c, j, &bA, &bB) // Warm start.
#define POINTS_2013 point_limit(c, pointIndex, &bA, &bB) // Solve.
#define POINTS_2208 point_limit(c, pointIndex, &bA, &bB) // Restitution.
// clang-format on

// All that the rolling resistance block writes.
typedef struct Rolling {
    Lanes spinA[3], spinB[3], impulse[3];
} Rolling;

BL_INLINE void unroll(const Lanes saved[3], Lanes* x, Lanes* y, Lanes* z, Lanes live) {
    *x = choose(live, *x, saved[0]);
    *y = choose(live, *y, saved[1]);
    *z = choose(live, *z, saved[2]);
}

#define XYZ(v) v.X, v.Y, v.Z
#define UNROLL(member, v) unroll(saved.member, &v.X, &v.Y, &v.Z, c->extra->rolls)
#define b3AllZeroW BY_LINE(ALL_ZERO)
#define ALL_ZERO_1044 upstream_all_zero
#define ALL_ZERO_2070(values)                                                                      \
    ROLL_LIVE_LANES(                                                                               \
        c->extra->rolls, Rolling, ((Rolling){{XYZ(bA.w)}, {XYZ(bB.w)}, {XYZ(c->rollingImpulse)}}), \
        (UNROLL(spinA, bA.w), UNROLL(spinB, bB.w), UNROLL(impulse, c->rollingImpulse)))
#define ALL_ZERO_2194(values) bounce_live_lanes(c->extra->bounces, c->indexA, c->indexB)

// Only rolling resistance reads the inverse that prepare computes.
#define b3InvertMatrix(m) BY_LINE(INVERT)(m)
#define INVERT_157 (b3InvertMatrix)
#define INVERT_1868(m) (none_live(constraint->extra->rolls) ? b3Mat3_zero : (b3InvertMatrix)(m))

// Prepare is given one group at a time, so its two loops over colours are plain tests. gcc can
// spread it (see prepare.h) only if they are, and if it is inlined early.
#if CAN_SPREAD
#define while BY_LINE(WHILE)
#define WHILE_60 while
#define WHILE_66 while
#define WHILE_705 while
#define WHILE_711 while
#define WHILE_1638 if
#define WHILE_1644 if
#define WHILE_2269 while
#define WHILE_2274 while
#undef b3PrepareContacts_Convex
#define b3PrepareContacts_Convex upstream_prepare
BL_INLINE void upstream_prepare(b3SolverBlock block, b3StepContext* context);
#endif

// Upstream's SSE2 code, twice as wide.
#if LANES == 8
#undef B3_SIMD_WIDTH
#define B3_SIMD_WIDTH LANES
#define __m128 __m256
#define _mm_add_ps _mm256_add_ps
#define _mm_sub_ps _mm256_sub_ps
#define _mm_mul_ps _mm256_mul_ps
#define _mm_div_ps _mm256_div_ps
#define _mm_sqrt_ps _mm256_sqrt_ps
#define _mm_min_ps _mm256_min_ps
#define _mm_max_ps _mm256_max_ps
#define _mm_and_ps _mm256_and_ps
#define _mm_andnot_ps _mm256_andnot_ps
#define _mm_or_ps _mm256_or_ps
#define _mm_xor_ps _mm256_xor_ps
#define _mm_movemask_ps _mm256_movemask_ps
#define _mm_set1_ps _mm256_set1_ps
#define _mm_setzero_ps _mm256_setzero_ps
#define _mm_setr_ps(a, b, c, d) _mm256_setr_ps(a, b, c, d, 0, 0, 0, 0) // Only in upstream_gather.
#define _mm_cmpeq_ps(a, b) _mm256_cmp_ps(a, b, _CMP_EQ_OQ)
#define _mm_cmpgt_ps(a, b) _mm256_cmp_ps(a, b, _CMP_GT_OS)
#endif

#include <contact_solver.c>

#undef __m128
#undef while

_Static_assert(sizeof(b3BodyState) == 14 * sizeof(float),
               "a body is velocity, the change of pose, then flags");

BL_INLINE b3BodyStateW gather(const b3BodyState* states, const int* indices) {
    (void)upstream_gather;
    const float* bodies[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        bodies[lane] =
            (const float*)(indices[lane] == 0 ? &b3_identityBodyState : states + indices[lane] - 1);
    }
    // The last load overlaps the one before, so as to end with the body.
    Quad p = load_lanes(bodies, 0), q = load_lanes(bodies, 4), r = load_lanes(bodies, 8),
         s = load_lanes(bodies, 10);
    return (b3BodyStateW){.v = {p.a, p.b, p.c},
                          .w = {p.d, q.a, q.b},
                          .dp = {q.c, q.d, r.a},
                          .dq = {{r.b, r.c, r.d}, s.c}};
}

BL_INLINE void scatter(b3BodyState* states, const int* indices, const b3BodyStateW* bodies) {
    (void)upstream_scatter;
    __m128 heads[LANES], tails[LANES];
    split_lanes((Quad){bodies->v.X, bodies->v.Y, bodies->v.Z, bodies->w.X}, heads);
    split_lanes((Quad){bodies->w.Y, bodies->w.Z, bodies->w.Y, bodies->w.Z}, tails);
    for (int lane = 0; lane < LANES; ++lane) {
        uint32_t flags = indices[lane] == 0 ? 0 : states[indices[lane] - 1].flags;
        if ((flags & b3_dynamicFlag) == 0) {
            continue;
        }
        float* velocity = (float*)(states + indices[lane] - 1);
        _mm_storeu_ps(velocity, heads[lane]);
        memcpy(velocity + 4, tails + lane, 2 * sizeof(float));
        // Bit n of the flags locks float n of the velocity.
        for (uint32_t locks = flags & b3_allLocks; locks != 0; locks &= locks - 1) {
            velocity[b3CTZ32(locks)] = 0.0f;
        }
    }
}

// Has the sign bit set in each lane where a component is -0.
BL_INLINE Lanes negative_zeros(b3Vec3W v) {
    Lanes x = WIDE(and_ps)(is_zero(v.X), v.X), y = WIDE(and_ps)(is_zero(v.Y), v.Y);
    return b3OrW(b3OrW(x, y), WIDE(and_ps)(is_zero(v.Z), v.Z));
}

BL_INLINE void prefetch(const void* start, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64) {
        _mm_prefetch((const char*)start + offset, _MM_HINT_T0);
    }
}

// A few thousand contacts outgrow the L2 cache, and the processor's own prefetching loses track
// inside a group. So a part of the next group is fetched with each point of this one.
BL_INLINE void prefetch_next(const Group* group, int point) {
    const size_t share = offsetof(Group, points) / MAX_POINTS;
    prefetch(group[1].points + point, sizeof group->points[point]);
    if (group->extra->pointCount == MAX_POINTS) {
        prefetch((const char*)(group + 1) + point * share, share);
    }
}

// The bound of a loop over points, asked before each. Solving an empty point adds zeros to the
// velocities, which changes nothing unless one of them is -0: only then is the point made and
// solved.
BL_INLINE int point_limit(Group* group, int point, const b3BodyStateW* a, const b3BodyStateW* b) {
    if (point < group->extra->pointCount) {
        prefetch_next(group, point);
    } else if (point < MAX_POINTS) {
        Lanes found = b3OrW(b3OrW(negative_zeros(a->v), negative_zeros(a->w)),
                            b3OrW(negative_zeros(b->v), negative_zeros(b->w)));
        if (!none_live(found)) {
            memset(group->points + point, 0, sizeof group->points[point]);
            group->extra->pointCount += 1;
        }
    }
    return group->extra->pointCount;
}

// Memory. With 8 lanes a slot gets half a group, so a colour with an odd number of slots overruns
// its share. Each colour is therefore moved along by one group more than the colour before.

int bl_wide_slot_size(void) {
    return (sizeof(Group) / sizeof(Lanes) + GROUP_SLOTS - 1) / GROUP_SLOTS * sizeof(Lanes);
}

void* bl_wide_stack_alloc(b3Stack* stack, int size, const char* name) {
    bool isGroups = size > 0 && strcmp(name, "wide contacts") == 0;
    return b3StackAlloc(stack, size + (isGroups ? B3_GRAPH_COLOR_COUNT * (int)sizeof(Group) : 0),
                        name);
}

// The groups whose first slot is in [start, end), both counted from the start of the colour.
static b3SolverBlock groups_of(int colorIndex, int start, int end) {
    int first = (start + GROUP_SLOTS - 1) / GROUP_SLOTS;
    int count = (end + GROUP_SLOTS - 1) / GROUP_SLOTS - first;
    return (b3SolverBlock){.startIndex = colorIndex + first,
                           .count = (uint16_t)count,
                           .colorIndex = (uint8_t)colorIndex};
}

static b3SolverBlock widen(b3SolverBlock slots) {
    return groups_of(slots.colorIndex, slots.startIndex, slots.startIndex + slots.count);
}

// Prepare and store get blocks that run across colours. Returns such a block's part of one colour;
// `colorStart`, the colour's first slot, moves on to the next colour's.
static b3SolverBlock part_of(b3SolverBlock slots, const b3GraphColor* colors, int colorIndex,
                             int* colorStart) {
    int slotCount = (colors[colorIndex].convexContacts.count + SLOT_LANES - 1) / SLOT_LANES;
    int start = slots.startIndex - *colorStart;
    *colorStart += slotCount;
    return groups_of(colorIndex, b3ClampInt(start, 0, slotCount),
                     b3ClampInt(start + slots.count, 0, slotCount));
}

#include "prepare.h"

// Contacts are sorted this many at a time, few enough to be in the cache still when they are
// prepared.
enum { BATCH = 256 };

// The bits of a sort key, under the point count.
enum { BOUNCES = 1, ROLLS = 2, PER_POINT = 4, KEY_COUNT = PER_POINT * (MAX_POINTS + 1) };

// Prepares contacts that begin at a slot, sorted so that a group's lanes need the same work.
static void prepare_batch(const b3StepContext* context, Group* groups, const int* contactIds,
                          int count) {
    uint8_t keys[BATCH], sortedKeys[BATCH];
    int sortedIds[BATCH], starts[KEY_COUNT + 1] = {0};
    for (int slot = 0; slot < count; slot += SLOT_LANES) {
        int end = b3MinInt(slot + SLOT_LANES, count), live = 0;
        for (int i = slot; i < end; ++i) {
            const b3Contact* contact = context->world->contacts.data + contactIds[i];
            live |= (contact->restitution != 0.0f ? BOUNCES : 0) |
                    (contact->rollingResistance != 0.0f ? ROLLS : 0);
            keys[i] = (uint8_t)(PER_POINT * contact->manifolds->pointCount);
        }
        for (int i = slot; i < end; ++i) {
            keys[i] |= (uint8_t)live;
            starts[keys[i] + 1] += 1;
        }
    }
    for (int key = 1; key < KEY_COUNT; ++key) {
        starts[key] += starts[key - 1];
    }
    for (int i = 0; i < count; ++i) {
        int place = starts[keys[i]]++;
        sortedIds[place] = contactIds[i];
        sortedKeys[place] = keys[i];
    }

    if (count % LANES != 0) {
        memset(groups + count / LANES, 0, sizeof(Group));
    }
    for (int i = 0; i < count; ++i) {
        Extra* extra = groups[i / LANES].extra;
        int lane = i % LANES, key = sortedKeys[i];
        memset((float*)&extra->rolls + lane, key & ROLLS ? 0xFF : 0, sizeof(float));
        memset((float*)&extra->bounces + lane, key & BOUNCES ? 0xFF : 0, sizeof(float));
        extra->contactIds[lane] = sortedIds[i];
        extra->contactCount = lane + 1;
        extra->pointCount = key / PER_POINT; // The last lane has the most.
    }

    for (int i = 0; i < count; i += LANES) {
        prepare_group(groups + i / LANES, context, sortedKeys[i] / PER_POINT);
    }
}

void bl_wide_prepare(b3SolverBlock slots, b3StepContext* context) {
    const b3GraphColor* colors = context->graph->colors;
    for (int colorIndex = 0, colorStart = 0; colorIndex < B3_OVERFLOW_INDEX; ++colorIndex) {
        const b3GraphColor* color = colors + colorIndex;
        b3SolverBlock part = part_of(slots, colors, colorIndex, &colorStart);
        int first = LANES * (part.startIndex - colorIndex);
        int end = b3MinInt(first + LANES * part.count, color->convexContacts.count);
        for (int i = first; i < end; i += BATCH) {
            prepare_batch(context, color->wideConstraints + colorIndex + i / LANES,
                          color->convexContacts.data + i, b3MinInt(BATCH, end - i));
        }
    }
}

void bl_wide_warm_start(b3SolverBlock slots, b3StepContext* context) {
    b3WarmStartContacts_Convex(widen(slots), context);
}

void bl_wide_solve(b3SolverBlock slots, b3StepContext* context, bool useBias) {
    b3SolveContacts_Convex(widen(slots), context, useBias);
}

void bl_wide_restitution(b3SolverBlock slots, b3StepContext* context) {
    b3ApplyRestitution_Convex(widen(slots), context);
}

void bl_wide_store(b3SolverBlock slots, b3StepContext* context, int workerIndex) {
    const b3GraphColor* colors = context->graph->colors;
    b3WidePrepareSpan spans[2] = {{0, 0, NULL}, {1, 0, NULL}};
    b3StepContext one = {.world = context->world, .widePrepareSpans = spans};
    for (int colorIndex = 0, colorStart = 0; colorIndex < B3_OVERFLOW_INDEX; ++colorIndex) {
        b3SolverBlock part = part_of(slots, colors, colorIndex, &colorStart);
        for (int i = part.startIndex; i < part.startIndex + part.count; ++i) {
            one.wideConstraints = colors[colorIndex].wideConstraints + i;
            spans[0].count = one.wideConstraints->extra->contactCount;
            spans[0].contacts = one.wideConstraints->extra->contactIds;
            b3StoreImpulses_Convex((b3SolverBlock){.count = 1}, &one, workerIndex);
        }
    }
}
