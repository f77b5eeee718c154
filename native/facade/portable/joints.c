// What a joint remembers: its impulses, and what the last step prepared, from which its load is
// reported. Its settings come from its definition.

#include "portable/coder.h"

#define SPAN(kind, first, last) CODE_SPAN(coder, &sim->kind##Joint, first, last, NULL)

static void code_joint(Coder* coder, B(JointSim) * sim) {
    switch (sim->type) {
    case B(_distanceJoint):
        SPAN(distance, impulse, motorImpulse);
        SPAN(distance, anchorA, axialMass);
        break;
    case B(_motorJoint):
        SPAN(motor, linearVelocityImpulse, angularSpring);
        SPAN(motor, frameA, angularMass);
        break;
    case B(_revoluteJoint):
        SPAN(revolute, linearImpulse, upperImpulse);
        SPAN(revolute, frameA, springSoftness);
        break;
#if BL_DIMENSION == 2
    case b2_prismaticJoint:
        SPAN(prismatic, impulse, upperImpulse);
        SPAN(prismatic, frameA, springSoftness);
        break;
    case b2_weldJoint:
        SPAN(weld, linearSpring, angularImpulse);
        SPAN(weld, frameA, axialMass);
        break;
    case b2_wheelJoint:
        SPAN(wheel, perpImpulse, upperImpulse);
        SPAN(wheel, frameA, springSoftness);
        break;
#else
    case b3_prismaticJoint:
        SPAN(prismatic, perpImpulse, upperImpulse);
        SPAN(prismatic, frameA, springSoftness);
        break;
    case b3_weldJoint:
        SPAN(weld, linearSpring, angularImpulse);
        SPAN(weld, frameA, angularMass);
        break;
    case b3_wheelJoint:
        SPAN(wheel, linearImpulse, spinImpulse);
        SPAN(wheel, suspensionSpringImpulse, upperSuspensionImpulse);
        SPAN(wheel, steeringSpringImpulse, upperSteeringImpulse);
        SPAN(wheel, frameA, steeringSoftness);
        break;
    case b3_sphericalJoint:
        SPAN(spherical, linearImpulse, swingImpulse);
        SPAN(spherical, frameA, springSoftness);
        break;
    case b3_parallelJoint:
        SPAN(parallel, perpImpulse, quatB);
        break;
#endif
    default:
        break;
    }
}

void bl_code_joints(Coder* coder) {
    B(World)* native = coder->world->native;
    FOR_EACH_KNOWN(coder, number, coder->joints.count) {
        B(Joint)* joint = native->joints.data + slot_of(coder->joint_slots, number);
        code_joint(coder, B(GetJointSim)(native, joint));
    }
}
