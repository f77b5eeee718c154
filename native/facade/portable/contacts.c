// Which shapes have a contact, and what each contact remembers. One that is read waits in the
// disabled set until its place is known.

#include "portable/coder.h"

// Box2D keeps what its solver needs of a contact in a record of its own.
#if BL_DIMENSION == 2
typedef b2ContactSim Solved;
#define SOLVED(native, contact) b2GetContactSim(native, contact)
#define FLAGS(solved) (solved)->simFlags
#define POSE_IS_CACHED b2_simRelativeTransformValid
#else
typedef b3Contact Solved;
#define SOLVED(native, contact) (contact)
#define FLAGS(solved) (solved)->flags
#define POSE_IS_CACHED b3_relativeTransformValid
#endif

void bl_move_contact(bl_world* world, B(Contact) * contact, int set, int color) {
    B(World)* native = world->native;
    B(SolverSet)* from = set_at(world, contact->setIndex);
    B(GraphColor)* lane = native->constraintGraph.colors + (color != NONE ? color : 0);
    int place = contact->localIndex;
#if BL_DIMENSION == 2
    b2Array(b2ContactSim)* to =
        color != NONE ? &lane->contactSims : &set_at(world, set)->contactSims;
    contact->localIndex = to->count;
    b2Array_Push(*to, from->contactSims.data[place]);
#else
    if (color == B3_OVERFLOW_INDEX || (color != NONE && (contact->flags & b3_simMeshContact))) {
        contact->localIndex = lane->contacts.count;
        b3ContactSpec spec = {contact->contactId, 0, (uint16_t)contact->manifoldCount};
        b3Array_Push(lane->contacts, spec);
    } else {
        b3Array(int)* to =
            color != NONE ? &lane->convexContacts : &set_at(world, set)->contactIndices;
        contact->localIndex = to->count;
        b3Array_Push(*to, contact->contactId);
    }
#endif
    if (B(Array_RemoveSwap)(CONTACTS_OF(from), place) != NONE) {
        native->contacts.data[CONTACT_ID(CONTACTS_OF(from).data[place])].localIndex = place;
    }
    contact->setIndex = set, contact->colorIndex = color;
}

static bool can_touch(const bl_world* world, const B(Shape) * a, const B(Shape) * b) {
    bool moves = body_at(world, a->bodyId)->type == B(_dynamicBody) ||
                 body_at(world, b->bodyId)->type == B(_dynamicBody);
    return moves && a->bodyId != b->bodyId && a->proxyKey != NONE && b->proxyKey != NONE &&
           a->sensorIndex == NONE && b->sensorIndex == NONE &&
           B(ShouldShapesCollide)(a->filter, b->filter);
}

// The engine makes the contact, under the id that it is handed.
static void code_pair(Coder* coder, B(Contact) * contact, int id) {
    bl_world* world = coder->world;
    B(World)* native = world->native;
    int slot_a = bl_code_slot(coder, &coder->shapes, contact->shapeIdA);
    int slot_b = bl_code_slot(coder, &coder->shapes, contact->shapeIdB);
    REQUIRE(coder, can_touch(world, shape_at(world, slot_a), shape_at(world, slot_b)),
            "a contact is between shapes that cannot touch");
    B(Shape)* a = shape_at(world, slot_a), *b = shape_at(world, slot_b);
#if BL_DIMENSION == 3
    int child = 0;
    if (a->type == b3_compoundShape) {
        const b3CompoundData* parts = a->compound;
        int count = parts->capsuleCount + parts->hullCount + parts->meshCount + parts->sphereCount;
        child = bl_code_number(coder, contact->childIndex, count - 1);
    }
#endif
    if (!coder->reading || coder->fault != NULL) {
        return;
    }

    uint32_t pairs = native->broadPhase.pairSet.count;
    B(Array_Push)(native->contactIdPool.freeArray, id);
#if BL_DIMENSION == 2
    b2CreateContact(native, a, b);
#else
    b3CreateContact(native, a, b, child);
#endif
    REQUIRE(coder, contact->contactId == id && contact->shapeIdA == slot_a,
            "a contact is between shapes that cannot touch");
    REQUIRE(coder, native->broadPhase.pairSet.count > pairs, "two shapes have two contacts");
    if (contact->setIndex == B(_awakeSet)) {
        bl_move_contact(world, contact, B(_disabledSet), NONE);
    }
}

// Where its bodies were when it was last worked out. It is reused while they stay near there.
static void code_cached_poses(Coder* coder, const B(Contact) * contact, Solved* solved) {
    const bl_world* world = coder->world;
    B(Transform) a = sim_of(world, body_at(world, contact->edges[0].bodyId))->transform;
    B(Transform) b = sim_of(world, body_at(world, contact->edges[1].bodyId))->transform;
    B(Transform) relative = B(InvMulTransforms)(a, b);
    CODE(coder, solved->cachedRotationA, &a.q);
    CODE(coder, solved->cachedRotationB, &b.q);
    CODE(coder, solved->cachedRelativePose, &relative);
}

static void code_contact(Coder* coder, B(Contact) * contact, B(Contact) * like) {
    Solved* solved = SOLVED(coder->world->native, contact);
    bool is_touching = code_flag(coder, contact->flags & B(_contactTouchingFlag));
    bool is_cached = code_flag(coder, FLAGS(solved) & POSE_IS_CACHED);
    bool reports_hits = is_touching && code_flag(coder, FLAGS(solved) & B(_simEnableHitEvent));
    if (coder->reading) {
        contact->flags |= is_touching ? B(_contactTouchingFlag) : 0;
        FLAGS(solved) |= (is_touching ? B(_simTouchingFlag) : 0) |
                         (is_cached ? POSE_IS_CACHED : 0) |
                         (reports_hits ? B(_simEnableHitEvent) : 0);
    }
    if (is_cached) {
        code_cached_poses(coder, contact, solved);
    }
    bl_code_manifolds(coder, contact, like);
}

void bl_code_contacts(Coder* coder) {
    B(Contact)* like = NULL;
    FOR_EACH_KNOWN(coder, id, coder->contacts.count) {
        B(Contact)* contact = coder->world->native->contacts.data + id;
        if (contact->setIndex != NONE) {
            code_pair(coder, contact, id);
            if (coder->fault == NULL) {
                code_contact(coder, contact, like);
                like = contact->flags & B(_contactTouchingFlag) ? contact : like;
            }
        }
    }
}
