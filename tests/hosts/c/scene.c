// Plays scene2.jsonl and scene3.jsonl through the typed calls, with a wrong guess that it rolls
// back. Prints each one's digest, and the number of events after the rollback.

#include "check.h"
#include <inttypes.h>

static void play(uint32_t dimension) {
    boxlock_host host = *boxlock_this_host();
    host.build_id = BOXLOCK_BUILD_ID;
    boxlock_config config = boxlock_default_config(dimension);
    config.history_ticks = 60;
    config.workers = 2;
    boxlock_session* world;
    OK(NULL, boxlock_create(&host, &config, &world));

    spawn(world, 1, BOXLOCK_KIND_STATIC, V(0, -0.5f, 0), boxlock_box(20, 0.5f, 20));
    boxlock_shape ball = boxlock_ball(0.5f);
    ball.density = 4;
    ball.restitution = 0.25f;
    spawn(world, 2, BOXLOCK_KIND_DYNAMIC, V(-6, 1, 0), ball);
    for (int i = 0; i < 4; i++) {
        boxlock_vec3 position = {0.125f * i, 0.5f + 1.25f * i, 0.0625f * i};
        spawn(world, 10 + i, BOXLOCK_KIND_DYNAMIC, position, boxlock_box(0.5f, 0.5f, 0.5f));
    }
    step(world, 30);

    OK(world, boxlock_apply_impulse(world, 2, V(-32, 0, 0), NULL));
    step(world, 20);
    OK(world, boxlock_rewind(world, 30));
    OK(world, boxlock_apply_impulse(world, 2, V(32, 4, 0.5f), NULL));

    uint32_t total = 0;
    for (int i = 0; i < 90; i++) {
        boxlock_event events[64];
        uint32_t count;
        step(world, 1);
        OK(world, boxlock_copy_events(world, events, LENGTH(events), &count));
        total += count;
    }
    printf("%016" PRIx64 " %" PRIu32 "\n", digest_of(world), total);
    boxlock_destroy(world);
}

int main(void) {
    play(2);
    play(3);
}
