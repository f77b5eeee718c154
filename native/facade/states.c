// Reading bodies.

#include "engine.h"

static inline void read_state(const bl_world* world, int index, bl_body_state* out) {
    const B(Body)* body = body_at(world, index);
    const B(SolverSet)* set = world->native->solverSets.data + body->setIndex;
    // Not a move event's transform: Box3D's is from before continuous collision.
    const B(BodySim)* sim = set->bodySims.data + body->localIndex;
    bool awake = body->setIndex == B(_awakeSet);
    const B(BodyState)* state =
        awake ? set->bodyStates.data + body->localIndex : &B(_identityBodyState);

    out->entity = ((const uint64_t*)(void*)world->entities.data)[index];
    vec_out(out->pose.position, sim->transform.p);
    rot_out(out->pose.rotation, sim->transform.q);
    vec_out(out->linear_velocity, state->linearVelocity);
    angular_out(out->angular_velocity, state->angularVelocity);
    out->kind = (uint16_t)body->type;
    out->awake = awake;
    out->body = index;
}

void bl_read_body(const bl_world* world, int body, bl_body_state* out) {
    read_state(world, body, out);
}

int bl_read_bodies(const bl_world* world, int group, bl_body_state* out, int capacity) {
    const B(World)* native = world->native;
    if (group == BL_MOVED) {
        for (int i = 0; i < native->bodyMoveEvents.count && i < capacity; ++i) {
            read_state(world, native->bodyMoveEvents.data[i].bodyId.index1 - 1, out + i);
        }
        return native->bodyMoveEvents.count;
    }
    int index = group == BL_AWAKE ? B(_awakeSet) : body_at(world, group)->setIndex;
    if (group != BL_AWAKE && index < B(_firstSleepingSet)) {
        return 0;
    }
    const B(SolverSet)* set = native->solverSets.data + index;
    for (int i = 0; i < set->bodySims.count && i < capacity; ++i) {
        read_state(world, set->bodySims.data[i].bodyId, out + i);
    }
    return set->bodySims.count;
}

void bl_read_mass(const bl_world* world, int index, bl_mass* out) {
    const B(Body)* body = body_at(world, index);
    *out = (bl_mass){.mass = body->mass};
    vec_out(out->center, sim_of(world, body)->localCenter);
    vec_out(out->world_center, sim_of(world, body)->center);
    inertia_out(out->inertia, body);
}
