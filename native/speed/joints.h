// Upstream's hinges and ball joints, solved 8 at a time. A part of solver.c.
//
// The joints of one graph colour share no dynamic body, so they may be solved in any order and
// company. Those that need the same work are gathered in a batch, and any other is left to
// upstream.

#pragma once

#include "bodies.h"

typedef B(JointSim) Joint;

// A bare joint has no limit or motor. For the rest, each lane has its own switches.
typedef enum Kind { BARE_HINGE, HINGE, BARE_BALL, BALL, KIND_COUNT } Kind;
// gcc 12 gives up on a branch that is the same for all lanes, so the bias is a switch too. It also
// gives up on a test of the lowest bit.
enum { MOTOR = 2, LIMIT = 4, CONE = 8, BIAS = 16 };

#define OF_HINGE(from, to) SPAN(Joint, revoluteJoint.from, revoluteJoint.to)
#define OF_BALL(from, to) SPAN(Joint, sphericalJoint.from, sphericalJoint.to)

// What upstream's function for a kind reads, beside its masses, and what it writes.
typedef struct Needs {
    Span settings, frames, impulses, axes;
} Needs;

BL_INLINE Needs needs_of(Kind kind) {
#if BL_DIMENSION == 2
    Span impulses = OF_HINGE(linearImpulse, upperImpulse);
    return (Needs){kind == HINGE ? OF_HINGE(linearImpulse, upperAngle) : impulses,
                   OF_HINGE(frameA, axialMass),
                   impulses,
                   {0}};
#else
    Span hinge = OF_HINGE(linearImpulse, upperImpulse), ball = OF_BALL(linearImpulse, swingImpulse);
    switch (kind) {
    case BARE_BALL:
        ball.end = ball.first + 4;
        return (Needs){ball, OF_BALL(frameA, deltaCenter), ball, {0}};
    case BALL:
        return (Needs){OF_BALL(linearImpulse, coneAngle), OF_BALL(frameA, twistMass), ball, {0}};
    default:
        return (Needs){OF_HINGE(linearImpulse, upperAngle), OF_HINGE(frameA, axialMass), hinge,
                       OF_HINGE(perpAxisX, perpAxisY)};
    }
#endif
}

#define MASSES SPAN(Joint, invMassA, constraintSoftness)

typedef struct Batch {
    Joint* joints[LANES];
    int bodies[2][LANES];
    Column switches;
    int count;
} Batch;

typedef struct JointColumns {
    Column joint[WORDS_OF(Joint)], states[2][WORDS_OF(State)], switches;
} JointColumns;

BL_INLINE void solve_lane(Kind kind, JointColumns* columns, int lane,
                          const B(StepContext) * context) {
    Joint joint;
    State states[2];
    take_lane(&joint, columns->joint, lane, MASSES);
    take_lane(&joint, columns->joint, lane, needs_of(kind).settings);
    take_lane(&joint, columns->joint, lane, needs_of(kind).frames);
    take_state(states, columns->states[0], lane);
    take_state(states + 1, columns->states[1], lane);
    states[0].flags = states[1].flags = B(_dynamicFlag);
    B(StepContext) one = {.h = context->h, .inv_h = context->inv_h, .states = states};
    uint32_t switches = columns->switches.bits[lane] & (kind == HINGE || kind == BALL ? ~0u : BIAS);
#if BL_DIMENSION == 3
    joint.fixedRotation = false;
    if (kind == BARE_BALL || kind == BALL) {
        b3SphericalJoint* ball = &joint.sphericalJoint;
        ball->indexA = 0, ball->indexB = 1, ball->enableSpring = false;
        ball->enableMotor = switches & MOTOR;
        ball->enableTwistLimit = switches & LIMIT;
        ball->enableConeLimit = switches & CONE;
        b3SolveSphericalJoint(&joint, &one, switches & BIAS);
    } else
#endif
    {
        B(RevoluteJoint)* hinge = &joint.revoluteJoint;
        hinge->indexA = 0, hinge->indexB = 1, hinge->enableSpring = false;
        hinge->enableMotor = switches & MOTOR;
        hinge->enableLimit = switches & LIMIT;
        B(SolveRevoluteJoint)(&joint, &one, switches & BIAS);
    }
    put_lane(&joint, columns->joint, lane, needs_of(kind).impulses);
    put_lane(&joint, columns->joint, lane, needs_of(kind).axes);
    put_lane(states, columns->states[0], lane, VELOCITY);
    put_lane(states + 1, columns->states[1], lane, VELOCITY);
}

BL_INLINE void solve_eight(Kind kind, const Batch* batch, const B(StepContext) * context,
                           bool use_bias) {
    JointColumns columns;
    State unmoved;
    float *joints[LANES], *from[2][LANES], *to[2][LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        // A spare lane repeats the first, and writes the same results again.
        int item = lane < batch->count ? lane : 0;
        joints[lane] = (float*)batch->joints[item];
        columns.switches.bits[lane] = batch->switches.bits[item] | BIAS * use_bias;
        for (int side = 0; side < 2; ++side) {
            int body = batch->bodies[side][item];
            const State* state = body < 0 ? &B(_identityBodyState) : context->states + body;
            from[side][lane] = (float*)state;
            to[side][lane] = (float*)(state->flags & B(_dynamicFlag) ? state : &unmoved);
        }
    }
    read_columns(columns.joint, joints, MASSES);
    read_columns(columns.joint, joints, needs_of(kind).settings);
    read_columns(columns.joint, joints, needs_of(kind).frames);
    read_columns(columns.states[0], from[0], WHOLE_STATE);
    read_columns(columns.states[1], from[1], WHOLE_STATE);
    FOR_EACH_LANE(lane) {
        solve_lane(kind, &columns, lane, context);
    }
    write_columns(columns.joint, joints, needs_of(kind).impulses);
    write_columns(columns.joint, joints, needs_of(kind).axes);
    write_columns(columns.states[0], to[0], STATE_HEAD);
    write_columns(columns.states[1], to[1], STATE_HEAD);
}

#define SOLVER(name, kind)                                                                         \
    INLINES_ALL static void name(const Batch* batch, const B(StepContext) * context,               \
                                 bool use_bias) {                                                  \
        solve_eight(kind, batch, context, use_bias);                                               \
    }

SOLVER(eight_bare_hinges, BARE_HINGE)
SOLVER(eight_hinges, HINGE)
#if BL_DIMENSION == 3
SOLVER(eight_bare_balls, BARE_BALL)
SOLVER(eight_balls, BALL)
#endif

static void solve_batch(Kind kind, Batch* batch, B(StepContext) * context, bool use_bias) {
    if (batch->count < 3) {
        for (int i = 0; i < batch->count; ++i) {
            B(SolveJoint)(batch->joints[i], context, use_bias);
        }
    } else if (kind == BARE_HINGE || kind == HINGE) {
        (kind == HINGE ? eight_hinges : eight_bare_hinges)(batch, context, use_bias);
    } else {
#if BL_DIMENSION == 3
        (kind == BALL ? eight_balls : eight_bare_balls)(batch, context, use_bias);
#endif
    }
    batch->count = 0;
}

// Gives the joint's kind, or KIND_COUNT if it has none.
BL_INLINE Kind add_to_batch(Batch batches[KIND_COUNT], Joint* joint) {
    // Upstream looks at such a joint's load as soon as it has solved it.
    if (joint->forceThreshold < FLT_MAX || joint->torqueThreshold < FLT_MAX) {
        return KIND_COUNT;
    }
    Kind kind;
    int switches, a, b;
    const B(RevoluteJoint)* hinge = &joint->revoluteJoint;
#if BL_DIMENSION == 3
    const b3SphericalJoint* ball = &joint->sphericalJoint;
    if (joint->fixedRotation) {
        return KIND_COUNT;
    } else if (joint->type == b3_sphericalJoint && !ball->enableSpring) {
        switches = MOTOR * ball->enableMotor | LIMIT * ball->enableTwistLimit |
                   CONE * ball->enableConeLimit;
        kind = switches ? BALL : BARE_BALL, a = ball->indexA, b = ball->indexB;
    } else
#endif
        if (joint->type == B(_revoluteJoint) && !hinge->enableSpring) {
        switches = MOTOR * hinge->enableMotor | LIMIT * hinge->enableLimit;
        kind = switches ? HINGE : BARE_HINGE, a = hinge->indexA, b = hinge->indexB;
    } else {
        return KIND_COUNT;
    }
    Batch* batch = batches + kind;
    int lane = batch->count++;
    batch->joints[lane] = joint;
    batch->bodies[0][lane] = a, batch->bodies[1][lane] = b;
    batch->switches.bits[lane] = (uint32_t)switches;
    return kind;
}

static void solve_joints(B(SolverBlock) block, B(StepContext) * context, bool use_bias,
                         int worker) {
    if (!CAN_SPREAD) {
        upstream_joints(block, context, use_bias, worker);
        return;
    }
    Joint* joints = context->graph->colors[block.colorIndex].jointSims.data;
    Batch batches[KIND_COUNT];
    for (Kind kind = 0; kind < KIND_COUNT; ++kind) {
        batches[kind].count = 0;
    }
    for (int i = block.startIndex; i < block.startIndex + block.count; ++i) {
        Kind kind = add_to_batch(batches, joints + i);
        if (kind == KIND_COUNT) {
            B(SolverBlock) one = {.startIndex = i, .count = 1, .colorIndex = block.colorIndex};
            upstream_joints(one, context, use_bias, worker);
        } else if (batches[kind].count == LANES) {
            solve_batch(kind, batches + kind, context, use_bias);
        }
    }
    for (Kind kind = 0; kind < KIND_COUNT; ++kind) {
        solve_batch(kind, batches + kind, context, use_bias);
    }
}
