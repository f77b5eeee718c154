// Joints. Each kind is one table, which both fills upstream's definition and calls its setters.

#pragma once

#include "engine.h"

static float number_or(Json object, const char* path, float otherwise) {
    return has(object, path) ? number(object, path) : otherwise;
}

// The rows of a table, given the settings `s`, upstream's defaults `def` and the kind's name `K`.
#define VALUE(K, field, setter, value)                                                             \
    def.field = value;                                                                             \
    if (live)                                                                                      \
        B(K##Joint_##setter)(*id, def.field);
#define SWITCH(K, field, setter, key) VALUE(K, field, setter, has(s, key))
#define NUMBER(K, field, setter, key) VALUE(K, field, setter, number_or(s, key, def.field))
#define RANGE(K, lower, upper, setter, key)                                                        \
    def.lower = number_or(s, key ".lower", def.lower);                                             \
    def.upper = number_or(s, key ".upper", def.upper);                                             \
    if (live)                                                                                      \
        B(K##Joint_##setter)(*id, def.lower, def.upper);
#define SPRING(K)                                                                                  \
    SWITCH(K, enableSpring, EnableSpring, "spring")                                                \
    NUMBER(K, hertz, SetSpringHertz, "spring.hertz")                                               \
    NUMBER(K, dampingRatio, SetSpringDampingRatio, "spring.damping_ratio")
#define TWO_SPRINGS(K)                                                                             \
    NUMBER(K, linearHertz, SetLinearHertz, "linear_spring.hertz")                                  \
    NUMBER(K, linearDampingRatio, SetLinearDampingRatio, "linear_spring.damping_ratio")            \
    NUMBER(K, angularHertz, SetAngularHertz, "angular_spring.hertz")                               \
    NUMBER(K, angularDampingRatio, SetAngularDampingRatio, "angular_spring.damping_ratio")
#define LIMIT(K, lower, upper, setter)                                                             \
    SWITCH(K, enableLimit, EnableLimit, "limit") RANGE(K, lower, upper, setter, "limit")
#define MOTOR(K, Effort, key)                                                                      \
    SWITCH(K, enableMotor, EnableMotor, "motor")                                                   \
    NUMBER(K, motorSpeed, SetMotorSpeed, "motor.speed")                                            \
    NUMBER(K, maxMotor##Effort, SetMaxMotor##Effort, "motor." key)

#define KIND(K, key, rows)                                                                         \
    if ((s = at(joint, "kind." key))) {                                                            \
        B(K##JointDef) def = B(Default##K##JointDef)();                                            \
        rows;                                                                                      \
        if (!live) {                                                                               \
            read_base(world, &def.base, joint);                                                    \
            *id = B(Create##K##Joint)(world->id, &def);                                            \
        }                                                                                          \
    }

static void read_base(const World* world, B(JointDef) * base, Json joint) {
    base->bodyIdA = body_at(world, joint, "entity_a");
    base->bodyIdB = body_at(world, joint, "entity_b");
    base->localFrameA = pose(at(joint, "frame_a"), "position");
    base->localFrameB = pose(at(joint, "frame_b"), "position");
    base->collideConnected = flag(joint, "collide_connected");
    base->constraintHertz = number(joint, "constraint_hertz");
    base->constraintDampingRatio = number(joint, "constraint_damping_ratio");
    base->forceThreshold = number(joint, "force_threshold");
    base->torqueThreshold = number(joint, "torque_threshold");
}

// Creates a joint, or gives the settings of its kind to one that is `live`.
static void set_kind(World* world, B(JointId) * id, Json joint, bool live) {
    Json s;
    // clang-format off
    KIND(Filter, "filter", )
    KIND(Weld, "weld", TWO_SPRINGS(Weld))
    KIND(Distance, "distance",
        NUMBER(Distance, length, SetLength, "length")
        SPRING(Distance)
        RANGE(Distance, lowerSpringForce, upperSpringForce, SetSpringForceRange, "spring_force")
        LIMIT(Distance, minLength, maxLength, SetLengthRange)
        MOTOR(Distance, Force, "max_force"))
    KIND(Revolute, "revolute",
        SPRING(Revolute)
        NUMBER(Revolute, targetAngle, SetTargetAngle, "target_angle")
        LIMIT(Revolute, lowerAngle, upperAngle, SetLimits)
        MOTOR(Revolute, Torque, "max_torque"))
    KIND(Prismatic, "prismatic",
        SPRING(Prismatic)
        NUMBER(Prismatic, targetTranslation, SetTargetTranslation, "target_translation")
        LIMIT(Prismatic, lowerTranslation, upperTranslation, SetLimits)
        MOTOR(Prismatic, Force, "max_force"))
    KIND(Motor, "motor",
        VALUE(Motor, linearVelocity, SetLinearVelocity, vector(s, "linear_velocity"))
        VALUE(Motor, angularVelocity, SetAngularVelocity, angular(s, "angular_velocity"))
        NUMBER(Motor, maxVelocityForce, SetMaxVelocityForce, "max_force")
        NUMBER(Motor, maxVelocityTorque, SetMaxVelocityTorque, "max_torque")
        TWO_SPRINGS(Motor)
        NUMBER(Motor, maxSpringForce, SetMaxSpringForce, "max_spring_force")
        NUMBER(Motor, maxSpringTorque, SetMaxSpringTorque, "max_spring_torque"))
#if DIMENSION == 2
    KIND(Wheel, "wheel",
        SPRING(Wheel)
        LIMIT(Wheel, lowerTranslation, upperTranslation, SetLimits)
        MOTOR(Wheel, Torque, "max_torque"))
#else
    KIND(Wheel, "wheel",
        SWITCH(Wheel, enableSuspensionSpring, EnableSuspension, "spring")
        NUMBER(Wheel, suspensionHertz, SetSuspensionHertz, "spring.hertz")
        NUMBER(Wheel, suspensionDampingRatio, SetSuspensionDampingRatio, "spring.damping_ratio")
        SWITCH(Wheel, enableSuspensionLimit, EnableSuspensionLimit, "limit")
        RANGE(Wheel, lowerSuspensionLimit, upperSuspensionLimit, SetSuspensionLimits, "limit")
        SWITCH(Wheel, enableSpinMotor, EnableSpinMotor, "motor")
        NUMBER(Wheel, spinSpeed, SetSpinMotorSpeed, "motor.speed")
        NUMBER(Wheel, maxSpinTorque, SetMaxSpinTorque, "motor.max_torque")
        SWITCH(Wheel, enableSteering, EnableSteering, "steering")
        NUMBER(Wheel, steeringHertz, SetSteeringHertz, "steering.spring.hertz")
        NUMBER(Wheel, steeringDampingRatio, SetSteeringDampingRatio, "steering.spring.damping_ratio")
        NUMBER(Wheel, maxSteeringTorque, SetMaxSteeringTorque, "steering.max_torque")
        NUMBER(Wheel, targetSteeringAngle, SetTargetSteeringAngle, "steering.target_angle")
        SWITCH(Wheel, enableSteeringLimit, EnableSteeringLimit, "steering.limit")
        RANGE(Wheel, lowerSteeringLimit, upperSteeringLimit, SetSteeringLimits, "steering.limit"))
    KIND(Spherical, "spherical",
        SPRING(Spherical)
        VALUE(Spherical, targetRotation, SetTargetRotation,
            ((b3Quat){vector(s, "target_rotation"), number(s, "target_rotation.w")}))
        SWITCH(Spherical, enableConeLimit, EnableConeLimit, "cone_limit")
        NUMBER(Spherical, coneAngle, SetConeLimit, "cone_limit")
        SWITCH(Spherical, enableTwistLimit, EnableTwistLimit, "twist_limit")
        RANGE(Spherical, lowerTwistAngle, upperTwistAngle, SetTwistLimits, "twist_limit")
        SWITCH(Spherical, enableMotor, EnableMotor, "motor")
        VALUE(Spherical, motorVelocity, SetMotorVelocity, vector(s, "motor.velocity"))
        NUMBER(Spherical, maxMotorTorque, SetMaxMotorTorque, "motor.max_torque"))
    KIND(Parallel, "parallel",
        NUMBER(Parallel, hertz, SetSpringHertz, "spring.hertz")
        NUMBER(Parallel, dampingRatio, SetSpringDampingRatio, "spring.damping_ratio")
        NUMBER(Parallel, maxTorque, SetMaxTorque, "max_torque"))
#endif
    // clang-format on
}

static void configure_joint(World* world, B(JointId) id, Json change) {
    set_kind(world, &id, change, true);
    if (has(change, "frame_a"))
        B(Joint_SetLocalFrameA)(id, pose(at(change, "frame_a"), "position"));
    if (has(change, "frame_b"))
        B(Joint_SetLocalFrameB)(id, pose(at(change, "frame_b"), "position"));
    if (has(change, "collide_connected"))
        B(Joint_SetCollideConnected)(id, flag(change, "collide_connected"));
    if (has(change, "force_threshold"))
        B(Joint_SetForceThreshold)(id, number(change, "force_threshold"));
    if (has(change, "torque_threshold"))
        B(Joint_SetTorqueThreshold)(id, number(change, "torque_threshold"));
    float hertz, damping;
    B(Joint_GetConstraintTuning)(id, &hertz, &damping);
    B(Joint_SetConstraintTuning)
    (id, number_or(change, "constraint_hertz", hertz),
     number_or(change, "constraint_damping_ratio", damping));
}
