// Laws of whole worlds: ownership, replay and restoring.

#define HEAP 30

// Bodies that tumble into a bowl. Without `hulls`, Box3D's image of it refers to no geometry.
static void heap(Body bodies[HEAP], bool hulls) {
    open_world(10);
    for (int i = -2; i <= 2; ++i) {
        sized_ball(STATIC, 3.0f * (float)i, (float)(i * i) - 3, 3);
    }
    for (int i = 0; i < HEAP; ++i) {
        float x = 1.1f * (float)(i % 5 - 2) + 0.03f * (float)i, y = 2 + 1.1f * (float)(i / 5);
        bodies[i] = hulls && i % 3 == 0 ? box(DYNAMIC, x, y, 0.4f, 0.3f) : bare(DYNAMIC, x, y);
        i % 2 ? add_ball(bodies[i], 0, 0.4f) : add_capsule(bodies[i], 0.4f);
        B(Body_SetAngularVelocity)(bodies[i], BY_DIMENSION(0.5f, ((b3Vec3){0.3f, 0.4f, 0.5f})));
    }
}

typedef struct {
    B(Transform) pose;
    Vec velocity;
    BY_DIMENSION(float, b3Vec3) spin;
} Motion;

static Motion motion_of(Body body) {
    return (Motion){B(Body_GetTransform)(body), B(Body_GetLinearVelocity)(body),
                    B(Body_GetAngularVelocity)(body)};
}

// Steps, then hashes the bits of every body's motion with FNV-1a.
static uint64_t outcome(const Body bodies[HEAP], int ticks) {
    step(ticks);
    uint64_t hash = 0xcbf29ce484222325u;
    for (int i = 0; i < HEAP; ++i) {
        Motion motion = motion_of(bodies[i]);
        uint32_t words[sizeof motion / 4];
        memcpy(words, &motion, sizeof words);
        for (size_t word = 0; word < sizeof motion / 4; ++word) {
            hash = (hash ^ words[word]) * 0x100000001b3u;
        }
    }
    return hash;
}

LAW(replay, "The same calls give the same bits, on every run and every build.") {
    Body bodies[HEAP];
    heap(bodies, true);
    digest("first_run", outcome(bodies, 120));
    heap(bodies, true);
    digest("second_run", outcome(bodies, 120));
}

// The build's serializer does not grow a buffer. No probe's world takes this much.
static B(RecBuffer) save(void) {
    B(RecBuffer) image = {.data = B(Alloc)(1 << 22), .capacity = 1 << 22};
    BY_DIMENSION(b2SerializeWorld(b2GetWorldFromId(world), &image),
                 b3SerializeWorld(b3GetWorldFromId(world), &image, NULL));
    return image;
}

// Uses the image up.
static void restore(B(RecBuffer) image) {
    BY_DIMENSION(b2World_Restore(world, image.data, image.size),
                 b3DeserializeIntoShell(image.data, image.size, b3GetWorldFromId(world), NULL));
    B(RecBufFree)(&image);
}

LAW(restore_is_exact,
    "A world restored from the engine's image goes on with the same bits. One whose poses and "
    "velocities are written back does not.") {
    Body bodies[HEAP];
    Motion motions[HEAP];
    heap(bodies, false);
    step(60);
    B(RecBuffer) image = save();
    for (int i = 0; i < HEAP; ++i) {
        motions[i] = motion_of(bodies[i]);
    }
    uint64_t expected = outcome(bodies, 30);
    restore(image);
    flag("from_image", outcome(bodies, 30) == expected);
    for (int i = 0; i < HEAP; ++i) {
        B(Body_SetTransform)(bodies[i], motions[i].pose.p, motions[i].pose.q);
        B(Body_SetLinearVelocity)(bodies[i], motions[i].velocity);
        B(Body_SetAngularVelocity)(bodies[i], motions[i].spin);
    }
    flag("from_poses", outcome(bodies, 30) == expected);
}

SURPRISE(restore_and_queued_ends,
         "An End that an edit has queued is neither saved nor cleared, so a restore loses it or "
         "reports it falsely.",
         "Keeps queued Ends itself, and clears the engine's.") {
    Body body = touching_pair();
    step(1);
    B(RecBuffer) image = save();
    B(DestroyBody)(body);
    restore(image);
    number("ends_of_an_undone_removal", (float)step(1).ends);

    B(DestroyBody)(body);
    image = save();
    step(3);
    restore(image);
    number("ends_of_a_saved_removal", (float)step(1).ends);
}

SURPRISE(restore_and_ids,
         "A restore clears user data, and hands out the ids of undone bodies again.",
         "Keeps the caller's ids beside the image.") {
    open_world(0);
    Body kept = bare(STATIC, 0, 0);
    B(Body_SetUserData)(kept, &world);
    B(RecBuffer) image = save();
    Body undone = bare(STATIC, 0, 0);
    restore(image);
    flag("user_data_kept", B(Body_GetUserData)(kept) != NULL);
    bare(STATIC, 0, 0);
    flag("undone_id_valid_again", B(Body_IsValid)(undone));
}

SURPRISE(world_ownership,
         "A world owns its bodies, and stepping one leaves another alone. A dead body's id comes "
         "back to "
         "life in the next world that takes the slot.",
         "Lets no native id out.") {
    open_world(10);
    B(WorldId) first = world;
    Body body = ball(DYNAMIC, 0, 0);
    world = B(_nullWorldId);
    open_world(10);
    ball(DYNAMIC, 0, 0);
    step(10);
    flag("moved_by_another_world", y_of(body) != 0);

    close_world();
    B(DestroyWorld)(first);
    flag("body_outlives_world", B(Body_IsValid)(body));
    open_world(10);
    ball(DYNAMIC, 0, 0);
    flag("old_world_id_valid", B(World_IsValid)(first));
    flag("old_body_id_valid", B(Body_IsValid)(body));
}

SURPRISE(tree_height,
         "Teleports do not rebalance the broad phase's tree, whose walk fails past a height of "
         "1,024. Here "
         "200 bodies are put in a row.",
         "Rebuilds a tree that grows past 256.") {
    open_world(0);
    Body bodies[200];
    for (int i = 0; i < 200; ++i) {
        bodies[i] = ball(DYNAMIC, 2.0f * (float)(i % 15), 2.0f * (float)(i / 15));
    }
    number("height_before", (float)B(World_GetCounters)(world).treeHeight);
    for (int i = 0; i < 200; ++i) {
        teleport(bodies[i], 100 + 2.0f * (float)i, 0);
    }
    number("height_after", (float)B(World_GetCounters)(world).treeHeight);
}
