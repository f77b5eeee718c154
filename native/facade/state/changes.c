// Marking the pages that hold a body, a contact or a joint.

#include "state/changes.h"

B(IdPool) * bl_pool_of(const bl_world* world, int list) {
    B(World)* native = world->native;
    B(IdPool) * pools[] = {&native->bodyIdPool,  &native->shapeIdPool,  &native->contactIdPool,
                           &native->jointIdPool, &native->islandIdPool, &native->solverSetIdPool};
    return pools[list];
}

Array bl_array_of(const bl_world* world, int list) {
    B(World)* native = world->native;
    B(SolverSet)* fixed = set_at(world, B(_staticSet)), *disabled = set_at(world, B(_disabledSet));
    switch (list) {
    case BODIES:
        return ARRAY(native->bodies);
    case SHAPES:
        return ARRAY(native->shapes);
    case CONTACTS:
        return ARRAY(native->contacts);
    case JOINTS:
        return ARRAY(native->joints);
    case ISLANDS:
        return ARRAY(native->islands);
    case SETS:
        return ARRAY(native->solverSets);
    case SENSORS:
        return ARRAY(native->sensors);
    case STATIC_BODIES:
        return ARRAY(fixed->bodySims);
    case DISABLED_BODIES:
        return ARRAY(disabled->bodySims);
    case STATIC_JOINTS:
        return ARRAY(fixed->jointSims);
    case DISABLED_JOINTS:
        return ARRAY(disabled->jointSims);
    case DISABLED_CONTACTS:
        return ARRAY(CONTACTS_OF(disabled));
    default:
        break;
    }
    if (list >= FREE_IDS) {
        return ARRAY(bl_pool_of(world, list - FREE_IDS)->freeArray);
    }
    B(DynamicTree)* tree = native->broadPhase.trees + (list - NODES);
    return (Array){(void**)&tree->nodes, &tree->nodeCapacity, &tree->nodeCapacity,
                   sizeof *tree->nodes};
}

int bl_length_of(const bl_world* world, int list) {
    return list == COLORS ? (world->native->bodies.count + 63) / 64
                          : *bl_array_of(world, list).count;
}

void bl_touch_range(const bl_world* world, int list, int start, int end) {
    int shift = page_shift(list);
    for (int i = start; world->changes->tracking && i < end; i = ((i >> shift) + 1) << shift) {
        touch(world, list, i);
    }
}

void bl_mark_mover(const bl_world* world, int body, uint8_t level) {
    mark(world, BODIES, body, level);
    mark(world, COLORS, body / 64, level);
    FOR_EACH_SHAPE(shape, world, body_at(world, body)) {
        mark(world, SHAPES, shape->id, level);
    }
}

void bl_touch_sleeping_set(const bl_world* world, int index) {
    if (index < B(_firstSleepingSet) || !world->changes->tracking) {
        return;
    }
    const B(World)* native = world->native;
    const B(SolverSet)* set = set_at(world, index);
    touch(world, SETS, index);
    for (int i = 0; i < set->bodySims.count; ++i) {
        const B(Body)* body = body_at(world, set->bodySims.data[i].bodyId);
        bl_mark_mover(world, body->id, TOUCHED);
        touch(world, ISLANDS, body->islandId);
        FOR_EACH_EDGE(Contact, contact, native->contacts, body->headContactKey) {
            touch(world, CONTACTS, contact->contactId);
        }
        FOR_EACH_EDGE(Joint, joint, native->joints, body->headJointKey) {
            touch(world, JOINTS, joint->jointId);
        }
    }
}

// `fixed` and `disabled` are the lists that hold such a record for the two sets that have one.
static void touch_place(const bl_world* world, int set, int place, int fixed, int disabled) {
    if (set == B(_staticSet) || set == B(_disabledSet)) {
        touch(world, set == B(_staticSet) ? fixed : disabled, place);
    }
    bl_touch_sleeping_set(world, set);
}

#define TOUCH_EDGES(world, list, item)                                                             \
    for (int side = 0; side < 2; ++side) {                                                         \
        touch(world, BODIES, (item)->edges[side].bodyId);                                          \
        touch(world, list, (item)->edges[side].prevKey >> 1);                                      \
        touch(world, list, (item)->edges[side].nextKey >> 1);                                      \
    }

_Static_assert(NONE >> 1 == NONE, "the key of no edge is of no contact or joint");

void bl_touch_body(const bl_world* world, int index) {
    const B(Body)* body = body_at(world, index);
    touch(world, BODIES, index);
    touch_place(world, body->setIndex, body->localIndex, STATIC_BODIES, DISABLED_BODIES);
}

void bl_touch_shape(const bl_world* world, int index) {
    const B(Shape)* shape = shape_at(world, index);
    touch(world, SHAPES, index);
    touch(world, SHAPES, shape->prevShapeId);
    touch(world, SHAPES, shape->nextShapeId);
    touch(world, BODIES, shape->bodyId);
}

void bl_touch_contact(const bl_world* world, int index) {
    const B(Contact)* contact = world->native->contacts.data + index;
    touch(world, CONTACTS, index);
    if (contact->contactId == index) {
        TOUCH_EDGES(world, CONTACTS, contact)
        touch_place(world, contact->setIndex, contact->localIndex, NONE, DISABLED_CONTACTS);
    }
}

void bl_touch_joint(const bl_world* world, int index) {
    const B(Joint)* joint = world->native->joints.data + index;
    touch(world, JOINTS, index);
    if (joint->jointId == index) {
        TOUCH_EDGES(world, JOINTS, joint)
        touch_place(world, joint->setIndex, joint->localIndex, STATIC_JOINTS, DISABLED_JOINTS);
    }
}

// A record that was moved into a gap has left its copy behind, past the end of its list.
static void touch_moved(const bl_world* world, int list, const void* copy) {
    if (list == SENSORS) {
        const B(Shape)* shape = shape_at(world, ((const B(Sensor)*)copy)->shapeId);
        touch(world, SHAPES, shape->id);
        touch(world, SENSORS, shape->sensorIndex);
    } else if (list == DISABLED_CONTACTS) {
        // In Box2D too, the record begins with the id.
        bl_touch_contact(world, *(const int*)copy);
    } else if (list == STATIC_JOINTS || list == DISABLED_JOINTS) {
        bl_touch_joint(world, ((const B(JointSim)*)copy)->jointId);
    } else {
        bl_touch_body(world, ((const B(BodySim)*)copy)->bodyId);
    }
}

void bl_note_lengths(const bl_world* world) {
    for (int list = SENSORS; world->changes->tracking && list <= DISABLED_CONTACTS; ++list) {
        Array array = bl_array_of(world, list);
        int* length = &world->changes->lists[list].length;
        bl_touch_range(world, list, *length, *array.count);
        for (int i = *array.count; i < *length; ++i) {
            touch_moved(world, list, (const char*)*array.data + (size_t)i * array.stride);
        }
        *length = *array.count;
    }
}

// An enlarged node has an enlarged parent, and a tree is never deep enough to overrun the stack.
static void mark_enlarged(Marks* marks, const B(TreeNode) * nodes, int node, uint8_t level) {
    mark_page(marks, node >> page_shift(NODES), level);
    if (nodes[node].flags & B(_enlargedNode)) {
        mark_enlarged(marks, nodes, nodes[node].children.child1, level);
        mark_enlarged(marks, nodes, nodes[node].children.child2, level);
    }
}

void bl_mark_enlarged(const bl_world* world, int kind, uint8_t level) {
    const B(DynamicTree)* tree = world->native->broadPhase.trees + kind;
    if (world->changes->tracking && tree->root != NONE) {
        mark_enlarged(world->changes->lists + NODES + kind, tree->nodes, tree->root, level);
    }
}

static void start_tracking(const bl_world* world) {
    world->changes->tracking = true;
    for (int list = 0; list < LIST_COUNT; ++list) {
        world->changes->lists[list].length = bl_length_of(world, list);
        bl_touch_range(world, list, 0, bl_length_of(world, list));
    }
}

void bl_mark_awake(const bl_world* world) {
    if (!world->changes->tracking) {
        start_tracking(world);
    }
    const B(SolverSet)* awake = set_at(world, B(_awakeSet));
    for (int i = 0; i < awake->bodySims.count; ++i) {
        bl_mark_mover(world, awake->bodySims.data[i].bodyId, AWAKE);
    }
    for (int i = 0; i < CONTACTS_OF(awake).count; ++i) {
        mark(world, CONTACTS, CONTACT_ID(CONTACTS_OF(awake).data[i]), AWAKE);
    }
    for (int i = 0; i < awake->islandSims.count; ++i) {
        const B(Island)* island = world->native->islands.data + awake->islandSims.data[i].islandId;
        mark(world, ISLANDS, island->islandId, AWAKE);
        for (int j = 0; j < island->contacts.count; ++j) {
            mark(world, CONTACTS, island->contacts.data[j].contactId, AWAKE);
        }
        for (int j = 0; j < island->joints.count; ++j) {
            mark(world, JOINTS, island->joints.data[j].jointId, AWAKE);
        }
    }
    bl_mark_enlarged(world, B(_kinematicBody), AWAKE);
    bl_mark_enlarged(world, B(_dynamicBody), AWAKE);
}

void bl_changes_destroy(bl_changes* changes) {
    for (int list = 0; list < LIST_COUNT; ++list) {
        bl_bytes_free(&changes->lists[list].levels);
        B(Array_Destroy)(changes->lists[list].pages);
    }
    free(changes);
}
