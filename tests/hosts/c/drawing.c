// Debug geometry and smooth poses agree with arithmetic.

#include "check.h"

static boxlock_session* open_scene(uint32_t dimension) {
    boxlock_config config = boxlock_default_config(dimension);
    config.gravity = V(0, 0, 0), config.history_ticks = 60;
    boxlock_session* world = open_session(config);
    spawn(world, 1, BOXLOCK_KIND_STATIC, V(0, -9, 0), boxlock_box(1, 1, 1));
    spawn(world, 2, BOXLOCK_KIND_DYNAMIC, V(0, 0, 0), boxlock_box(2, 2, 2));
    return world;
}

static void geometry(uint32_t dimension) {
    boxlock_session* world = open_scene(dimension);
    const uint32_t edges = dimension == 2 ? 4 : 12, faces = dimension == 2 ? 2 : 12;
    boxlock_line lines[24];
    boxlock_triangle triangles[24];
    uint32_t count, more;
    OK(world, boxlock_draw(world, NULL, lines, 24, &count, NULL, 0, &more));
    CHECK(count == 2 * edges && more == 0);
    CHECK(lines[0].style == BOXLOCK_STYLE_STATIC && fabsf(lines[0].a.y + 9) == 1);
    CHECK(lines[edges].style == BOXLOCK_STYLE_AWAKE && lines[edges].entity == 2);
    CHECK(lines[edges].color == 0xf5aa46);

    boxlock_draw_options options = boxlock_default_draw_options();
    options.flags |= BOXLOCK_DRAW_SURFACES | BOXLOCK_DRAW_ENTITIES | BOXLOCK_DRAW_LOCAL;
    options.entities = (const uint64_t[]){1}, options.entity_count = 1;
    GIVES(world, boxlock_draw(world, &options, NULL, 0, &count, NULL, 0, &more),
          BOXLOCK_BUFFER_TOO_SMALL, "must hold");
    CHECK(count == edges && more == faces);
    OK(world, boxlock_draw(world, &options, lines, count, &count, triangles, more, &more));
    CHECK(triangles[0].entity == 1 && fabsf(triangles[0].c.y) == 1);

    options.flags = BOXLOCK_DRAW_BOUNDS | BOXLOCK_DRAW_REGION, options.max = V(1, 1, 1);
    OK(world, boxlock_draw(world, &options, lines, 24, &count, NULL, 0, &more));
    CHECK(count == edges && lines[0].style == BOXLOCK_STYLE_BOUNDS && lines[0].a.x == -2);

    options.flags = BOXLOCK_DRAW_ENTITIES, options.entities = NULL;
    GIVES(world, boxlock_draw(world, &options, lines, 24, &count, NULL, 0, &more),
          BOXLOCK_NULL_POINTER, "options.entities");
    options.flags = 1u << 20;
    GIVES(world, boxlock_draw(world, &options, lines, 24, &count, NULL, 0, &more), BOXLOCK_INVALID,
          "options.flags");
    boxlock_destroy(world);
}

static void push(boxlock_session* world, float x, float y) {
    OK(world, boxlock_set_velocity(world, 2, &V(x, y, 0), NULL));
}

static void smoothing(uint32_t dimension) {
    boxlock_session *world = open_scene(dimension), *other = open_scene(5 - dimension);
    boxlock_smoother* smoother;
    boxlock_drawn_body bodies[2];
    boxlock_pose pose;
    uint32_t count;
    OK(world, boxlock_smoother_create(world, &smoother));
    boxlock_frame frame = boxlock_default_frame(0.5f, 0.1f);
    frame.half_life = 0.1f;
    OK(world, boxlock_smooth(world, smoother, &frame));
    OK(NULL, boxlock_smoother_copy_changed(smoother, bodies, 2, &count));
    CHECK(count == 2 && bodies[0].entity == 1 && bodies[0].pose.position.y == -9);

    push(world, 6, 0), step(world, 10);
    OK(world, boxlock_smooth(world, smoother, &frame));
    OK(NULL, boxlock_smoother_copy_changed(smoother, bodies, 2, &count));
    CHECK(count == 1 && bodies[0].entity == 2);
    WITHIN(bodies[0].pose.position.x, 0.95, 1e-4);

    // It has in fact been rising for five ticks. That half metre shows by halves.
    OK(world, boxlock_rewind(world, 5));
    push(world, 6, 6), step(world, 5);
    OK(world, boxlock_remove(world, 1));
    frame.alpha = 1;
    for (int i = 0; i < 3; i++) {
        OK(world, boxlock_smooth(world, smoother, &frame));
        OK(NULL, boxlock_smoother_get_pose(smoother, 2, &pose));
        WITHIN(pose.position.y, 0.5 - 0.5 / (1 << i), 1e-4);
        uint64_t removed = 0;
        OK(NULL, boxlock_smoother_copy_removed(smoother, &removed, 1, &count));
        CHECK(count == (i == 0) && removed == count);
    }

    GIVES(other, boxlock_smooth(other, smoother, &frame), BOXLOCK_INVALID, "other dimension");
    frame.seconds = NAN;
    GIVES(world, boxlock_smooth(world, smoother, &frame), BOXLOCK_INVALID, "seconds");
    boxlock_destroy(world), boxlock_destroy(other);
    GIVES(NULL, boxlock_smoother_get_pose(smoother, 1, &pose), BOXLOCK_UNKNOWN_ENTITY, "entity 1");
    boxlock_smoother_destroy(smoother);
}

int main(void) {
    for (uint32_t dimension = 2; dimension <= 3; dimension++) {
        geometry(dimension), smoothing(dimension);
    }
}
