// Reading joints.
//
// Several of the engines' getters misreport a joint's load: they leave out a spring, count an axis
// twice or permute the axes. Two also write to the joint, which threads that read must not. Those
// loads are summed here from the solver's own impulses, as its warm start applies them to body B.

#include "engine.h"

#define AXIAL(joint)                                                                               \
    ((joint)->springImpulse + (joint)->motorImpulse + (joint)->lowerImpulse - (joint)->upperImpulse)

#if BL_DIMENSION == 2

static Vec force_of(b2JointId id, const b2JointSim* sim, float rate) {
    if (sim->type != b2_prismaticJoint) {
        return b2Joint_GetConstraintForce(id);
    }
    const b2PrismaticJoint* joint = &sim->prismaticJoint;
    return b2MulSV(rate, b2RotateVector(joint->frameA.q, (Vec){AXIAL(joint), joint->impulse.x}));
}

static float torque_of(b2JointId id, const b2JointSim* sim, float rate) {
    return sim->type == b2_revoluteJoint ? rate * AXIAL(&sim->revoluteJoint)
                                         : b2Joint_GetConstraintTorque(id);
}

#else

static Vec force_of(b3JointId id, const b3JointSim* sim, float rate) {
    if (sim->type == b3_prismaticJoint) {
        const b3PrismaticJoint* joint = &sim->prismaticJoint;
        return b3MulSV(rate, b3Blend3(AXIAL(joint), joint->jointAxis, joint->perpImpulse.x,
                                      joint->perpAxisY, joint->perpImpulse.y, joint->perpAxisZ));
    }
    if (sim->type == b3_wheelJoint) {
        const b3WheelJoint* joint = &sim->wheelJoint;
        float along = joint->suspensionSpringImpulse + joint->lowerSuspensionImpulse -
                      joint->upperSuspensionImpulse;
        Vec local = {along, joint->linearImpulse.x, joint->linearImpulse.y};
        return b3MulSV(rate, b3RotateVector(joint->frameA.q, local));
    }
    return b3Joint_GetConstraintForce(id);
}

#define ACROSS(joint)                                                                              \
    b3Blend2((joint)->perpImpulse.x, (joint)->perpAxisX, (joint)->perpImpulse.y, (joint)->perpAxisY)

static Vec torque_of(b3JointId id, const b3JointSim* sim, float rate) {
    switch (sim->type) {
    case b3_revoluteJoint: {
        const b3RevoluteJoint* joint = &sim->revoluteJoint;
        return b3MulSV(rate, b3MulAdd(ACROSS(joint), AXIAL(joint), joint->rotationAxisZ));
    }
    case b3_parallelJoint:
        return b3MulSV(rate, ACROSS(&sim->parallelJoint));
    case b3_prismaticJoint:
        return b3MulSV(rate, sim->prismaticJoint.angularImpulse);
    case b3_sphericalJoint: {
        const b3SphericalJoint* joint = &sim->sphericalJoint;
        Vec limits =
            b3Blend2(-joint->swingImpulse, joint->swingAxis,
                     joint->lowerTwistImpulse - joint->upperTwistImpulse, joint->twistJacobian);
        return b3MulSV(rate, b3Add(limits, b3Add(joint->springImpulse, joint->motorImpulse)));
    }
    default:
        return b3Joint_GetConstraintTorque(id);
    }
}

#endif

void bl_read_joint(const bl_world* world, int index, bl_joint_state* out) {
    B(JointId) id = joint_id(world, index);
    *out = (bl_joint_state){0};
    B(Joint)* joint = world->native->joints.data + index;
    // One that is not being solved still holds the impulses of when it last was.
    bool holds_dynamic = body_at(world, joint->edges[0].bodyId)->type == B(_dynamicBody) ||
                         body_at(world, joint->edges[1].bodyId)->type == B(_dynamicBody);
    if (holds_dynamic && joint->setIndex != B(_disabledSet)) {
        const B(JointSim)* sim = B(GetJointSim)(world->native, joint);
        vec_out(out->force, force_of(id, sim, world->native->inv_h));
        angular_out(out->torque, torque_of(id, sim, world->native->inv_h));
    }
    switch (B(Joint_GetType)(id)) {
    case B(_distanceJoint):
        out->translation = B(DistanceJoint_GetCurrentLength)(id);
        break;
    case B(_prismaticJoint):
        out->translation = B(PrismaticJoint_GetTranslation)(id);
        break;
    case B(_revoluteJoint):
        out->angle = B(RevoluteJoint_GetAngle)(id);
        break;
#if BL_DIMENSION == 3
    case b3_sphericalJoint:
        out->angle = b3SphericalJoint_GetTwistAngle(id);
        break;
    case b3_wheelJoint:
        out->angle = b3WheelJoint_GetSteeringAngle(id);
        break;
#endif
    default:
        break;
    }
}
