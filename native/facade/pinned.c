// The mass of a pinned body: a dynamic one whose every linear axis is locked.
//
// The solver lets such a body give way by its mass and only then takes its velocity away, so
// whatever hits it rebounds or passes through. This makes it heavy to the solver alone.

#include "state/changes.h"

// Not 0: against a static body, a contact whose normal points at the centre would then divide by
// a rounding error.
#define INVERSE_MASS_SCALE 0x1p-16f

#if BL_DIMENSION == 2
#define LINEAR_LOCKS (b2_lockLinearX | b2_lockLinearY)
#else
#define LINEAR_LOCKS (b3_lockLinearX | b3_lockLinearY | b3_lockLinearZ)
#endif

static int partner_of(const B(Joint) * joint, int body) {
    return joint->edges[joint->edges[0].bodyId == body].bodyId;
}

// A joint solves for all axes at once, and blows up on a body that is far harder to move than to
// turn. So a body with one keeps its own mass.
static bool is_jointed(const bl_world* world, const B(Body) * body, int doomed) {
    FOR_EACH_EDGE(Joint, joint, world->native->joints, body->headJointKey) {
        if (joint->type != B(_filterJoint) && partner_of(joint, body->id) != doomed) {
            return true;
        }
    }
    return false;
}

static void weigh(bl_world* world, int index, int doomed) {
    const B(Body)* body = body_at(world, index);
    if (!world->corrections.pinned_mass || body->type != B(_dynamicBody) || body->mass <= 0.0f) {
        return;
    }
    bool heavy = (body->flags & LINEAR_LOCKS) == LINEAR_LOCKS && !is_jointed(world, body, doomed);
    bl_touch_body(world, index);
    sim_of(world, body)->invMass = (heavy ? INVERSE_MASS_SCALE : 1.0f) / body->mass;
}

// For after a change to a body's mass, kind, locks or joints.
void bl_weigh_pinned(bl_world* world, int body) {
    weigh(world, body, NONE);
}

// For before a body is destroyed, and its joints with it.
void bl_weigh_pinned_partners(bl_world* world, int doomed) {
    FOR_EACH_EDGE(Joint, joint, world->native->joints, body_at(world, doomed)->headJointKey) {
        weigh(world, partner_of(joint, doomed), doomed);
    }
}
