// See inertia.h.

#include "inertia.h"

#if BL_DIMENSION == 2

// Box2D's extents are right.
void bl_correct_extents(const bl_world* world, const b2Body* body) {
    (void)world, (void)body;
}

// Box2D discards a locked body's spin, but solves its contacts and joints as if it could turn.
void bl_lock_inertia(const bl_world* world, const b2Body* body) {
    if (world->corrections.locked_inertia && (body->flags & b2_lockAngularZ)) {
        sim_of(world, body)->invInertia = 0.0f;
    }
}

// Box2D keeps what it was given.
void bl_lock_inertia_of_moved(const bl_world* world) {
    (void)world;
}

void bl_apply_angular_impulse(const bl_world* world, int body, const float* impulse) {
    b2Body_ApplyAngularImpulse(body_id(world, body), angular_in(impulse), true);
}

#else

// How much of its ease of turning a locked axis keeps. With none the tensor would be singular, and
// joints and rolling resistance, which invert it, would let go of the free axes too.
#define LOCKED_SHARE 1e-3f

static b3Vec3 reach_of(const b3Shape* shape, b3Vec3 center) {
    if (shape->type == b3_hullShape) {
        return b3ComputeShapeExtent(shape, center).maxExtent;
    }
    b3AABB box = b3ComputeShapeAABB(shape, b3Transform_identity);
    return b3Max(b3Abs(b3Sub(box.lowerBound, center)), b3Abs(b3Sub(box.upperBound, center)));
}

// Box3D takes the centre of mass from a ball twice and from a mesh not at all, and measures a
// capsule on its positive side alone. A body then sleeps while it spins, or is not swept.
void bl_correct_extents(const bl_world* world, const b3Body* body) {
    if (!world->corrections.true_extents || body->type == b3_staticBody) {
        return;
    }
    b3BodySim* sim = sim_of(world, body);
    sim->maxExtent = b3Vec3_zero;
    FOR_EACH_SHAPE(shape, world, body) {
        sim->maxExtent = b3Max(sim->maxExtent, reach_of(shape, sim->localCenter));
    }
}

// Box3D itself takes all inertia from a body that cannot turn at all.
static bool is_partly_locked(const bl_world* world, const b3Body* body) {
    uint32_t locks = body->flags & b3_fixedRotation;
    return world->corrections.locked_inertia && locks != 0 && locks != b3_fixedRotation;
}

// Box3D turns a body as if it were free, and then discards the spin about the locked axes. Here the
// locked axes are uncoupled from the others before the tensor is inverted. Locks are in the world's
// frame, so this must be done again whenever the body has turned.
void bl_lock_inertia(const bl_world* world, const b3Body* body) {
    if (!is_partly_locked(world, body) || !(b3Det(body->inertia) > 0.0f)) {
        return;
    }
    b3BodySim* sim = sim_of(world, body);
    b3Matrix3 turn = b3MakeMatrixFromQuat(sim->transform.q);
    b3Matrix3 full = b3MulMM(b3MulMM(turn, body->inertia), b3Transpose(turn));
    float inertia[3][3], inverse[3][3] = {0};
    vec_out(inertia[0], full.cx), vec_out(inertia[1], full.cy), vec_out(inertia[2], full.cz);

    const uint32_t locks[] = {b3_lockAngularX, b3_lockAngularY, b3_lockAngularZ};
    // Rounding can take all the inertia from a thin rod along an axis.
    float least = 4.0f * FLT_EPSILON * (inertia[0][0] + inertia[1][1] + inertia[2][2]);
    int free_axes[2], count = 0;
    for (int axis = 0; axis < 3; ++axis) {
        bool is_locked = body->flags & locks[axis];
        inverse[axis][axis] =
            (is_locked ? LOCKED_SHARE : 1.0f) / b3MaxFloat(inertia[axis][axis], least);
        if (!is_locked) {
            free_axes[count++] = axis;
        }
    }
    if (count == 2) {
        int i = free_axes[0], j = free_axes[1];
        float coupling = inertia[i][j] * inverse[i][i];
        float scale =
            1.0f / b3MaxFloat(1.0f - coupling * inertia[i][j] * inverse[j][j], 4.0f * FLT_EPSILON);
        inverse[i][i] *= scale;
        inverse[j][j] *= scale;
        inverse[i][j] = inverse[j][i] = -coupling * inverse[j][j];
    }
    sim->invInertiaWorld = (b3Matrix3){vec_in(inverse[0]), vec_in(inverse[1]), vec_in(inverse[2])};
    // The engine's gyroscopic torque, which comes from this, is that of a free body.
    sim->invInertiaLocal = b3Mat3_zero;
}

// Those that have just fallen asleep are among them.
void bl_lock_inertia_of_moved(const bl_world* world) {
    b3BodyEvents events = b3World_GetBodyEvents(world->id);
    for (int i = 0; world->corrections.locked_inertia && i < events.moveCount; ++i) {
        bl_lock_inertia(world, body_at(world, events.moveEvents[i].bodyId.index1 - 1));
    }
}

// This is the one push for which Box3D reads the tensor in the body's frame.
void bl_apply_angular_impulse(const bl_world* world, int index, const float* impulse) {
    b3BodyId id = body_id(world, index);
    b3Body_ApplyAngularImpulse(id, vec_in(impulse), true);
    b3Body* body = body_at(world, index);
    if (is_partly_locked(world, body) && body->setIndex == b3_awakeSet) {
        b3Vec3 gain = b3MulMV(sim_of(world, body)->invInertiaWorld, vec_in(impulse));
        b3Body_SetAngularVelocity(id, b3Add(b3Body_GetAngularVelocity(id), gain));
    }
}

#endif
