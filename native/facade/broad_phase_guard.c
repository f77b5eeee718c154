// What must follow when shapes are put somewhere or fly into a heap: the engine expects them to
// arrive by moving, a few at a time.

#include "heaps.h"
#include "state/changes.h"

// A walk of a tree has a stack of 1,024 nodes, and loses shapes or hangs past it.
#define MAX_TREE_HEIGHT 256

// A pair that is looked at and filtered out costs time alone, so it counts for less.
#define LOOKS_PER_PAIR 64

// A heap that is too large holds 2,000 shapes or more, so a sample this sparse still meets it.
#define SAMPLE_STRIDE 251

void bl_keep_trees_shallow(bl_world* world) {
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        B(DynamicTree)* tree = world->native->broadPhase.trees + kind;
        if (B(DynamicTree_GetHeight)(tree) > MAX_TREE_HEIGHT) {
            bl_tree_rebuild_all(tree);
        }
    }
}

typedef struct Visit {
    const bl_world* world;
    const B(Shape) * shape;
    int tree;
    int64_t budget, pairs;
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
    touch(world, SHAPES, shape->id);
    bl_sensors_stir(world, shape->id, shape->fatAABB);
    if (shape->proxyKey == NONE) {
        return;
    }
    world->placed += 1;
    bl_keep_trees_shallow(world);

    bool any_asleep = bl_world_sleeping_groups(world) > 0;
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
    visit->pairs += is_pair;
    visit->budget -= is_pair ? LOOKS_PER_PAIR : 1;
    return visit->budget >= 0;
}

// Whether every `stride`th shape that has moved makes more than its share of `limit` pairs, and if
// so whether those that can collide or those that cannot took more of it.
static int look_at_pairs(const bl_world* world, int limit, int stride) {
    B(BroadPhase)* phase = &world->native->broadPhase;
    int64_t budget = (int64_t)limit * LOOKS_PER_PAIR / stride;
    Visit visit = {.world = world, .budget = budget};
    for (int i = 0; i < phase->moveArray.count && visit.budget >= 0; i += stride) {
        int key = phase->moveArray.data[i];
        if (key == NONE) {
            continue;
        }
        visit.shape = shape_of_proxy(world, key);
        for (visit.tree = 0; visit.tree < B(_bodyTypeCount); ++visit.tree) {
            QUERY_TREE(phase->trees + visit.tree, visit.shape->fatAABB, UINT64_MAX, count_pair,
                       &visit);
        }
    }
    if (visit.budget >= 0) {
        return BL_ROOMY;
    }
    return 2 * LOOKS_PER_PAIR * visit.pairs >= budget ? BL_MANY_PAIRS : BL_MANY_FILTERED;
}

// The same for all of them. To look at the most that are allowed takes seconds, so a heap that a
// sample has met is first counted in bulk, as if each of its pairs cost the least.
static int crowding_of_moved(const bl_world* world, int limit, int sampled) {
    int64_t looks = (int64_t)limit * LOOKS_PER_PAIR;
    if (sampled != BL_ROOMY && bl_count_overlaps(world, looks) > looks) {
        return sampled;
    }
    return look_at_pairs(world, limit, 1);
}

// A sensor forgets a removed visitor only in the next step, so those must not hold that step up.
static int64_t count_living_overlaps(const bl_world* world) {
    int64_t count = 0;
    for (int i = 0; i < world->native->sensors.count; ++i) {
        const B(Sensor)* sensor = world->native->sensors.data + i;
        for (int j = 0; j < sensor->overlaps2.count; ++j) {
            B(Visitor) visitor = sensor->overlaps2.data[j];
            count +=
                is_present(world, visitor) && shape_at(world, visitor.shapeId)->proxyKey != NONE;
        }
    }
    return count;
}

// Bodies heaped on one spot make pairs by the square of their number, until memory runs out.
int bl_world_crowded(const bl_world* world) {
    int limit = world->max_pairs;
    B(World)* native = world->native;
    int64_t contacts = B(GetIdCount)(&native->contactIdPool);
    int64_t held = contacts + world->sensors.overlaps;
    if (held > limit && contacts + count_living_overlaps(world) > limit) {
        return BL_MANY_PAIRS;
    }
    int64_t shapes = B(GetIdCount)(&native->shapeIdPool);
    bool many_placed = world->placed > 0 && held + world->placed * shapes > limit;
    if (!many_placed && native->broadPhase.moveArray.count * shapes <= limit) {
        return BL_ROOMY;
    }
    // Shapes can also fly into a heap. Counting them all would slow every step of a large world.
    int sampled = look_at_pairs(world, limit / 4, SAMPLE_STRIDE);
    return many_placed || sampled != BL_ROOMY ? crowding_of_moved(world, limit, sampled) : BL_ROOMY;
}

// A step ends here. Contacts are made as the next one begins, which can be refused, but sensors see
// a heap at once. So in a world that will be refused they look no further until it has been
// thinned.
void bl_overlap_sensors(B(World) * native) {
    // A probe's world is not the facade's.
    bl_world* world = native->userData;
    if (world == NULL || native->sensors.count == 0 || bl_world_crowded(world) == BL_ROOMY) {
        B(OverlapSensors)(native);
        return;
    }
    bl_sensors_stir_all(world);
    // What flew through a sensor in this step may be gone by then.
    for (int i = 0; i < native->sensors.count; ++i) {
        native->sensors.data[i].hits.count = 0;
    }
}
