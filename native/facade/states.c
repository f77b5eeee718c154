// Reading bodies.

#include "engine.h"

// The pose is not a move event's: Box3D's is from before continuous collision.
static inline void write_state(const bl_world* world, const B(BodySim) * sim,
                               const B(BodyState) * state, B(BodyType) kind, bool awake,
                               bl_body_state* out) {
    out->entity = *entity_at(world, sim->bodyId);
    vec_out(out->pose.position, sim->transform.p);
    rot_out(out->pose.rotation, sim->transform.q);
    vec_out(out->linear_velocity, state->linearVelocity);
    angular_out(out->angular_velocity, state->angularVelocity);
    out->kind = (uint16_t)kind;
    out->awake = awake;
    out->body = sim->bodyId;
}

void bl_read_body(const bl_world* world, int index, bl_body_state* out) {
    const B(Body)* body = body_at(world, index);
    const B(SolverSet)* set = world->native->solverSets.data + body->setIndex;
    bool awake = body->setIndex == B(_awakeSet);
    const B(BodyState)* state =
        awake ? set->bodyStates.data + body->localIndex : &B(_identityBodyState);
    write_state(world, set->bodySims.data + body->localIndex, state, body->type, awake, out);
}

// Most of what a step costs outside the engine, so it reads two arrays in order and no body.
static int read_awake(const bl_world* world, bl_body_state* out, int capacity) {
    const B(SolverSet)* set = world->native->solverSets.data + B(_awakeSet);
    int count = B(MinInt)(set->bodySims.count, capacity);
    for (int i = 0; i < count; ++i) {
        const B(BodyState)* state = set->bodyStates.data + i;
        B(BodyType) kind = state->flags & B(_dynamicFlag) ? B(_dynamicBody) : B(_kinematicBody);
        write_state(world, set->bodySims.data + i, state, kind, true, out + i);
    }
    return set->bodySims.count;
}

int bl_read_bodies(const bl_world* world, int group, bl_body_state* out, int capacity) {
    const B(World)* native = world->native;
    // Unless some fell asleep, those that moved are those that are awake, in the same order.
    int moved = native->bodyMoveEvents.count;
    bool none_slept = moved == native->solverSets.data[B(_awakeSet)].bodySims.count;
    if (group == BL_AWAKE || (group == BL_MOVED && none_slept)) {
        return read_awake(world, out, capacity);
    }
    if (group == BL_MOVED) {
        for (int i = 0; i < moved && i < capacity; ++i) {
            bl_read_body(world, native->bodyMoveEvents.data[i].bodyId.index1 - 1, out + i);
        }
        return moved;
    }
    if (group == BL_LOADED) {
        int count = 0;
        FOR_EACH_ITEM(int, body, world->loaded) {
            if (count++ < capacity) {
                bl_read_body(world, *body, out++);
            }
        }
        return count;
    }
    int index = body_at(world, group)->setIndex;
    if (index < B(_firstSleepingSet)) {
        return 0;
    }
    const B(SolverSet)* set = native->solverSets.data + index;
    for (int i = 0; i < set->bodySims.count && i < capacity; ++i) {
        bl_read_body(world, set->bodySims.data[i].bodyId, out + i);
    }
    return set->bodySims.count;
}

void bl_read_mass(const bl_world* world, int index, bl_mass* out) {
    const B(Body)* body = body_at(world, index);
    *out = (bl_mass){.mass = body->mass};
    vec_out(out->center, sim_of(world, body)->localCenter);
    inertia_out(out->inertia, body);
}

void bl_read_bounds(const bl_world* world, int index, bl_box* out) {
    const B(Shape)* shape = shape_at(world, index);
    B(Transform) pose = sim_of(world, body_at(world, shape->bodyId))->transform;
    B(AABB) box = B(ComputeShapeAABB)(shape, pose);
    vec_out(out->min, box.lowerBound);
    vec_out(out->max, box.upperBound);
}
