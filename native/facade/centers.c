// Finding the dynamic bodies whose centres of mass are near a point, for radial fields.
//
// The tree knows shapes, and a centre may lie outside all of its body's. So the world keeps a bound
// on how far outside, and widens each search by that.

#include "engine.h"

void bl_widen_reach(bl_world* world, const B(Body) * body) {
    if (body->type != B(_dynamicBody)) {
        return;
    }
    // Any one shape will do, if a search can find it. Otherwise every body must be looked at.
    float reach = FLT_MAX;
    const B(Shape)* shape = body->shapeCount > 0 ? shape_at(world, body->headShapeId) : NULL;
    if (shape != NULL && shape->filter.categoryBits != 0) {
        reach = B(Distance)(sim_of(world, body)->localCenter, shape->localCentroid);
    }
    world->reach = reach < FLT_MAX ? B(MaxFloat)(world->reach, reach) : FLT_MAX;
}

typedef struct Near {
    const bl_world* world;
    bl_center* out;
    int capacity, count;
} Near;

static void add_body(Near* near, const B(BodySim) * sim) {
    if (near->count < near->capacity) {
        bl_center* out = near->out + near->count;
        out->entity = *entity_at(near->world, sim->bodyId);
        vec_out(out->point, sim->center);
    }
    near->count += 1;
}

static bool add_owner(int proxy, uint64_t shape, void* context) {
    (void)proxy;
    Near* near = context;
    const B(Body)* body = body_at(near->world, shape_at(near->world, (int)shape)->bodyId);
    if (body->headShapeId == (int)shape) {
        add_body(near, sim_of(near->world, body));
    }
    return true;
}

int bl_read_centers(const bl_world* world, const float* point, float radius, bl_center* out,
                    int capacity) {
    const B(World)* native = world->native;
    Near near = {world, out, capacity, 0};
    if (world->reach < FLT_MAX && radius < FLT_MAX) {
        // With room for the rounding of coordinates of that size.
        Vec center = vec_in(point);
        float half = 1.001f * (radius + world->reach) + 1e-5f * B(Length)(center);
        Vec corner = vec_in((float[]){half, half, half});
        B(AABB) box = {B(Sub)(center, corner), B(Add)(center, corner)};
        QUERY_TREE(native->broadPhase.trees + B(_dynamicBody), box, UINT64_MAX, add_owner, &near);
        return near.count;
    }
    for (int index = B(_awakeSet); index < native->solverSets.count; ++index) {
        const B(SolverSet)* set = native->solverSets.data + index;
        for (int i = 0; i < set->bodySims.count; ++i) {
            if (set->bodySims.data[i].flags & B(_dynamicFlag)) {
                add_body(&near, set->bodySims.data + i);
            }
        }
    }
    return near.count;
}
