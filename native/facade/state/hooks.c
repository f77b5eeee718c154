// The engine's calls that change what is not awake. The build sends them through here, where they
// are noted and passed on. See build/changes.rs.

#include "state/changes.h"

// Above the bound that the facade keeps between its calls, so that this acts only within one.
// Shapes that coincide deepen a tree by one level each, and past 1,024 even a rebuild loses some.
#define MAX_TREE_HEIGHT 512

// Upstream's own functions, under the names that the build gives them.
int bl_upstream_AllocId(B(IdPool) * pool);
void bl_upstream_FreeId(B(IdPool) * pool, int id);
void bl_upstream_DestroyContact(B(World) * native, B(Contact) * contact, bool wake);
void bl_upstream_WakeSolverSet(B(World) * native, int set);
void bl_upstream_TrySleepIsland(B(World) * native, int island);
void bl_upstream_TransferBody(B(World) * native, B(SolverSet) * to, B(SolverSet) * from,
                              B(Body) * body);
void bl_upstream_TransferJoint(B(World) * native, B(SolverSet) * to, B(SolverSet) * from,
                               B(Joint) * joint);
// In dynamic_tree.c.
int bl_best_sibling(const B(DynamicTree) * tree, B(AABB) box);

// The engine keeps all of its worlds in one array.
static B(World) * all_worlds;

// Set once, under the lock on worlds, before any world of the facade's can be stepped.
void bl_hooks_find_worlds(B(World) * any) {
    if (all_worlds == NULL) {
        all_worlds = any - any->worldId;
    }
}

// The world that a pool or a tree is part of. Null for a compound's tree, and in a probe's world.
static bl_world* world_around(const void* part) {
    size_t index = ((uintptr_t)part - (uintptr_t)all_worlds) / sizeof *all_worlds;
    return all_worlds != NULL && index < B_CONST(MAX_WORLDS) ? all_worlds[index].userData : NULL;
}

static bool is_tracked(const bl_world* world) {
    return world != NULL && world->changes->tracking;
}

static int list_of(const bl_world* world, const B(IdPool) * pool) {
    int list = 0;
    while (bl_pool_of(world, list) != pool) {
        ++list;
    }
    return list;
}

int B(AllocId)(B(IdPool) * pool) {
    int id = bl_upstream_AllocId(pool);
    const bl_world* world = world_around(pool);
    if (is_tracked(world)) {
        touch(world, list_of(world, pool), id);
    }
    return id;
}

void B(FreeId)(B(IdPool) * pool, int id) {
    const bl_world* world = world_around(pool);
    if (is_tracked(world)) {
        int list = list_of(world, pool);
        touch(world, list, id);
        touch(world, FREE_IDS + list, pool->freeArray.count);
        touch(world, COLORS, list == BODIES ? id / 64 : NONE);
    }
    bl_upstream_FreeId(pool, id);
}

// A new contact is the first of both of its bodies.
static void note_new_contact(const bl_world* world, const B(Shape) * shape) {
    int key = is_tracked(world) ? body_at(world, shape->bodyId)->headContactKey : NONE;
    if (key != NONE) {
        bl_touch_contact(world, key >> 1);
        bl_note_lengths(world);
    }
}

#if BL_DIMENSION == 2
void bl_create_contact(b2World* native, b2Shape* a, b2Shape* b) {
    b2CreateContact(native, a, b);
    note_new_contact(native->userData, a);
}
#else
void bl_create_contact(b3World* native, b3Shape* a, b3Shape* b, int child) {
    int before = b3GetIdCount(&native->contactIdPool);
    b3CreateContact(native, a, b, child);
    // Two meshes make none.
    if (b3GetIdCount(&native->contactIdPool) > before) {
        note_new_contact(native->userData, a);
    }
}
#endif

void B(DestroyContact)(B(World) * native, B(Contact) * contact, bool wake) {
    const bl_world* world = native->userData;
    bool is_elsewhere = is_tracked(world) && contact->setIndex != B(_awakeSet);
    if (is_tracked(world)) {
        bl_touch_contact(world, contact->contactId);
    }
    bl_upstream_DestroyContact(native, contact, wake);
    if (is_elsewhere) {
        bl_note_lengths(world);
    }
}

void B(WakeSolverSet)(B(World) * native, int index) {
    bl_world* world = native->userData;
    const B(SolverSet)* set = native->solverSets.data + index;
    for (int i = 0; world != NULL && native->sensors.count > 0 && i < set->bodySims.count; ++i) {
        FOR_EACH_SHAPE(shape, world, body_at(world, set->bodySims.data[i].bodyId)) {
            bl_sensors_stir(world, shape->id, shape->fatAABB);
        }
    }
    bl_upstream_WakeSolverSet(native, index);
    if (world != NULL) {
        bl_note_lengths(world);
    }
}

void B(TrySleepIsland)(B(World) * native, int island) {
    const bl_world* world = native->userData;
    bl_upstream_TrySleepIsland(native, island);
    if (world != NULL) {
        bl_touch_sleeping_set(world, native->islands.data[island].setIndex);
        bl_note_lengths(world);
    }
}

void B(TransferBody)(B(World) * native, B(SolverSet) * to, B(SolverSet) * from, B(Body) * body) {
    const bl_world* world = native->userData;
    if (is_tracked(world)) {
        bl_mark_mover(world, body->id, TOUCHED);
    }
    bl_upstream_TransferBody(native, to, from, body);
    if (world != NULL) {
        bl_note_lengths(world);
    }
}

void B(TransferJoint)(B(World) * native, B(SolverSet) * to, B(SolverSet) * from, B(Joint) * joint) {
    const bl_world* world = native->userData;
    if (world != NULL) {
        bl_touch_joint(world, joint->jointId);
    }
    bl_upstream_TransferJoint(native, to, from, joint);
    if (world != NULL) {
        bl_touch_joint(world, joint->jointId);
        bl_note_lengths(world);
    }
}

static int kind_of(const bl_world* world, const B(DynamicTree) * tree) {
    return (int)(tree - world->native->broadPhase.trees);
}

static void touch_family(const bl_world* world, const B(DynamicTree) * tree, int node, int depth) {
    touch(world, NODES + kind_of(world, tree), node);
    if (depth > 0 && !(tree->nodes[node].flags & B(_leafNode))) {
        touch_family(world, tree, tree->nodes[node].children.child1, depth - 1);
        touch_family(world, tree, tree->nodes[node].children.child2, depth - 1);
    }
}

// A node and its ancestors, each with `depth` generations below it.
static void touch_path(const bl_world* world, const B(DynamicTree) * tree, int node, int depth) {
    for (; is_tracked(world) && node != NONE; node = tree->nodes[node].parent) {
        touch_family(world, tree, node, depth);
    }
}

// A shape's leaf is about to be taken out of its tree.
static void note_leaving(bl_world* world, const B(DynamicTree) * tree, int proxy) {
    if (world != NULL) {
        int shape = (int)tree->nodes[proxy].userData;
        touch(world, SHAPES, shape);
        touch_path(world, tree, proxy, 1);
        bl_sensors_stir(world, shape, tree->nodes[proxy].aabb);
    }
}

void bl_tree_rebuild_all(B(DynamicTree) * tree) {
    const bl_world* world = world_around(tree);
    if (world != NULL) {
        bl_touch_range(world, NODES + kind_of(world, tree), 0, tree->nodeCapacity);
    }
    B(DynamicTree_Rebuild)(tree, true);
}

int bl_tree_insert(B(DynamicTree) * tree, B(AABB) box, uint64_t categories, uint64_t shape) {
    const bl_world* world = world_around(tree);
    int capacity = tree->nodeCapacity, first_free = tree->freeList;
    if (is_tracked(world)) {
        int list = NODES + kind_of(world, tree);
        touch(world, SHAPES, (int)shape);
        // It takes two free nodes, and on its way up swaps children with grandchildren.
        touch(world, list, first_free);
        touch(world, list, first_free == NONE ? NONE : tree->nodes[first_free].next);
        touch_path(world, tree, tree->root == NONE ? NONE : bl_best_sibling(tree, box), 2);
    }
    int proxy = B(DynamicTree_CreateProxy)(tree, box, categories, shape);
    if (world != NULL) {
        bl_touch_range(world, NODES + kind_of(world, tree), capacity, tree->nodeCapacity);
    }
    if (B(DynamicTree_GetHeight)(tree) > MAX_TREE_HEIGHT) {
        bl_tree_rebuild_all(tree);
    }
    return proxy;
}

void bl_tree_remove(B(DynamicTree) * tree, int proxy) {
    note_leaving(world_around(tree), tree, proxy);
    B(DynamicTree_DestroyProxy)(tree, proxy);
}

void bl_tree_move(B(DynamicTree) * tree, int proxy, B(AABB) box) {
    bl_world* world = world_around(tree);
    note_leaving(world, tree, proxy);
    B(DynamicTree_MoveProxy)(tree, proxy, box);
    touch_path(world, tree, proxy, 1);
}

// The engine asks only for a partial one, which puts together the same nodes that it took apart.
int bl_tree_rebuild(B(DynamicTree) * tree, bool all) {
    const bl_world* world = world_around(tree);
    if (world != NULL) {
        bl_mark_enlarged(world, kind_of(world, tree), TOUCHED);
    }
    return B(DynamicTree_Rebuild)(tree, all);
}

#if BL_DIMENSION == 3
// Box3D gives each world its own copy of a hull, and frees it with its last shape. A world of the
// facade's borrows hulls as it does meshes, so that its images can point at them.
const b3HullData* bl_take_hull(b3World* native, const b3HullData* hull) {
    return native->userData != NULL ? hull : b3AddHullToDatabase(native, hull);
}

void bl_release_hull(b3World* native, const b3HullData* hull) {
    if (native->userData == NULL) {
        b3RemoveHullFromDatabase(native, hull);
    }
}
#endif
