// The work of Jobs.cs, as a C host would write it. Each job returns a sum of what it has read.

#include <boxlock.h>
#include <stdlib.h>
#include <time.h>

enum { ROOM = 8192 };
static boxlock_body_state states[ROOM];
static boxlock_event events[ROOM];
static boxlock_shape_ref shapes[ROOM];
static boxlock_command commands[ROOM];

static void check(boxlock_status status) {
    if (status != BOXLOCK_OK)
        abort();
}

double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double Forces(boxlock_session* world, uint32_t bodies) {
    for (uint32_t id = 1; id <= bodies; id++) {
        check(boxlock_apply_force(world, id, (boxlock_vec3){0, -1, 0}, NULL));
    }
    return 0;
}

double BatchedForces(boxlock_session* world, uint32_t bodies) {
    for (uint32_t id = 1; id <= bodies; id++) {
        commands[id - 1] =
            (boxlock_command){.kind = BOXLOCK_COMMAND_APPLY_FORCE, .id = id, .linear.y = -1};
    }
    check(boxlock_apply(world, commands, bodies, NULL));
    return 0;
}

double GetBody(boxlock_session* world, uint32_t bodies) {
    double sum = 0;
    for (uint32_t id = 1; id <= bodies; id++) {
        boxlock_body_state state;
        check(boxlock_get_body(world, id, &state));
        sum += state.position.y;
    }
    return sum;
}

double Moved(boxlock_session* world, uint32_t bodies) {
    (void)bodies;
    uint32_t count;
    double sum = 0;
    check(boxlock_copy_moved(world, states, ROOM, &count));
    for (uint32_t i = 0; i < count; i++)
        sum += states[i].position.y;
    return sum;
}

double Rays(boxlock_session* world, uint32_t bodies) {
    double sum = 0;
    for (uint32_t i = 0; i < bodies; i++) {
        boxlock_hit hit;
        float x = (float)(i % 50);
        check(
            boxlock_raycast(world, (boxlock_vec3){x, 30, 0}, (boxlock_vec3){x, -1, 0}, NULL, &hit));
        sum += hit.fraction;
    }
    return sum;
}

double Overlaps(boxlock_session* world, uint32_t bodies) {
    double sum = 0;
    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t count;
        boxlock_vec3 min = {(float)(i % 50), 0, -1}, max = {min.x + 2, 2, 1};
        check(boxlock_overlap_aabb(world, min, max, NULL, shapes, ROOM, &count));
        sum += count;
    }
    return sum;
}

double Spawns(boxlock_session* world, uint32_t bodies) {
    for (uint32_t i = 0; i < bodies; i++) {
        boxlock_body body = boxlock_default_body(BOXLOCK_KIND_DYNAMIC);
        body.position.y = 50;
        boxlock_shape ball = boxlock_ball(0.1f);
        check(boxlock_spawn(world, ROOM, &body, &ball, 1));
        check(boxlock_remove(world, ROOM));
    }
    return 0;
}

double Frame(boxlock_session* world, uint32_t bodies) {
    uint32_t count;
    Forces(world, bodies);
    check(boxlock_step(world));
    check(boxlock_copy_events(world, events, ROOM, &count));
    return count + Moved(world, bodies) + Rays(world, bodies / 10);
}
