// Which ids are in use, which set and island each body is in, and what a body has beyond its pose.

#include "portable/coder.h"

// Contacts, islands and sets all have a `setIndex`, which is NONE in a free slot alone.
static int* set_index_at(Array records, size_t offset, int id) {
    return (int*)(void*)((char*)*records.data + (size_t)id * records.stride + offset);
}

// The order of the free ids decides which comes next. `fixed` ids are never free.
static void code_pool(Coder* coder, int list, size_t offset, int fixed, int most, Numbering* ids) {
    B(IdPool)* pool = bl_pool_of(coder->world, list);
    Array records = bl_array_of(coder->world, list);
    ids->count = fixed + bl_code_length(coder, pool->nextIndex - fixed, most);
    if (coder->reading && ids->count > fixed) {
        bl_array_resize(records, ids->count);
        pool->nextIndex = ids->count;
        for (int id = fixed; list == CONTACTS && id < ids->count; ++id) {
            coder->world->native->contacts.data[id].contactId = NONE;
        }
        for (int id = fixed; list == SETS && id < ids->count; ++id) {
            set_at(coder->world, id)->setIndex = id;
        }
    }
    FOR_EACH_CODED(coder, i, pool->freeArray.count, ids->count) {
        int id = bl_code_slot(coder, ids, KNOWN(coder, pool->freeArray.data[i]));
        if (coder->reading) {
            REQUIRE(coder, id >= fixed && *set_index_at(records, offset, id) != NONE,
                    "an id is free twice");
            *set_index_at(records, offset, id) = NONE;
            B(Array_Push)(pool->freeArray, id);
        }
    }
}

void bl_code_pools(Coder* coder) {
    // A split makes its islands before it frees the old one.
    int groups = coder->limits.bodies + 1;
    code_pool(coder, SETS, offsetof(B(SolverSet), setIndex), B(_firstSleepingSet), groups,
              &coder->sets);
    code_pool(coder, ISLANDS, offsetof(B(Island), setIndex), 0, groups, &coder->islands);
    code_pool(coder, CONTACTS, offsetof(B(Contact), setIndex), 0, coder->limits.contacts,
              &coder->contacts);
}

// The set that the rest of the file puts a body in. Any sleeping set counts as the first.
static int wanted_set(const Coder* coder, const B(Body) * body) {
    return !coder->enabled[body->id]       ? B(_disabledSet)
           : body->type == B(_staticBody)  ? B(_staticSet)
           : coder->states[body->id].awake ? B(_awakeSet)
                                           : B(_firstSleepingSet);
}

static void place_body(Coder* coder, B(Body) * body, int set) {
    bl_world* world = coder->world;
    bool fits = wanted_set(coder, body) == B(MinInt)(set, B(_firstSleepingSet));
    REQUIRE(coder, fits && body->setIndex == B(_disabledSet), "a body is in the wrong set");
    B(TransferBody)(world->native, set_at(world, set), set_at(world, B(_disabledSet)), body);
}

static void code_awake_bodies(Coder* coder) {
    const B(SolverSet)* awake = set_at(coder->world, B(_awakeSet));
    FOR_EACH_CODED(coder, i, awake->bodySims.count, coder->bodies.count) {
        int id = bl_code_slot(coder, &coder->bodies, KNOWN(coder, awake->bodySims.data[i].bodyId));
        if (coder->reading && coder->fault == NULL) {
            place_body(coder, body_at(coder->world, id), B(_awakeSet));
        }
    }
}

// A sleeping set holds one island, and all that is in it in the island's own order.
static void code_island(Coder* coder, B(Island) * island, int id) {
    bool is_awake = code_flag(coder, island->setIndex == B(_awakeSet));
    int set = is_awake ? B(_awakeSet) : bl_code_slot(coder, &coder->sets, island->setIndex);
    // Only whether it has lost any constraint counts, and not how many.
    bool may_split = code_flag(coder, island->constraintRemoveCount > 0);
    B(SolverSet)* home = set_at(coder->world, set);
    REQUIRE(coder,
            is_awake || (set >= B(_firstSleepingSet) && home->setIndex == set &&
                         home->islandSims.count == KNOWN(coder, 1)),
            "an island is in the wrong set");
    if (coder->reading) {
        island->islandId = id, island->setIndex = set, island->localIndex = is_awake ? NONE : 0;
        island->constraintRemoveCount = may_split;
        if (!is_awake) {
            B(Array_Push)(home->islandSims, (B(IslandSim)){id});
        }
    }

    FOR_EACH_CODED(coder, i, island->bodies.count, coder->bodies.count) {
        int slot = bl_code_slot(coder, &coder->bodies, KNOWN(coder, island->bodies.data[i]));
        REQUIRE(coder, !coder->reading || body_at(coder->world, slot)->islandId == NONE,
                "a body is in two islands");
        B(Body)* body = body_at(coder->world, slot);
        if (coder->reading) {
            body->islandId = id, body->islandIndex = i;
            B(Array_Push)(island->bodies, slot);
            if (!is_awake) {
                place_body(coder, body, set);
            }
        }
        REQUIRE(coder, body->setIndex == set && (is_awake || body->localIndex == i),
                "a body is not in its island's set");
    }
    REQUIRE(coder, island->bodies.count > 0, "an island is empty");
}

static void code_awake_islands(Coder* coder) {
    B(World)* native = coder->world->native;
    B(SolverSet)* awake = set_at(coder->world, B(_awakeSet));
    FOR_EACH_CODED(coder, i, awake->islandSims.count, coder->islands.count) {
        int known = KNOWN(coder, awake->islandSims.data[i].islandId);
        int id = bl_code_slot(coder, &coder->islands, known);
        if (coder->reading && coder->fault == NULL) {
            B(Island)* island = native->islands.data + id;
            REQUIRE(coder, island->setIndex == B(_awakeSet) && island->localIndex == NONE,
                    "an island is in the wrong set");
            island->localIndex = i;
            B(Array_Push)(awake->islandSims, (B(IslandSim)){id});
        }
    }
    int sleeping = bl_world_sleeping_groups(coder->world);
    REQUIRE(coder, awake->islandSims.count + sleeping == B(GetIdCount)(&native->islandIdPool),
            "an island is in no set");

    if (code_flag(coder, native->splitIslandId != NONE)) {
        int id = bl_code_slot(coder, &coder->islands, native->splitIslandId);
        REQUIRE(coder, native->islands.data[id].setIndex == B(_awakeSet),
                "the island to split is not awake");
        if (coder->reading) {
            native->splitIslandId = id;
        }
    }
}

void bl_code_islands(Coder* coder) {
    B(World)* native = coder->world->native;
    code_awake_bodies(coder);
    int asleep = 0;
    FOR_EACH_KNOWN(coder, id, coder->islands.count) {
        B(Island)* island = native->islands.data + id;
        if (island->setIndex != NONE) {
            code_island(coder, island, id);
            asleep += island->setIndex != B(_awakeSet);
        } else if (coder->reading) {
            island->islandId = island->localIndex = NONE;
        }
    }
    REQUIRE(coder, asleep == bl_world_sleeping_groups(coder->world), "a sleeping set is empty");
    code_awake_islands(coder);

    FOR_EACH_KNOWN(coder, slot, coder->reading ? coder->bodies.count : 0) {
        B(Body)* body = body_at(coder->world, slot);
        int set = wanted_set(coder, body);
        if (set == B(_staticSet)) {
            place_body(coder, body, set);
        }
        REQUIRE(coder, set < B(_awakeSet) || body->islandId != NONE, "a body is in no island");
    }
}

static bool is_unit(Rot turn) {
    float parts[4], square = 0.0f;
    rot_out(parts, turn);
    for (int i = 0; i < 4; ++i) {
        square += parts[i] * parts[i];
    }
    return B(AbsFloat)(square - 1.0f) < 1e-3f;
}

// Its mass, damping and other flags follow from its definition.
static void code_body(Coder* coder, B(Body) * body) {
    const uint32_t varying = B(_bodyTransientFlags) | B(_enlargeBounds) | B(_enableSleep);
    B(BodySim)* sim = sim_of(coder->world, body);
    B(BodyState)* state = B(GetBodyState)(coder->world->native, body);
    if (coder->reading) {
        const bl_body_state* given = coder->states + body->id;
        sim->transform = transform_in(&given->pose);
        if (state != NULL) {
            state->linearVelocity = vec_in(given->linear_velocity);
            state->angularVelocity = angular_in(given->angular_velocity);
        }
    }
    REQUIRE(coder, is_unit(sim->transform.q), "a rotation is not of unit length");

    Vec center = B(TransformPoint)(sim->transform, sim->localCenter);
    CODE(coder, sim->center, &center);
    CODE(coder, sim->center0, &sim->center);
    CODE(coder, sim->rotation0, &sim->transform.q);
    REQUIRE(coder, is_unit(sim->rotation0), "a rotation is not of unit length");
    REQUIRE(coder,
            bl_are_in_range(&sim->transform.p, sizeof(Vec)) &&
                bl_are_in_range(&sim->center, sizeof(Vec)) &&
                bl_are_in_range(&sim->center0, sizeof(Vec)),
            "a body is more than 1e15 m away");
    CODE_SPAN(coder, sim, force, torque, NULL);
#if BL_DIMENSION == 3
    b3Matrix3 turn = b3MakeMatrixFromQuat(sim->transform.q);
    b3Matrix3 inertia = b3MulMM(b3MulMM(turn, sim->invInertiaLocal), b3Transpose(turn));
    CODE(coder, sim->invInertiaWorld, &inertia);
#endif
    CODE(coder, body->sleepTime, NULL);
    REQUIRE(coder, body->sleepTime >= 0.0f, "a body has rested for less than no time");
    code_flags(coder, &body->flags, varying);
    code_flags(coder, &sim->flags, varying);
    if (state != NULL) {
        code_flags(coder, &state->flags, varying);
    }
}

void bl_code_bodies(Coder* coder) {
    FOR_EACH_KNOWN(coder, number, coder->bodies.count) {
        code_body(coder, body_at(coder->world, slot_of(coder->body_slots, number)));
    }
}
