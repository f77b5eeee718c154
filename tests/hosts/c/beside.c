// Linked with the static library and with the host's own Box2D. Each must keep to its own globals.

#include "check.h"
#include <box2d/box2d.h>

int main(void) {
    b2WorldDef definition = b2DefaultWorldDef();
    b2WorldId own = b2CreateWorld(&definition);
    // If boxlock shared this Box2D, its memory would count here.
    int64_t bytes = b2GetByteCount();
    boxlock_session* world = open_session(boxlock_default_config(2));
    spawn(world, 1, BOXLOCK_KIND_DYNAMIC, V(0, 0, 0), boxlock_ball(0.5f));
    step(world, 60);
    CHECK(bytes > 0 && b2GetByteCount() == bytes);

    b2World_Step(own, 1.0f / 60, 4);
    b2DestroyWorld(own);
    boxlock_body_state ball;
    OK(world, boxlock_get_body(world, 1, &ball));
    CHECK(ball.position.y < -4.9f && ball.position.y > -5.1f);
    boxlock_destroy(world);
}
