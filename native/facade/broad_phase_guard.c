// What must follow when an edit puts a shape somewhere: the engine expects shapes to arrive by
// moving, a few at a time.

#include "engine.h"

// A walk of a tree has a stack of 1,024 nodes, and loses shapes or hangs past it.
#define MAX_TREE_HEIGHT 256

// A pair that is looked at and filtered out costs time alone, so it counts for less.
#define LOOKS_PER_PAIR 64

void bl_keep_trees_shallow(bl_world* world) {
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        B(DynamicTree)* tree = world->native->broadPhase.trees + kind;
        if (B(DynamicTree_GetHeight)(tree) > MAX_TREE_HEIGHT) {
            B(DynamicTree_Rebuild)(tree, true);
        }
    }
}

typedef struct Visit {
    const bl_world* world;
    const B(Shape) * shape;
    int tree;
    int64_t budget;
} Visit;

static bool wake_sleeper(int proxy, uint64_t index, void* context) {
    (void)proxy;
    const Visit* visit = context;
    const B(Shape)* other = shape_at(visit->world, (int)index);
    if (B(ShouldShapesCollide)(visit->shape->filter, other->filter)) {
        B(WakeBody)(visit->world->native, body_at(visit->world, other->bodyId));
    }
    return true;
}

// The engine collides a pair only while one side is awake, which a static shape never is.
void bl_shape_placed(bl_world* world, const B(Shape) * shape) {
    if (shape->proxyKey == NONE) {
        return;
    }
    world->placed += 1;
    bl_keep_trees_shallow(world);

    bool any_asleep = B(GetIdCount)(&world->native->solverSetIdPool) > B(_firstSleepingSet);
    bool is_static = body_at(world, shape->bodyId)->type == B(_staticBody);
    if (any_asleep && is_static && shape->sensorIndex == NONE) {
        Visit visit = {.world = world, .shape = shape};
        B(DynamicTree)* tree = world->native->broadPhase.trees + B(_dynamicBody);
        QUERY_TREE(tree, shape->fatAABB, UINT64_MAX, wake_sleeper, &visit);
    }
}

static bool count_pair(int proxy, uint64_t index, void* context) {
    Visit* visit = context;
    const B(Shape)* shape = visit->shape, *other = shape_at(visit->world, (int)index);
    const B(BitSet)* moved = visit->world->native->broadPhase.movedProxies + visit->tree;
    bool counted_by_other = other->id < shape->id && B(GetBit)(moved, (uint32_t)proxy);
    bool can_meet = visit->tree == B(_dynamicBody) ||
                    B_CONST(PROXY_TYPE)(shape->proxyKey) == B(_dynamicBody) ||
                    shape->sensorIndex != NONE || other->sensorIndex != NONE;
    bool is_pair = can_meet && !counted_by_other && other->bodyId != shape->bodyId &&
                   B(ShouldShapesCollide)(shape->filter, other->filter);
    visit->budget -= is_pair ? LOOKS_PER_PAIR : 1;
    return visit->budget >= 0;
}

// Bodies heaped on one spot make pairs by the square of their number, until memory runs out.
int bl_world_crowded(const bl_world* world, int limit) {
    B(World)* native = world->native;
    int64_t held = B(GetIdCount)(&native->contactIdPool);
    if (held + world->placed * B(GetIdCount)(&native->shapeIdPool) <= limit) {
        return false;
    }
    if (held > limit || world->placed == 0) {
        return held > limit;
    }

    B(BroadPhase)* phase = &native->broadPhase;
    Visit visit = {.world = world, .budget = (int64_t)limit * LOOKS_PER_PAIR};
    for (int i = 0; i < phase->moveArray.count && visit.budget >= 0; ++i) {
        int key = phase->moveArray.data[i];
        if (key == NONE) {
            continue;
        }
        B(DynamicTree)* own = phase->trees + B_CONST(PROXY_TYPE)(key);
        visit.shape = shape_at(world, (int)B(DynamicTree_GetUserData)(own, B_CONST(PROXY_ID)(key)));
        for (visit.tree = 0; visit.tree < B(_bodyTypeCount); ++visit.tree) {
            QUERY_TREE(phase->trees + visit.tree, visit.shape->fatAABB, UINT64_MAX, count_pair,
                       &visit);
        }
    }
    return visit.budget < 0;
}
