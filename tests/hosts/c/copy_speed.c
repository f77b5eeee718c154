// Prints what the bulk copies cost straight after a step, in nanoseconds for each body. It is no
// test: see docs/performance.md.

#define _POSIX_C_SOURCE 200809L
#include "check.h"
#include <time.h>

enum { MOST = 20000, COPIES = 4, ROUNDS = 101 };
static boxlock_body_state states[MOST];
static boxlock_body_pose poses[MOST];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e9 * time.tv_sec + time.tv_nsec;
}

/// One call after a step of its own, so that nothing is in the cache that would not be in a game.
static double time_copy(boxlock_session* world, int which, uint32_t bodies) {
    uint32_t count;
    step(world, 1);
    const double idle = now(), start = now();
    const boxlock_status status = which == 0   ? boxlock_copy_moved(world, states, MOST, &count)
                                  : which == 1 ? boxlock_copy_bodies(world, states, MOST, &count)
                                  : which == 2
                                      ? boxlock_copy_moved_poses(world, poses, MOST, &count)
                                      : boxlock_copy_poses(world, poses, MOST, &count);
    const double spent = now() - start - (start - idle);
    CHECK(status == BOXLOCK_OK && count == bodies);
    return spent / bodies;
}

static int ascending(const void* a, const void* b) {
    return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

/// With `scattered` ids, the order of the entities has nothing to do with that of their spawning.
static void measure(uint32_t dimension, uint32_t bodies, int scattered) {
    boxlock_config config = boxlock_default_config(dimension);
    config.flags = BOXLOCK_CONFIG_NO_SLEEP, config.gravity = V(0, 0, 0);
    boxlock_session* world = open_session(config);
    for (uint32_t i = 0; i < bodies; i++) {
        spawn(world, scattered ? i * 0x9e3779b97f4a7c15 : i, BOXLOCK_KIND_DYNAMIC,
              V(2.0f * (i % 200), 2.0f * (i / 200), 0), boxlock_ball(0.5f));
    }
    double times[COPIES][ROUNDS];
    for (int turn = 0; turn < COPIES * ROUNDS; turn++) {
        times[turn % COPIES][turn / COPIES] = time_copy(world, turn % COPIES, bodies);
    }
    printf("%uD %6u %-9s", dimension, bodies, scattered ? "scattered" : "in order");
    for (int which = 0; which < COPIES; which++) {
        qsort(times[which], ROUNDS, sizeof(double), ascending);
        printf(" %11.1f", times[which][ROUNDS / 2]);
    }
    puts("");
    boxlock_destroy(world);
}

int main(void) {
    puts("   bodies ids             moved      bodies moved_poses       poses");
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        measure(dimension, 2000, 0), measure(dimension, 2000, 1);
        measure(dimension, MOST, 0), measure(dimension, MOST, 1);
    }
}
