// Many sessions in one call come to what each does alone.

#include "check.h"

enum { ROOMS = 6 };

static boxlock_session* open_room(uint32_t number) {
    boxlock_config config = boxlock_default_config(2 + number % 2);
    config.workers = 1 + number % 3;
    boxlock_session* room = open_session(config);
    spawn(room, 1, BOXLOCK_KIND_STATIC, V(0, -1, 0), boxlock_box(9, 0.5f, 9));
    spawn(room, 2, BOXLOCK_KIND_DYNAMIC, V(0, 0.01f * (float)number, 0), boxlock_ball(0.5f));
    return room;
}

int main(void) {
    boxlock_session* rooms[ROOMS];
    const uint32_t ticks[ROOMS] = {3, 0, 1, 8, 2, 5};
    boxlock_status statuses[ROOMS];
    for (uint32_t i = 0; i < ROOMS; i++) {
        rooms[i] = open_room(i);
        statuses[i] = -1;
    }
    OK(NULL, boxlock_step_all(NULL, 0, NULL, NULL));
    OK(NULL, boxlock_step_all(rooms, ROOMS, NULL, NULL));
    OK(NULL, boxlock_step_all(rooms, ROOMS, ticks, statuses));

    boxlock_session* const holed[] = {rooms[0], NULL};
    GIVES(NULL, boxlock_step_all(holed, 2, NULL, NULL), BOXLOCK_NULL_POINTER, "sessions[1]");
    GIVES(NULL, boxlock_step_all(rooms, UINT32_MAX, NULL, NULL), BOXLOCK_LIMIT, "sessions has");
    for (uint32_t i = 0; i < ROOMS; i++) {
        boxlock_session* alone = open_room(i);
        step(alone, 1 + (int)ticks[i]);
        CHECK(statuses[i] == BOXLOCK_OK && digest_of(rooms[i]) == digest_of(alone));
        boxlock_destroy(alone);
    }

    // A heap with too many pairs is refused, and the room after it is still stepped.
    for (uint64_t entity = 10; entity < 4900; entity++) {
        spawn(rooms[0], entity, BOXLOCK_KIND_DYNAMIC, V(0, 9, 0), boxlock_ball(0.5f));
    }
    uint64_t tick;
    GIVES(rooms[0], boxlock_step_all(rooms, 2, NULL, statuses), BOXLOCK_LIMIT, "pairs");
    OK(rooms[1], boxlock_get_tick(rooms[1], &tick));
    CHECK(statuses[0] == BOXLOCK_LIMIT && statuses[1] == BOXLOCK_OK && tick == 2);
    for (uint32_t i = 0; i < ROOMS; i++) {
        boxlock_destroy(rooms[i]);
    }
}
