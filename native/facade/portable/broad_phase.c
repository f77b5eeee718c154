// The bounds of shapes, the three trees and the sensors. A tree's form decides the order in which
// pairs are found, and the ids of its nodes decide which shape of a pair comes first.

#include "portable/coder.h"

// Deeper than the facade lets a tree get, and safe from the engine's stacks of 1,024 nodes.
#define MAX_HEIGHT 700

// Marks, while reading, a node that is in the free list.
#define FREE_MARK 1

static int kind_of(const Coder* coder, const B(Shape) * shape) {
    const B(Body)* body = body_at(coder->world, shape->bodyId);
    return body->setIndex == B(_disabledSet) ? NONE : (int)body->type;
}

// How many free nodes come before the run that has never been used, which ends the list. Where that
// run ends makes no difference, since a full tree grows by another.
static int count_used_free_nodes(const B(DynamicTree) * tree) {
    int count = 0, before_run = 0, last = NONE;
    for (int node = tree->freeList; node != NONE; last = node, node = tree->nodes[node].next) {
        before_run = node == last + 1 ? before_run : count;
        count += 1;
    }
    return last == tree->nodeCapacity - 1 ? before_run : count;
}

static bool is_unclaimed(const B(TreeNode) * node) {
    return node->flags == 0 && node->height != FREE_MARK;
}

static void code_free_nodes(Coder* coder, B(DynamicTree) * tree, int leaves, Numbering* ids) {
    int known = KNOWN(coder, count_used_free_nodes(tree));
    int count = bl_code_length(coder, known, 2 * coder->limits.shapes);
    int in_tree = B(MaxInt)(0, 2 * leaves - 1);
    *ids = (Numbering){.count = count + in_tree};
    if (coder->reading) {
        B(DynamicTree_Destroy)(tree);
        *tree = B(DynamicTree_Create)(ids->count / 2 + 2);
        tree->nodeCount = in_tree, tree->proxyCount = leaves;
    }
    int32_t* link = &tree->freeList;
    FOR_EACH_KNOWN(coder, i, count) {
        int node = bl_code_slot(coder, ids, *link);
        if (coder->reading) {
            REQUIRE(coder, is_unclaimed(tree->nodes + node), "a node is free twice");
            tree->nodes[node].height = FREE_MARK;
            *link = node;
        }
        link = &tree->nodes[node].next;
    }
    if (coder->reading) {
        *link = ids->count;
    }
}

static B(AABB) widened(B(AABB) box, float margin) {
    Vec corner = vec_in((float[]){margin, margin, margin});
    return (B(AABB)){B(Sub)(box.lowerBound, corner), B(Add)(box.upperBound, corner)};
}

static bool is_box_around(B(AABB) box, B(AABB) inner) {
    return bl_are_in_range(&box, sizeof box) && B(AABB_Contains)(box, inner);
}

static void code_leaf(Coder* coder, B(Shape) * shape, int kind, Numbering* ids) {
    bl_world* world = coder->world;
    B(Transform) pose = sim_of(world, body_at(world, shape->bodyId))->transform;
    B(AABB) guess = B(ComputeFatShapeAABB)(shape, pose, B_CONST(SPECULATIVE_DISTANCE));
    CODE(coder, shape->aabb, &guess);
    bool is_static = kind == B(_staticBody);
    guess = widened(shape->aabb, is_static ? B_CONST(SPECULATIVE_DISTANCE) : shape->aabbMargin);
    CODE(coder, shape->fatAABB, &guess);
    B(AABB) corner = {shape->aabb.lowerBound, shape->aabb.lowerBound};
    REQUIRE(coder, is_box_around(shape->aabb, corner) && is_box_around(shape->fatAABB, shape->aabb),
            "a shape's bounds are inside out or too large");

    int id = bl_code_slot(coder, ids, B_CONST(PROXY_ID)(shape->proxyKey));
    B(TreeNode)* leaf = world->native->broadPhase.trees[kind].nodes + id;
    if (coder->reading) {
        REQUIRE(coder, is_unclaimed(leaf), "a node is used twice");
        *leaf = (B(TreeNode)){.aabb = shape->fatAABB,
                              .categoryBits = shape->filter.categoryBits,
                              .userData = (uint64_t)shape->id,
                              .parent = id,
                              .flags = B(_allocatedNode) | B(_leafNode)};
        shape->proxyKey = B_CONST(PROXY_KEY)(id, kind);
    }
    REQUIRE(coder, !shape->enlargedAABB && memcmp(&leaf->aabb, &shape->fatAABB, sizeof guess) == 0,
            "a leaf is not its shape's size");
}

// A node and all below it. Until it has been reached, a leaf that is read is its own parent.
static void code_branch(Coder* coder, B(TreeNode) * nodes, int32_t* link, int parent, int depth) {
    int id = bl_code_slot(coder, &coder->nodes, *link);
    REQUIRE(coder, depth <= MAX_HEIGHT, "a tree is too deep");
    B(TreeNode)* node = nodes + id;
    bool is_leaf = node->flags & B(_leafNode);
    if (coder->reading) {
        REQUIRE(coder, is_leaf ? node->parent == id : is_unclaimed(node), "a node is used twice");
        *link = id, node->parent = parent, node->flags |= B(_allocatedNode);
        coder->nodes_reached += 1;
    }
    if (is_leaf) {
        return;
    }
    if (code_flag(coder, node->flags & B(_enlargedNode))) {
        REQUIRE(coder, parent == NONE || (nodes[parent].flags & B(_enlargedNode)),
                "a node is enlarged, and its parent is not");
        if (coder->reading) {
            node->flags |= B(_enlargedNode);
        }
    }
    code_branch(coder, nodes, &node->children.child1, id, depth + 1);
    code_branch(coder, nodes, &node->children.child2, id, depth + 1);
    if (coder->fault != NULL) {
        return;
    }

    const B(TreeNode)* first = nodes + node->children.child1,
                       *second = nodes + node->children.child2;
    B(AABB) both = B(AABB_Union)(first->aabb, second->aabb);
    CODE(coder, node->aabb, &both);
    int height = 1 + B(MaxInt)(first->height, second->height);
    if (coder->reading) {
        node->height = (uint16_t)height;
        node->categoryBits = first->categoryBits | second->categoryBits;
    }
    REQUIRE(coder, is_box_around(node->aabb, both) && node->height == height,
            "a node does not hold its children");
}

// The leaves that the next step searches around, in its order.
static void code_moves(Coder* coder, Numbering* ids) {
    B(BroadPhase)* phase = &coder->world->native->broadPhase;
    FOR_EACH_CODED(coder, i, phase->moveArray.count, coder->shapes.count) {
        int key = KNOWN(coder, phase->moveArray.data[i]);
        int kind = bl_code_number(coder, B_CONST(PROXY_TYPE)(key), B(_dynamicBody));
        int id = bl_code_slot(coder, ids + kind, B_CONST(PROXY_ID)(key));
        if (coder->reading) {
            REQUIRE(coder,
                    (phase->trees[kind].nodes[id].flags & B(_leafNode)) &&
                        !B(GetBit)(phase->movedProxies + kind, (uint32_t)id),
                    "what has moved is no leaf, or is named twice");
            B(BufferMove)(phase, B_CONST(PROXY_KEY)(id, kind));
        }
    }
}

void bl_code_broad_phase(Coder* coder) {
    B(DynamicTree)* trees = coder->world->native->broadPhase.trees;
    int leaves[B(_bodyTypeCount)] = {0};
    FOR_EACH_KNOWN(coder, number, coder->shapes.count) {
        int kind = kind_of(coder, shape_at(coder->world, slot_of(coder->shape_slots, number)));
        if (kind != NONE) {
            leaves[kind] += 1;
        }
    }
    Numbering ids[B(_bodyTypeCount)] = {{0}};
    FOR_EACH_KNOWN(coder, kind, B(_bodyTypeCount)) {
        code_free_nodes(coder, trees + kind, leaves[kind], ids + kind);
    }
    FOR_EACH_KNOWN(coder, number, coder->shapes.count) {
        B(Shape)* shape = shape_at(coder->world, slot_of(coder->shape_slots, number));
        int kind = kind_of(coder, shape);
        if (kind != NONE) {
            code_leaf(coder, shape, kind, ids + kind);
        }
    }
    FOR_EACH_KNOWN(coder, kind, B(_bodyTypeCount)) {
        coder->nodes = (Numbering){.count = ids[kind].count}, coder->nodes_reached = 0;
        if (leaves[kind] > 0) {
            code_branch(coder, trees[kind].nodes, &trees[kind].root, NONE, 0);
        }
        REQUIRE(coder, !coder->reading || coder->nodes_reached == trees[kind].nodeCount,
                "a leaf is not in its tree");
    }
    code_moves(coder, ids);
}

static int compare_ints(const void* a, const void* b) {
    return (*(const int*)a > *(const int*)b) - (*(const int*)a < *(const int*)b);
}

// The visitors that are still there, by number. The caller keeps an end event for each of the rest.
static void list_visitors(const Coder* coder, const B(Sensor) * sensor, B(Array)(int) * numbers) {
    numbers->count = 0;
    for (int i = 0; i < sensor->overlaps2.count; ++i) {
        if (is_present(coder->world, sensor->overlaps2.data[i])) {
            B(Array_Push)(*numbers, coder->shapes.of_slot[sensor->overlaps2.data[i].shapeId]);
        }
    }
    if (numbers->count > 1) {
        qsort(numbers->data, (size_t)numbers->count, sizeof *numbers->data, compare_ints);
    }
}

static void code_sensor(Coder* coder, const B(Shape) * shape, B(Array)(int) * numbers) {
    bl_world* world = coder->world;
    B(Sensor)* sensor = world->native->sensors.data + shape->sensorIndex;
    if (!coder->reading) {
        list_visitors(coder, sensor, numbers);
    }
    int last = NONE;
    FOR_EACH_CODED(coder, i, numbers->count, coder->shapes.count) {
        int slot =
            bl_code_slot(coder, &coder->shapes, KNOWN(coder, coder->shape_slots[numbers->data[i]]));
        if (coder->reading && coder->fault == NULL) {
            const B(Shape)* visitor = shape_at(world, slot);
            REQUIRE(coder, slot > last && visitor->bodyId != shape->bodyId,
                    "a sensor's visitors are out of order, or of its own body");
            REQUIRE(coder, world->sensors.overlaps < coder->limits.contacts,
                    "its sensors have too many visitors");
            B(Array_Push)(sensor->overlaps2, ((B(Visitor)){slot, visitor->generation}));
            world->sensors.overlaps += 1;
            last = slot;
        }
    }
}

void bl_code_sensors(Coder* coder) {
    B(Array)(int) numbers = {0};
    FOR_EACH_KNOWN(coder, number, coder->shapes.count) {
        const B(Shape)* shape = shape_at(coder->world, slot_of(coder->shape_slots, number));
        if (shape->sensorIndex != NONE) {
            code_sensor(coder, shape, &numbers);
        }
    }
    B(Array_Destroy)(numbers);
    if (coder->reading) {
        bl_sensors_stir_all(coder->world);
    }
}
