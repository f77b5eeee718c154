// What a character with a mass needs of the solver, to which it is an immovable, kinematic body.

#include "state/changes.h"

typedef struct Apart {
    int body, other;
} Apart;

float bl_read_mobility(const bl_world* world, int index, const float* point, const float* direction,
                       float* velocity) {
    const B(BodySim)* sim = sim_of(world, body_at(world, index));
    vec_out(velocity, B(Body_GetWorldPointVelocity)(body_id(world, index), vec_in(point)));
    Vec arm = B(Sub)(vec_in(point), sim->center);
#if BL_DIMENSION == 2
    float lever = b2Cross(arm, vec_in(direction));
    return sim->invMass + sim->invInertia * lever * lever;
#else
    Vec lever = b3Cross(arm, vec_in(direction));
    return sim->invMass + b3Dot(lever, b3MulMV(sim->invInertiaWorld, lever));
#endif
}

int bl_read_loads(const bl_world* world, int body, bl_contact* out, int capacity) {
    int count = 0;
    FOR_EACH_EDGE(Contact, contact, world->native->contacts, body_at(world, body)->headContactKey) {
        bool is_first = contact->edges[0].bodyId == body;
        int left, other = is_first ? contact->shapeIdB : contact->shapeIdA;
        for (const B(Manifold)* manifold = manifolds_of(world->native, contact, &left); left-- > 0;
             ++manifold) {
            bl_contact load = {.a = tag_at(world, other)->side};
            vec_out(load.normal, is_first ? B(Neg)(manifold->normal) : manifold->normal);
            for (int i = 0; i < manifold->pointCount; ++i) {
                load.impulse += step_impulse(manifold->points + i);
                load.speed = B(MaxFloat)(load.speed, -manifold->points[i].normalVelocity);
            }
            if (load.impulse > 0.0f && count++ < capacity) {
                *out++ = load;
            }
        }
    }
    return count;
}

// A shape's user data says where its body's pairs begin.
static bool shuns(const bl_world* world, const B(Shape) * shape, int other) {
    const Apart* pairs = (const void*)world->apart.data;
    size_t count = shape->enableCustomFiltering ? world->apart.size / sizeof *pairs : 0;
    for (size_t i = (uintptr_t)shape->userData; i < count && pairs[i].body == shape->bodyId; ++i) {
        if (pairs[i].other == other) {
            return true;
        }
    }
    return false;
}

// Runs on worker threads, and only reads.
bool bl_may_meet(B(ShapeId) id_a, B(ShapeId) id_b, void* world) {
    const B(Shape)* a = shape_at(world, id_a.index1 - 1);
    const B(Shape)* b = shape_at(world, id_b.index1 - 1);
    return a->sensorIndex != NONE || b->sensorIndex != NONE ||
           !(shuns(world, a, b->bodyId) || shuns(world, b, a->bodyId));
}

// All of this but the ended contacts is undone after the step, so no snapshot has to hold it.
void bl_body_keep_apart(bl_world* world, int index, int other) {
    B(World)* native = world->native;
    const B(Body)* body = body_at(world, index);
    FOR_EACH_SHAPE(shape, world, body) {
        if (!shape->enableCustomFiltering) {
            shape->enableCustomFiltering = true;
            shape->userData = (void*)(uintptr_t)(world->apart.size / sizeof(Apart));
        }
    }
    memcpy(bytes_add(&world->apart, sizeof(Apart)), &(Apart){index, other}, sizeof(Apart));
    for (int key = body->headContactKey; key != NONE;) {
        B(Contact)* contact = native->contacts.data + (key >> 1);
        int edge = key & 1;
        key = contact->edges[edge].nextKey;
        if (contact->edges[edge ^ 1].bodyId == other) {
            B(DestroyContact)(native, contact, true);
        }
    }
}

void bl_end_apart(bl_world* world) {
    FOR_EACH_ITEM(Apart, pair, world->apart) {
        FOR_EACH_SHAPE(shape, world, body_at(world, pair->body)) {
            shape->enableCustomFiltering = false, shape->userData = NULL;
            // The engine looks for a shape's pairs only once it has moved.
            B(BufferMove)(&world->native->broadPhase, shape->proxyKey);
        }
    }
    world->apart.size = 0;
}
