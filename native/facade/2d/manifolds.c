// The points and the cache of a Box2D contact, in a portable snapshot.

#include "portable/coder.h"

// The corners that were nearest. Only a chain's segment against a capsule or a polygon has any.
static void code_cache(Coder* coder, b2SimplexCache* cache, const b2Shape* other) {
    int corners = other->type == b2_polygonShape ? other->polygon.count : 2;
    int count = bl_code_number(coder, cache->count, 3);
    for (int i = 0; i < count; ++i) {
        int a = bl_code_number(coder, cache->indexA[i], 1);
        int b = bl_code_number(coder, cache->indexB[i], corners - 1);
        if (coder->reading) {
            cache->indexA[i] = (uint8_t)a, cache->indexB[i] = (uint8_t)b;
            cache->count = (uint16_t)count;
        }
    }
}

void bl_code_manifolds(Coder* coder, b2Contact* contact, b2Contact* like) {
    const bl_world* world = coder->world;
    b2ContactSim* sim = b2GetContactSim(world->native, contact);
    if (shape_at(world, contact->shapeIdA)->type == b2_chainSegmentShape) {
        code_cache(coder, &sim->cache, shape_at(world, contact->shapeIdB));
    }
    if (!(contact->flags & b2_contactTouchingFlag)) {
        return;
    }
    const float* material = like != NULL ? &b2GetContactSim(world->native, like)->friction : NULL;
    CODE_SPAN(coder, sim, friction, tangentSpeed, material);

    b2Manifold* manifold = &sim->manifold;
    CODE_SPAN(coder, manifold, normal, rollingImpulse, NULL);
    b2Vec2 apart = b2Sub(sim_of(world, body_at(world, contact->edges[0].bodyId))->center,
                         sim_of(world, body_at(world, contact->edges[1].bodyId))->center);
    int count = 1 + bl_code_number(coder, manifold->pointCount - 1, 1);
    for (b2ManifoldPoint* point = manifold->points; point < manifold->points + count; ++point) {
        CODE(coder, point->anchorA, NULL);
        b2Vec2 from_b = b2Add(point->anchorA, apart);
        CODE(coder, point->anchorB, &from_b);
        CODE(coder, point->baseSeparation, NULL);
        CODE(coder, point->separation, &point->baseSeparation);
        CODE_SPAN(coder, point, normalImpulse, totalNormalImpulse, NULL);
        int id = bl_code_number(coder, point->id, UINT16_MAX);
        if (coder->reading) {
            point->id = (uint16_t)id, manifold->pointCount = count;
        }
    }
}
