// The bulk copies agree with reading each body alone, through spawns, sleep and rollbacks.

#include "check.h"

enum { IDS = 200 };
static boxlock_session* world;

/// Spread over all of the range, in the order of their indices.
static uint64_t id_of(uint32_t index) {
    return index < IDS / 2 ? index : (uint64_t)index << 56;
}

static void same_poses(const boxlock_body_state* states, const boxlock_body_pose* poses,
                       uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const boxlock_body_pose pose = {states[i].entity, states[i].position, states[i].rotation,
                                        0};
        CHECK(!memcmp(&poses[i], &pose, sizeof pose));
    }
}

/// Gives the number of dynamic bodies that are asleep.
static uint32_t compare(void) {
    static boxlock_body_state states[IDS];
    static boxlock_body_pose poses[IDS];
    uint32_t count, other, seen = 0, asleep = 0;
    OK(world, boxlock_copy_bodies(world, states, IDS, &count));
    for (uint32_t index = 0; index < IDS; index++) {
        boxlock_body_state alone;
        if (boxlock_get_body(world, id_of(index), &alone) == BOXLOCK_OK) {
            CHECK(!memcmp(&states[seen++], &alone, sizeof alone));
            asleep += alone.kind == BOXLOCK_KIND_DYNAMIC && !alone.awake;
        }
    }
    OK(world, boxlock_get_body_count(world, &other));
    CHECK(count == seen && other == seen);
    OK(world, boxlock_copy_poses(world, poses, IDS, &other));
    CHECK(other == count), same_poses(states, poses, count);
    OK(world, boxlock_copy_moved(world, states, IDS, &count));
    OK(world, boxlock_copy_moved_poses(world, poses, IDS, &other));
    CHECK(other == count), same_poses(states, poses, count);
    return asleep;
}

static void toggle(uint32_t index) {
    if (boxlock_remove(world, id_of(index)) != BOXLOCK_OK) {
        spawn(world, id_of(index), index % 5 ? BOXLOCK_KIND_DYNAMIC : BOXLOCK_KIND_STATIC,
              V(2.0f * index, 0.5f + 0.125f * (index % 3), 0), boxlock_ball(0.5f));
    }
}

int main(void) {
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        boxlock_config config = boxlock_default_config(dimension);
        config.history_ticks = 20;
        world = open_session(config);
        compare();
        spawn(world, 0, BOXLOCK_KIND_STATIC, V(0, -0.5f, 0), boxlock_box(2 * IDS, 0.5f, 5));
        uint32_t asleep = 0;
        for (uint32_t tick = 0; tick < 60; tick++) {
            // At first, too many for the session to keep up with one by one.
            for (uint32_t i = 0; i < (tick == 0 ? 90 : tick % 3); i++) {
                toggle(1 + (37 * tick + 53 * i) % (IDS - 1));
            }
            if (tick % 4 == 1) {
                OK(world, boxlock_explode(world, &(boxlock_explosion){V(4.0f * tick, 0, 0), 1, 5, 0,
                                                                      UINT64_MAX}));
                compare();
            }
            step(world, 1), asleep += compare();
            if (tick % 10 == 9) {
                OK(world, boxlock_rewind(world, tick - 2));
                compare(), step(world, 3), compare();
            }
        }
        CHECK(asleep > 100);
        boxlock_destroy(world);
    }
}
