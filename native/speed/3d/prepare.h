// Upstream's preparing of a contact, for the 8 of a group at once. A part of contact_solver.c.
//
// This is done for a full group whose contacts have one number of points and do not roll. Any other
// group is left to upstream.

#pragma once

#define INERTIA SPAN(b3BodySim, invInertiaWorld, invInertiaWorld)
#define VELOCITY SPAN(b3BodyState, linearVelocity, angularVelocity)
#define SOFTNESS ((Span){0, WORDS_OF(b3Softness)})
#define SURFACE SPAN(b3Contact, restitution, tangentVelocity)
#define NORMAL_AND_IMPULSES SPAN(b3Manifold, normal, rollingImpulse)

typedef struct ContactColumns {
    Column sims[2][WORDS_OF(b3BodySim)], states[2][WORDS_OF(b3BodyState)];
    Column contact[WORDS_OF(b3Contact)], manifold[WORDS_OF(b3Manifold)];
    Column softness[WORDS_OF(b3Softness)];
} ContactColumns;

BL_INLINE Span point_span(int point) {
    Span span = SPAN(b3ManifoldPoint, anchorA, normalImpulse);
    int first = WORD_OF(b3Manifold, points) + point * WORDS_OF(b3ManifoldPoint);
    return (Span){first + span.first, first + span.end};
}

// Copies lane 0 of the vectors from `first` up to `end` into a lane of those at `to`.
BL_INLINE void move_lane(void* to, int lane, const void* first, const void* end) {
    UNROLLED for (int word = 0; word < (const Lanes*)end - (const Lanes*)first; ++word) {
        ((Column*)to)[word].number[lane] = ((const float*)first)[word * LANES];
    }
}

// A static body comes as one with no mass or velocity, and its contact's softness is chosen
// already.
BL_INLINE void prepare_lane(Group* group, const ContactColumns* columns, int lane, int pointCount) {
    b3BodySim sims[2];
    b3BodyState states[2];
    UNROLLED for (int side = 0; side < 2; ++side) {
        sims[side].invMass = columns->sims[side][WORD_OF(b3BodySim, invMass)].number[lane];
        take_lane(sims + side, columns->sims[side], lane, INERTIA);
        take_lane(states + side, columns->states[side], lane, VELOCITY);
    }
    b3Manifold manifold;
    take_lane(&manifold, columns->manifold, lane, NORMAL_AND_IMPULSES);
    UNROLLED for (int point = 0; point < pointCount; ++point) {
        take_lane(&manifold, columns->manifold, lane, point_span(point));
    }
    b3Softness softness;
    take_lane(&softness, columns->softness, lane, SOFTNESS);
    b3Contact contact;
    take_lane(&contact, columns->contact, lane, SURFACE);
    contact.friction = columns->contact[WORD_OF(b3Contact, friction)].number[lane];

    manifold.pointCount = pointCount;
    contact.bodySimIndexA = 0, contact.bodySimIndexB = 1, contact.manifolds = &manifold;
    b3World world;
    world.contacts.data = &contact, world.enableWarmStarting = true;
    Group one;
    one.extra->rolls = WIDE(setzero_ps)(), one.extra->pointCount = 0;
    int id = 0;
    b3WidePrepareSpan spans[2] = {{0, 1, &id}, {1, 0, NULL}};
    b3StepContext context = {.world = &world,
                             .sims = sims,
                             .states = states,
                             .contactSoftness = softness,
                             .wideConstraints = &one,
                             .widePrepareSpans = spans};
    b3PrepareContacts_Convex((b3SolverBlock){.count = 1}, &context);
    move_lane(&group->invMassA, lane, &one.invMassA, one.manifolds);
    move_lane(group->points, lane, one.points, one.points + pointCount);
}

#define PREPARER(pointCount)                                                                       \
    INLINES_ALL static void prepare_##pointCount(Group* group, const ContactColumns* columns) {    \
        FOR_EACH_LANE(lane) {                                                                      \
            prepare_lane(group, columns, lane, pointCount);                                        \
        }                                                                                          \
    }

PREPARER(1)
PREPARER(2)
PREPARER(3)
PREPARER(4)

static void prepare_eight(Group* group, const b3StepContext* context) {
    static const b3BodySim noMass;
    ContactColumns columns;
    float *contacts[LANES], *manifolds[LANES], *sims[2][LANES], *states[2][LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        b3Contact* contact = context->world->contacts.data + group->extra->contactIds[lane];
        int bodies[2] = {contact->bodySimIndexA, contact->bodySimIndexB};
        group->indexA[lane] = bodies[0] + 1, group->indexB[lane] = bodies[1] + 1;
        group->manifolds[lane] = contact->manifolds;
        contacts[lane] = (float*)contact, manifolds[lane] = (float*)contact->manifolds;
        for (int side = 0; side < 2; ++side) {
            int body = bodies[side];
            const b3BodySim* sim = body < 0 ? &noMass : context->sims + body;
            sims[side][lane] = (float*)sim;
            states[side][lane] =
                (float*)(body < 0 ? &b3_identityBodyState : context->states + body);
            columns.sims[side][WORD_OF(b3BodySim, invMass)].number[lane] = sim->invMass;
        }
        columns.contact[WORD_OF(b3Contact, friction)].number[lane] = contact->friction;
        bool isStatic = bodies[0] < 0 || bodies[1] < 0;
        put_lane(isStatic ? &context->staticSoftness : &context->contactSoftness, columns.softness,
                 lane, SOFTNESS);
    }
    for (int side = 0; side < 2; ++side) {
        read_columns(columns.sims[side], sims[side], INERTIA);
        read_columns(columns.states[side], states[side], VELOCITY);
    }
    read_columns(columns.contact, contacts, SURFACE);
    read_columns(columns.manifold, manifolds, NORMAL_AND_IMPULSES);
    int pointCount = group->extra->pointCount;
    for (int point = 0; point < pointCount; ++point) {
        read_columns(columns.manifold, manifolds, point_span(point));
    }
    static void (*const preparers[MAX_POINTS])(Group*, const ContactColumns*) = {
        prepare_1, prepare_2, prepare_3, prepare_4};
    preparers[pointCount - 1](group, &columns);
}

// `fewestPoints` is the point count of the group's first lane.
static void prepare_group(Group* group, const b3StepContext* context, int fewestPoints) {
    Extra* extra = group->extra;
    bool isAlike = extra->contactCount == LANES && fewestPoints == extra->pointCount;
    if (CAN_SPREAD && isAlike && fewestPoints > 0 && none_live(extra->rolls) &&
        context->world->enableWarmStarting) {
        prepare_eight(group, context);
        return;
    }
    b3WidePrepareSpan spans[2] = {{0, extra->contactCount, extra->contactIds}, {1, 0, NULL}};
    b3StepContext one = {.world = context->world,
                         .sims = context->sims,
                         .states = context->states,
                         .contactSoftness = context->contactSoftness,
                         .staticSoftness = context->staticSoftness,
                         .wideConstraints = group,
                         .widePrepareSpans = spans};
    b3PrepareContacts_Convex((b3SolverBlock){.count = 1}, &one);
}
