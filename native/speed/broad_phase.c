// Upstream's search for new pairs, for 8 moved shapes at a time.
//
// Each shape meets the same leaves in the same order as in a search of its own, and upstream's own
// callback judges each. The shapes' lists are separate, so their order among themselves is free.

#include "arena_allocator.h"
#include "ctz.h"
#include "lanes.h"
#include "names.h"
#include "parallel_for.h"

#if BL_DIMENSION == 2
#define PARALLEL_FOR(...) b2ParallelFor(__VA_ARGS__)
#else
#define PARALLEL_FOR(...) b3ParallelFor(__VA_ARGS__, "pairs")
#endif

static void find_pairs(B(World) * world);

static void share_out(B(World) * world, B(ParallelForCallback) * task, int count, void* context) {
    PARALLEL_FOR(world, task, count, 64 / LANES, context);
}

#undef b2ParallelFor
#undef b3ParallelFor
#define b2ParallelFor(world, task, count, range, ...) ((void)task, (void)range, find_pairs(world))
#define b3ParallelFor b2ParallelFor

#include <broad_phase.c>
// So that the look for a pair that is already known is inlined.
#include <table.c>

// That of upstream's own search. The facade keeps every tree shallower.
enum { STACK_SIZE = 1024 };

typedef struct Batch {
    float lower[BL_DIMENSION][LANES], upper[BL_DIMENSION][LANES];
    B(QueryPairContext) queries[LANES];
} Batch;

// A bit for each of the batch's boxes that a node's overlaps.
BL_INLINE int overlaps(const Batch* batch, const B(TreeNode) * node) {
    const float *lower = &node->aabb.lowerBound.x, *upper = &node->aabb.upperBound.x;
    Lanes apart = _mm256_setzero_ps();
    for (int axis = 0; axis < BL_DIMENSION; ++axis) {
        Lanes from = _mm256_loadu_ps(batch->lower[axis]), to = _mm256_loadu_ps(batch->upper[axis]);
        apart = _mm256_or_ps(apart, _mm256_cmp_ps(from, _mm256_set1_ps(upper[axis]), _CMP_GT_OQ));
        apart = _mm256_or_ps(apart, _mm256_cmp_ps(_mm256_set1_ps(lower[axis]), to, _CMP_GT_OQ));
    }
    return ~_mm256_movemask_ps(apart) & -(node->categoryBits != 0);
}

static void search(Batch* batch, int lanes, const B(BroadPhase) * phase, B(BodyType) kind) {
    const B(DynamicTree)* tree = phase->trees + kind;
    if (tree->nodeCount == 0) {
        return;
    }
    const B(TreeNode)* nodes = tree->nodes;
    struct {
        int node, lanes;
    } stack[STACK_SIZE];
    stack[0].node = tree->root;
    stack[0].lanes = lanes & overlaps(batch, nodes + tree->root);
    for (int count = stack[0].lanes != 0; count > 0;) {
        int id = stack[--count].node;
        lanes = stack[count].lanes;
        if (nodes[id].flags & B(_leafNode)) {
            for (; lanes != 0; lanes &= lanes - 1) {
                B(QueryPairContext)* query = batch->queries + B(CTZ32)(lanes);
                query->queryTreeType = kind;
                B(PairQueryCallback)(id, nodes[id].userData, query);
            }
        } else if (count < STACK_SIZE - 1) {
            int children[] = {nodes[id].children.child1, nodes[id].children.child2};
            for (int i = 0; i < 2; ++i) {
                int met = lanes & overlaps(batch, nodes + children[i]);
                stack[count].node = children[i];
                stack[count].lanes = met;
                count += met != 0;
            }
        }
    }
}

typedef struct Search {
    B(World) * world;
    const int* moves; // Places in the engine's array of moves.
} Search;

static void search_batches(int start, int end, int worker, void* context) {
    (void)worker;
    const Search* all = context;
    B(BroadPhase)* phase = &all->world->broadPhase;
    Batch batch = {0};
    for (int first = start * LANES; first < end * LANES; first += LANES) {
        int used = 0, dynamic = 0;
        for (int lane = 0; lane < LANES && first + lane < phase->moveArray.count; ++lane) {
            int move = all->moves[first + lane], key = phase->moveArray.data[move];
            phase->moveResults[move].pairList = NULL;
            if (key == B_CONST(NULL_INDEX)) {
                continue;
            }
            const B(DynamicTree)* tree = phase->trees + B_CONST(PROXY_TYPE)(key);
            const B(TreeNode)* leaf = tree->nodes + B_CONST(PROXY_ID)(key);
            for (int axis = 0; axis < BL_DIMENSION; ++axis) {
                batch.lower[axis][lane] = (&leaf->aabb.lowerBound.x)[axis];
                batch.upper[axis][lane] = (&leaf->aabb.upperBound.x)[axis];
            }
            batch.queries[lane] = (B(QueryPairContext)) {
                .world = all->world, .moveResult = phase->moveResults + move, .queryProxyKey = key,
                .queryShapeIndex = (int)leaf->userData,
#if BL_DIMENSION == 3
                .aabb = leaf->aabb, .compoundShapeIndex = B3_NULL_INDEX,
#endif
            };
            used |= 1 << lane;
            dynamic |= (B_CONST(PROXY_TYPE)(key) == B(_dynamicBody)) << lane;
        }
        search(&batch, dynamic, phase, B(_kinematicBody));
        search(&batch, dynamic, phase, B(_staticBody));
        search(&batch, used, phase, B(_dynamicBody));
    }
}

// Lists the moves so that neighbours in space share a batch. The dynamic tree is in such an order,
// and marks the way to each leaf that a step has moved. Any other move goes at the end.
static void sort_moves(B(World) * world, int* moves) {
    const B(BroadPhase)* phase = &world->broadPhase;
    const B(DynamicTree)* tree = phase->trees + B(_dynamicBody);
    // For each leaf that has moved, its move; the complement once it has been listed.
    int* move_of = B(StackAlloc)(&world->stack, tree->nodeCapacity * sizeof(int), "move of leaf");
#define IS_DYNAMIC(key) (B_CONST(PROXY_TYPE)(key) == B(_dynamicBody))
    const int* keys = phase->moveArray.data;
    for (int move = 0; move < phase->moveArray.count; ++move) {
        if (IS_DYNAMIC(keys[move])) {
            move_of[B_CONST(PROXY_ID)(keys[move])] = move;
        }
    }
    int stack[STACK_SIZE], count = tree->nodeCount > 0;
    stack[0] = tree->root;
    while (count > 0) {
        int id = stack[--count];
        const B(TreeNode)* node = tree->nodes + id;
        if (node->flags & B(_leafNode)) {
            if (B(GetBit)(phase->movedProxies + B(_dynamicBody), id)) {
                *moves++ = move_of[id];
                move_of[id] = ~move_of[id];
            }
        } else if ((node->flags & B(_enlargedNode)) && count < STACK_SIZE - 1) {
            stack[count++] = node->children.child1;
            stack[count++] = node->children.child2;
        }
    }
    for (int move = 0; move < phase->moveArray.count; ++move) {
        if (!IS_DYNAMIC(keys[move]) || move_of[B_CONST(PROXY_ID)(keys[move])] != ~move) {
            *moves++ = move;
        }
    }
    B(StackFree)(&world->stack, move_of);
}

static void find_pairs(B(World) * world) {
    B(BroadPhase)* phase = &world->broadPhase;
    int count = phase->moveArray.count;
    int* moves = B(StackAlloc)(&world->stack, count * sizeof(int), "sorted moves");
    sort_moves(world, moves);
    share_out(world, search_batches, (count + LANES - 1) / LANES, &(Search){world, moves});
    B(StackFree)(&world->stack, moves);
#if BL_DIMENSION == 3
    // Box3D drops the pairs for which it has no room, so then the order does count.
    if (b3AtomicLoadInt(&phase->movePairIndex) > phase->movePairCapacity) {
        b3AtomicStoreInt(&phase->movePairIndex, 0);
        b3FindPairsTask(0, count, 0, world);
    }
#endif
}
