// Joints. One is created bare and then configured, so that both take the same path.

#include "state/changes.h"

#define SET(Kind, Setter, ...) B(Kind##Joint_##Setter)(id, __VA_ARGS__)

#define SET_SPRING(Kind, axis)                                                                     \
    SET(Kind, EnableSpring, (axis)->spring);                                                       \
    SET(Kind, SetSpringHertz, (axis)->hertz);                                                      \
    SET(Kind, SetSpringDampingRatio, (axis)->damping_ratio)

#define SET_MOTOR(Kind, Effort, axis)                                                              \
    SET(Kind, EnableMotor, (axis)->motor);                                                         \
    SET(Kind, SetMotorSpeed, (axis)->speed);                                                       \
    SET(Kind, SetMaxMotor##Effort, (axis)->max_motor)

#define SET_LIMIT(Kind, axis)                                                                      \
    SET(Kind, EnableLimit, (axis)->limit);                                                         \
    SET(Kind, SetLimits, (axis)->lower, (axis)->upper)

#define SET_TWO_SPRINGS(Kind, linear, angular)                                                     \
    SET(Kind, SetLinearHertz, (linear)->hertz);                                                    \
    SET(Kind, SetLinearDampingRatio, (linear)->damping_ratio);                                     \
    SET(Kind, SetAngularHertz, (angular)->hertz);                                                  \
    SET(Kind, SetAngularDampingRatio, (angular)->damping_ratio)

static void configure_distance(B(JointId) id, const bl_axis* axis, const bl_axis* spring_force) {
    // These two drop the joint's warm start even when nothing changes.
    if (B(DistanceJoint_GetLength)(id) != axis->target) {
        SET(Distance, SetLength, axis->target);
    }
    float lower =
        axis->limit ? B(MaxFloat)(axis->lower, B_CONST(LINEAR_SLOP)) : B_CONST(LINEAR_SLOP);
    float upper = axis->limit ? B(MaxFloat)(axis->upper, B_CONST(LINEAR_SLOP)) : B_CONST(HUGE);
    if (B(DistanceJoint_GetMinLength)(id) != lower || B(DistanceJoint_GetMaxLength)(id) != upper) {
        SET(Distance, SetLengthRange, lower, upper);
    }
    SET(Distance, EnableLimit, axis->limit);
    SET(Distance, SetSpringForceRange, spring_force->limit ? spring_force->lower : -FLT_MAX,
        spring_force->limit ? spring_force->upper : FLT_MAX);
    SET_SPRING(Distance, axis);
    SET_MOTOR(Distance, Force, axis);
}

static void configure_wheel(B(JointId) id, const bl_axis* axis, const bl_axis* steering) {
#if BL_DIMENSION == 2
    (void)steering;
    SET_LIMIT(Wheel, axis);
    SET_SPRING(Wheel, axis);
    SET_MOTOR(Wheel, Torque, axis);
#else
    SET(Wheel, EnableSuspensionLimit, axis->limit);
    SET(Wheel, SetSuspensionLimits, axis->lower, axis->upper);
    SET(Wheel, EnableSuspension, axis->spring);
    SET(Wheel, SetSuspensionHertz, axis->hertz);
    SET(Wheel, SetSuspensionDampingRatio, axis->damping_ratio);
    SET(Wheel, EnableSpinMotor, axis->motor);
    SET(Wheel, SetSpinMotorSpeed, axis->speed);
    SET(Wheel, SetMaxSpinTorque, axis->max_motor);
    SET(Wheel, EnableSteering, steering->spring);
    SET(Wheel, SetSteeringHertz, steering->hertz);
    SET(Wheel, SetSteeringDampingRatio, steering->damping_ratio);
    SET(Wheel, SetTargetSteeringAngle, steering->target);
    SET(Wheel, SetMaxSteeringTorque, steering->max_spring);
    SET(Wheel, EnableSteeringLimit, steering->limit);
    SET(Wheel, SetSteeringLimits, steering->lower, steering->upper);
#endif
}

static void configure_kind(B(JointId) id, const bl_joint_def* def) {
    const bl_axis *first = &def->first, *second = &def->second;
    switch (def->kind) {
    case BL_DISTANCE:
        configure_distance(id, first, second);
        break;
    case BL_REVOLUTE:
        SET_LIMIT(Revolute, first);
        SET_SPRING(Revolute, first);
        SET(Revolute, SetTargetAngle, first->target);
        SET_MOTOR(Revolute, Torque, first);
        break;
    case BL_PRISMATIC:
        SET_LIMIT(Prismatic, first);
        SET_SPRING(Prismatic, first);
        SET(Prismatic, SetTargetTranslation, first->target);
        SET_MOTOR(Prismatic, Force, first);
        break;
    case BL_WELD:
        SET_TWO_SPRINGS(Weld, first, second);
        break;
    case BL_WHEEL:
        configure_wheel(id, first, second);
        break;
    case BL_MOTOR:
        SET_TWO_SPRINGS(Motor, first, second);
        SET(Motor, SetMaxSpringForce, first->max_spring);
        SET(Motor, SetMaxSpringTorque, second->max_spring);
        SET(Motor, SetLinearVelocity, vec_in(def->linear_velocity));
        SET(Motor, SetAngularVelocity, angular_in(def->angular_velocity));
        SET(Motor, SetMaxVelocityForce, first->max_motor);
        SET(Motor, SetMaxVelocityTorque, second->max_motor);
        break;
#if BL_DIMENSION == 3
    case BL_SPHERICAL:
        SET(Spherical, EnableTwistLimit, first->limit);
        SET(Spherical, SetTwistLimits, first->lower, first->upper);
        SET(Spherical, EnableConeLimit, second->limit);
        SET(Spherical, SetConeLimit, second->upper);
        SET_SPRING(Spherical, first);
        SET(Spherical, SetTargetRotation, rot_in(def->target_rotation));
        SET(Spherical, EnableMotor, first->motor);
        SET(Spherical, SetMotorVelocity, vec_in(def->angular_velocity));
        SET(Spherical, SetMaxMotorTorque, first->max_motor);
        break;
    case BL_PARALLEL:
        SET(Parallel, SetSpringHertz, first->hertz);
        SET(Parallel, SetSpringDampingRatio, first->damping_ratio);
        SET(Parallel, SetMaxTorque, first->max_spring);
        break;
#endif
    default:
        break;
    }
}

void bl_joint_configure(bl_world* world, int index, const bl_joint_def* def) {
    B(JointId) id = joint_id(world, index);
    B(Joint_WakeBodies)(id);
    bl_touch_joint(world, index);
    B(Joint_SetLocalFrameA)(id, transform_in(&def->frame_a));
    B(Joint_SetLocalFrameB)(id, transform_in(&def->frame_b));
    B(Joint_SetConstraintTuning)(id, def->constraint_hertz, def->constraint_damping_ratio);
    B(Joint_SetForceThreshold)(id, def->force_threshold);
    B(Joint_SetTorqueThreshold)(id, def->torque_threshold);
    B(Joint_SetCollideConnected)(id, def->collide_connected);
    configure_kind(id, def);
}

// It is created colliding: Box3D removes an existing contact only when the flag is turned off.
#define CREATE(TAG, Kind)                                                                          \
    case TAG: {                                                                                    \
        B(Kind##JointDef) native = B(Default##Kind##JointDef)();                                   \
        native.base.bodyIdA = a;                                                                   \
        native.base.bodyIdB = b;                                                                   \
        native.base.collideConnected = true;                                                       \
        return B(Create##Kind##Joint)(world, &native);                                             \
    }

static B(JointId) create_bare(B(WorldId) world, int kind, B(BodyId) a, B(BodyId) b) {
    switch (kind) {
        CREATE(BL_DISTANCE, Distance)
        CREATE(BL_REVOLUTE, Revolute)
        CREATE(BL_PRISMATIC, Prismatic)
        CREATE(BL_WELD, Weld)
        CREATE(BL_WHEEL, Wheel)
        CREATE(BL_MOTOR, Motor)
#if BL_DIMENSION == 3
        CREATE(BL_SPHERICAL, Spherical)
        CREATE(BL_PARALLEL, Parallel)
#endif
    default:
        CREATE(BL_FILTER, Filter)
    }
}

int bl_joint_create(bl_world* world, int body_a, int body_b, const bl_joint_def* def) {
    B(BodyId) a = body_id(world, body_a), b = body_id(world, body_b);
    B(Body_SetAwake)(a, true);
    B(Body_SetAwake)(b, true);
    int index = create_bare(world->id, def->kind, a, b).index1 - 1;
    bl_note_lengths(world);
    bl_joint_configure(world, index, def);
    bl_weigh_pinned(world, body_a);
    bl_weigh_pinned(world, body_b);
    return index;
}

void bl_joint_destroy(bl_world* world, int index) {
    const B(JointEdge)* edges = world->native->joints.data[index].edges;
    int body_a = edges[0].bodyId, body_b = edges[1].bodyId;
    bl_touch_joint(world, index);
    // Without this, two bodies that overlap would not collide until one had moved some way.
    B(Joint_SetCollideConnected)(joint_id(world, index), true);
    B(DestroyJoint)(joint_id(world, index), true);
    bl_note_lengths(world);
    bl_weigh_pinned(world, body_a);
    bl_weigh_pinned(world, body_b);
}
