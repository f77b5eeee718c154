// Editing bodies.

#include "inertia.h"
#include "state/changes.h"

// Moving a proxy does not rebalance its tree, so a body with more shapes than this could deepen it
// past repair within one call.
#define MANY_SHAPES 256

int bl_body_create(bl_world* world, uint64_t entity, const bl_body_def* def, const bl_pose* pose,
                   int awake) {
    B(BodyDef) native = B(DefaultBodyDef)();
    native.type = (B(BodyType))def->kind;
    native.position = vec_in(pose->position);
    native.rotation = rot_in(pose->rotation);
    native.gravityScale = def->gravity_scale;
    native.linearDamping = def->linear_damping;
    native.angularDamping = def->angular_damping;
    native.sleepThreshold = def->sleep_speed;
    native.motionLocks = locks_in(def->locks);
    native.isBullet = def->bullet;
    native.enableSleep = def->can_sleep;
    native.isEnabled = def->enabled;
    native.allowFastRotation = def->fast_rotation;
    native.isAwake = awake;
    int index = B(CreateBody)(world->id, &native).index1 - 1;
    bl_fit_tags(world);
    *entity_at(world, index) = entity, *hash_at(world, index) = 0;
    bl_note_lengths(world);
    return index;
}

void bl_body_destroy(bl_world* world, int index) {
    const B(Body)* body = body_at(world, index);
    bl_touch_body(world, index);
    FOR_EACH_EDGE(Joint, joint, world->native->joints, body->headJointKey) {
        bl_touch_joint(world, joint->jointId);
    }
    FOR_EACH_SHAPE(shape, world, body) {
        bl_sensors_forget(world, shape);
    }
    bl_weigh_pinned_partners(world, index);
    B(DestroyBody)(body_id(world, index));
    bl_note_lengths(world);
}

static void shapes_placed(bl_world* world, const B(Body) * body) {
    FOR_EACH_SHAPE(shape, world, body) {
        bl_shape_placed(world, shape);
    }
}

// The engine clears these only when it moves the body, however much later that is.
static void drop_forces(const bl_world* world, const B(Body) * body) {
    B(BodySim)* sim = sim_of(world, body);
    memset(&sim->force, 0, sizeof sim->force);
    memset(&sim->torque, 0, sizeof sim->torque);
}

void bl_body_configure(bl_world* world, int index, const bl_body_def* def) {
    B(BodyId) id = body_id(world, index);
    B(Body)* body = body_at(world, index);
    bl_touch_body(world, index);
    bool was_enabled = body->setIndex != B(_disabledSet);
    if (body->type != (B(BodyType))def->kind || was_enabled != def->enabled) {
        bl_body_wake_neighbours(world, index);
        drop_forces(world, body);
        if (!def->enabled) {
            B(Body_Disable)(id);
        }
        B(Body_SetType)(id, (B(BodyType))def->kind);
        if (def->enabled) {
            B(Body_Enable)(id);
        }
        shapes_placed(world, body);
        bl_touch_body(world, index);
        bl_widen_reach(world, body);
    }
    B(Body_SetGravityScale)(id, def->gravity_scale);
    B(Body_SetLinearDamping)(id, def->linear_damping);
    B(Body_SetAngularDamping)(id, def->angular_damping);
    B(Body_SetSleepThreshold)(id, def->sleep_speed);
    B(Body_SetMotionLocks)(id, locks_in(def->locks));
    B(Body_SetBullet)(id, def->bullet);
    B(Body_EnableSleep)(id, def->can_sleep);
    bl_weigh_pinned(world, index);
}

// Setting a mass leaves what the engine derives from it stale: the extents that decide whether a
// body is fast enough for continuous collision, and Box3D's inertia in the world's frame.
static void set_mass(bl_world* world, B(Body) * body, const bl_mass* mass) {
    B(BodySim)* sim = sim_of(world, body);
    B(MassData) data = mass_in(mass);
#if BL_DIMENSION == 3
    if ((sim->flags & b3_fixedRotation) == b3_fixedRotation) {
        data.inertia = b3Mat3_zero;
    }
#endif
    B(Body_SetMassData)(body_id(world, body->id), data);

    memset(&sim->maxExtent, 0, sizeof sim->maxExtent);
    FOR_EACH_SHAPE(shape, world, body) {
        B(ShapeExtent) extent = B(ComputeShapeExtent)(shape, sim->localCenter);
        sim->minExtent = B(MinFloat)(sim->minExtent, extent.minExtent);
#if BL_DIMENSION == 2
        sim->maxExtent = b2MaxFloat(sim->maxExtent, extent.maxExtent);
#else
        sim->maxExtent = b3Max(sim->maxExtent, extent.maxExtent);
#endif
    }
#if BL_DIMENSION == 3
    b3Matrix3 turn = b3MakeMatrixFromQuat(sim->transform.q);
    sim->invInertiaWorld = b3MulMM(b3MulMM(turn, sim->invInertiaLocal), b3Transpose(turn));
#endif
}

void bl_body_update_mass(bl_world* world, int index, const bl_mass* mass) {
    B(Body)* body = body_at(world, index);
    B(BodySim)* sim = sim_of(world, body);
    B(BodyState)* state = B(GetBodyState)(world->native, body);
    Vec velocity = state != NULL ? state->linearVelocity : (Vec){0};

    bl_touch_body(world, index);
    B(Body_ApplyMassFromShapes)(body_id(world, index));
    if (body->shapeCount == 0) {
        // Box3D forgets the centre of a body without shapes, which would then jump to it.
        sim->center = sim->center0 = sim->transform.p;
    }
    if (mass != NULL && body->type == B(_dynamicBody)) {
        set_mass(world, body, mass);
        // The detour through the shapes' centre must not show in the velocity.
        if (state != NULL) {
            state->linearVelocity = velocity;
        }
    }
    bl_correct_extents(world, body);
    bl_lock_inertia(world, body);
    bl_weigh_pinned(world, index);
    bl_widen_reach(world, body);
    // Contact anchors are measured from the centre of mass.
    if (body->type != B(_staticBody)) {
        FOR_EACH_EDGE(Contact, contact, world->native->contacts, body->headContactKey) {
            bl_touch_contact(world, contact->contactId);
            stop_recycling(world->native, contact);
        }
    }
}

void bl_body_teleport(bl_world* world, int index, const bl_pose* pose) {
    B(Body)* body = body_at(world, index);
    B(BroadPhase)* phase = &world->native->broadPhase;
    bl_touch_body(world, index);
    bool reinsert = body->shapeCount > MANY_SHAPES && body->setIndex != B(_disabledSet);
    if (reinsert) {
        FOR_EACH_SHAPE(shape, world, body) {
            B(DestroyShapeProxy)(shape, phase);
        }
    }
    B(Body_SetTransform)(body_id(world, index), vec_in(pose->position), rot_in(pose->rotation));
    bl_lock_inertia(world, body);
    FOR_EACH_SHAPE(shape, world, body) {
        if (reinsert) {
            B(CreateShapeProxy)(shape, phase, body->type, transform_in(pose), true);
        }
        bl_shape_placed(world, shape);
    }
}

void bl_body_set_velocity(bl_world* world, int body, const float* linear, const float* angular) {
    if (linear != NULL) {
        B(Body_SetLinearVelocity)(body_id(world, body), vec_in(linear));
    }
    if (angular != NULL) {
        B(Body_SetAngularVelocity)(body_id(world, body), angular_in(angular));
    }
}

void bl_body_set_target(bl_world* world, int body, const bl_pose* pose, float seconds) {
    B(Body_SetTargetTransform)(body_id(world, body), transform_in(pose), seconds, true);
}

void bl_body_push(bl_world* world, int body, int kind, const float* value, const float* point) {
    B(BodyId) id = body_id(world, body);
    if (kind == BL_TORQUE) {
        B(Body_ApplyTorque)(id, angular_in(value), true);
    } else if (kind == BL_ANGULAR_IMPULSE) {
        bl_apply_angular_impulse(world, body, value);
    } else if (point == NULL) {
        (kind == BL_FORCE ? B(Body_ApplyForceToCenter)
                          : B(Body_ApplyLinearImpulseToCenter))(id, vec_in(value), true);
    } else {
        (kind == BL_FORCE ? B(Body_ApplyForce) : B(Body_ApplyLinearImpulse))(id, vec_in(value),
                                                                             vec_in(point), true);
    }
}

void bl_body_set_awake(bl_world* world, int index, int awake, int restart_timer) {
    B(Body)* body = body_at(world, index);
    bl_touch_body(world, index);
    B(Body_SetAwake)(body_id(world, index), awake);
    if (restart_timer) {
        body->sleepTime = 0.0f;
    }
    if (!awake) {
        const B(SolverSet)* set = world->native->solverSets.data + body->setIndex;
        for (int i = 0; body->setIndex >= B(_firstSleepingSet) && i < set->bodySims.count; ++i) {
            drop_forces(world, body_at(world, set->bodySims.data[i].bodyId));
        }
    }
}

void bl_body_wake_neighbours(bl_world* world, int index) {
    B(World)* native = world->native;
    B(Body)* body = body_at(world, index);
    B(WakeBody)(native, body);
    FOR_EACH_EDGE(Contact, contact, native->contacts, body->headContactKey) {
        if (contact->flags & B(_contactTouchingFlag)) {
            B(WakeBody)(native, body_at(world, contact->edges[0].bodyId));
            B(WakeBody)(native, body_at(world, contact->edges[1].bodyId));
        }
    }
    FOR_EACH_EDGE(Joint, joint, native->joints, body->headJointKey) {
        B(WakeBody)(native, body_at(world, joint->edges[0].bodyId));
        B(WakeBody)(native, body_at(world, joint->edges[1].bodyId));
    }
}
