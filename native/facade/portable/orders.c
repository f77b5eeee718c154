// The orders of contacts and joints: in their islands, in the colours that the solver goes through,
// and on their bodies.

#include "portable/coder.h"

// What a contact and a joint have in common.
typedef struct Constraint {
    int bodies[2];
    int *set, *place, *island, *island_place;
} Constraint;

#define CONSTRAINT(item)                                                                           \
    ((Constraint){{(item)->edges[0].bodyId, (item)->edges[1].bodyId},                              \
                  &(item)->setIndex,                                                               \
                  &(item)->localIndex,                                                             \
                  &(item)->islandId,                                                               \
                  &(item)->islandIndex})

// Null after a fault.
static B(Contact) * code_contact_id(Coder* coder, int id) {
    id = bl_code_slot(coder, &coder->contacts, id);
    B(Contact)* contacts = coder->world->native->contacts.data;
    bool exists = coder->fault == NULL && contacts[id].contactId == id;
    return require(coder, exists, "it names what does not exist") ? contacts + id : NULL;
}

static B(Joint) * code_joint_id(Coder* coder, int id) {
    id = bl_code_slot(coder, &coder->joints, id);
    return coder->fault == NULL ? coder->world->native->joints.data + id : NULL;
}

#if BL_DIMENSION == 2
typedef b2Array(b2JointSim) JointSims;
#else
typedef b3Array(b3JointSim) JointSims;
#endif

// Takes a joint out of the disabled set, and appends it to another, or to an awake colour.
static void move_joint(bl_world* world, B(Joint) * joint, int set, int color) {
    B(World)* native = world->native;
    JointSims* from = &set_at(world, B(_disabledSet))->jointSims;
    JointSims* to = color != NONE ? &native->constraintGraph.colors[color].jointSims
                                  : &set_at(world, set)->jointSims;
    int place = joint->localIndex;
    joint->setIndex = set, joint->colorIndex = color, joint->localIndex = to->count;
    B(Array_Push)(*to, from->data[place]);
    if (B(Array_RemoveSwap)(*from, place) != NONE) {
        native->joints.data[from->data[place].jointId].localIndex = place;
    }
}

// Each of its bodies must be static or in the island, and they cannot both be static.
static void join_island(Coder* coder, Constraint item, const B(Island) * island, int place) {
    int members = 0, anchors = 0;
    for (int side = 0; side < 2; ++side) {
        const B(Body)* body = body_at(coder->world, item.bodies[side]);
        members += body->islandId == island->islandId;
        anchors += body->setIndex == B(_staticSet);
    }
    REQUIRE(coder, members > 0 && members + anchors == 2 && *item.island == NONE,
            "a contact or a joint is in the wrong island");
    *item.island = island->islandId, *item.island_place = place;
}

static void check_asleep(Coder* coder, Constraint item, const B(Island) * island, int place) {
    REQUIRE(coder, *item.set == island->setIndex && *item.place == place,
            "a contact or a joint is not in its island's set");
}

static void code_island(Coder* coder, B(Island) * island) {
    bool is_asleep = island->setIndex != B(_awakeSet);
    FOR_EACH_CODED(coder, i, island->contacts.count, coder->contacts.count) {
        B(Contact)* contact =
            code_contact_id(coder, KNOWN(coder, island->contacts.data[i].contactId));
        REQUIRE(coder, contact->flags & B(_contactTouchingFlag), "a loose contact is in an island");
        Constraint item = CONSTRAINT(contact);
        if (coder->reading) {
            join_island(coder, item, island, i);
            B(ContactLink) link = {contact->contactId, item.bodies[0], item.bodies[1]};
            B(Array_Push)(island->contacts, link);
            if (is_asleep && coder->fault == NULL) {
                bl_move_contact(coder->world, contact, island->setIndex, NONE);
            }
        }
        if (is_asleep) {
            check_asleep(coder, item, island, i);
        }
    }
    FOR_EACH_CODED(coder, i, island->joints.count, coder->joints.count) {
        B(Joint)* joint = code_joint_id(coder, KNOWN(coder, island->joints.data[i].jointId));
        if (joint == NULL) {
            return;
        }
        Constraint item = CONSTRAINT(joint);
        if (coder->reading) {
            join_island(coder, item, island, i);
            B(JointLink) link = {joint->jointId, item.bodies[0], item.bodies[1]};
            B(Array_Push)(island->joints, link);
            if (is_asleep && coder->fault == NULL) {
                move_joint(coder->world, joint, island->setIndex, NONE);
            }
        }
        if (is_asleep) {
            check_asleep(coder, item, island, i);
        }
    }
}

// Workers solve a colour side by side, so it can hold a dynamic body only once.
static bool join_color(Coder* coder, Constraint item, int color) {
    bool is_free = *item.set == B(_disabledSet) && *item.island != NONE;
    B(BitSet)* bodies = &coder->world->native->constraintGraph.colors[color].bodySet;
    for (int side = 0; side < 2 && color != B_CONST(OVERFLOW_INDEX); ++side) {
        if (body_at(coder->world, item.bodies[side])->type == B(_dynamicBody)) {
            is_free &= !B(GetBit)(bodies, (uint32_t)item.bodies[side]);
            B(SetBitGrow)(bodies, (uint32_t)item.bodies[side]);
        }
    }
    return require(coder, is_free, "a contact or a joint is in the wrong colour");
}

#if BL_DIMENSION == 2
#define CONTACT_COUNT(color) (color)->contactSims.count
#define CONTACT_AT(color, i) (color)->contactSims.data[i].contactId
#else
// Box3D has two lists, and a contact's kind says which it belongs in.
#define CONTACT_COUNT(color) ((color)->convexContacts.count + (color)->contacts.count)
#define CONTACT_AT(color, i)                                                                       \
    ((i) < (color)->convexContacts.count                                                           \
         ? (color)->convexContacts.data[i]                                                         \
         : (color)->contacts.data[(i) - (color)->convexContacts.count].contactId)
#endif

static void code_color(Coder* coder, int index) {
    const B(GraphColor)* color = coder->world->native->constraintGraph.colors + index;
    FOR_EACH_CODED(coder, i, CONTACT_COUNT(color), coder->contacts.count) {
        B(Contact)* contact = code_contact_id(coder, KNOWN(coder, CONTACT_AT(color, i)));
        if (coder->reading && contact != NULL && join_color(coder, CONSTRAINT(contact), index)) {
            bl_move_contact(coder->world, contact, B(_awakeSet), index);
        }
    }
    FOR_EACH_CODED(coder, i, color->jointSims.count, coder->joints.count) {
        B(Joint)* joint = code_joint_id(coder, KNOWN(coder, color->jointSims.data[i].jointId));
        if (coder->reading && joint != NULL && join_color(coder, CONSTRAINT(joint), index)) {
            move_joint(coder->world, joint, B(_awakeSet), index);
        }
    }
}

static bool either_is_in(const Coder* coder, Constraint item, int set) {
    return body_at(coder->world, item.bodies[0])->setIndex == set ||
           body_at(coder->world, item.bodies[1])->setIndex == set;
}

// A contact that does not touch is awake if either of its bodies is, and disabled if not. The order
// of the awake ones makes no difference, since the engine acts on them in the order of their ids.
static void place_loose_contacts(Coder* coder) {
    FOR_EACH_KNOWN(coder, id, coder->contacts.count) {
        B(Contact)* contact = coder->world->native->contacts.data + id;
        if (contact->contactId != id) {
            continue;
        }
        if (contact->flags & B(_contactTouchingFlag)) {
            REQUIRE(coder, contact->setIndex != B(_disabledSet),
                    "a touching contact is not solved");
            continue;
        }
        bool is_awake = either_is_in(coder, CONSTRAINT(contact), B(_awakeSet));
        if (coder->reading && is_awake) {
            bl_move_contact(coder->world, contact, B(_awakeSet), NONE);
        }
        REQUIRE(coder, contact->setIndex == (is_awake ? B(_awakeSet) : B(_disabledSet)),
                "a loose contact is in the wrong set");
    }
}

// A joint that is in no island has a disabled body, or none that is dynamic.
static void place_idle_joints(Coder* coder) {
    bl_world* world = coder->world;
    FOR_EACH_KNOWN(coder, number, coder->joints.count) {
        B(Joint)* joint = world->native->joints.data + slot_of(coder->joint_slots, number);
        Constraint item = CONSTRAINT(joint);
        bool is_disabled = either_is_in(coder, item, B(_disabledSet));
        bool is_idle = joint->islandId == NONE && !is_disabled &&
                       body_at(world, item.bodies[0])->type != B(_dynamicBody) &&
                       body_at(world, item.bodies[1])->type != B(_dynamicBody);
        if (coder->reading && is_idle) {
            move_joint(world, joint, B(_staticSet), NONE);
        }
        REQUIRE(coder,
                (joint->setIndex == B(_disabledSet)) == is_disabled &&
                    (joint->setIndex == B(_staticSet)) == is_idle,
                "a joint is not solved");
    }
}

// A body's chain of contacts or of joints, whose length the reader knows by now. The reader unlinks
// it, and links it again in the order that it is told.
#define CODE_CHAIN(Type, items, head, count, code_id, field)                                       \
    do {                                                                                           \
        for (int key = coder->reading ? (head) : NONE; key != NONE;) {                             \
            B(Type##Edge)* edge = (items)[key >> 1].edges + (key & 1);                             \
            key = edge->nextKey, edge->prevKey = UNLINKED;                                         \
        }                                                                                          \
        int *link = &(head), before = NONE;                                                        \
        FOR_EACH_KNOWN(coder, i, count) {                                                          \
            B(Type)* item = code_id(coder, *link >> 1);                                            \
            int side = item != NULL && item->edges[1].bodyId == body->id;                          \
            REQUIRE(coder,                                                                         \
                    item->edges[side].bodyId == body->id &&                                        \
                        item->edges[side].prevKey == (coder->reading ? UNLINKED : before),         \
                    "a contact or a joint is not on its body once");                               \
            if (coder->reading) {                                                                  \
                item->edges[side].prevKey = before, item->edges[side].nextKey = NONE;              \
                *link = item->field << 1 | side;                                                   \
            }                                                                                      \
            before = *link, link = &item->edges[side].nextKey;                                     \
        }                                                                                          \
    } while (false)

static void code_chains(Coder* coder, B(Body) * body) {
    enum { UNLINKED = -2 };
    const B(World)* native = coder->world->native;
    // A chain of one has no order.
    if (body->contactCount > 1) {
        CODE_CHAIN(Contact, native->contacts.data, body->headContactKey, body->contactCount,
                   code_contact_id, contactId);
    }
    if (body->jointCount > 1) {
        CODE_CHAIN(Joint, native->joints.data, body->headJointKey, body->jointCount, code_joint_id,
                   jointId);
    }
}

void bl_code_constraint_orders(Coder* coder) {
    FOR_EACH_KNOWN(coder, id, coder->islands.count) {
        B(Island)* island = coder->world->native->islands.data + id;
        if (island->setIndex != NONE) {
            code_island(coder, island);
        }
    }
    FOR_EACH_KNOWN(coder, color, B_CONST(GRAPH_COLOR_COUNT)) {
        code_color(coder, color);
    }
    place_loose_contacts(coder);
    place_idle_joints(coder);
    FOR_EACH_KNOWN(coder, number, coder->bodies.count) {
        code_chains(coder, body_at(coder->world, slot_of(coder->body_slots, number)));
    }
}
