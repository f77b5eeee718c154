// Box2D's geometry. The only thing that it builds ahead is a polygon.

#include "engine.h"

bl_built* bl_built_create(const bl_recipe* recipe) {
    b2ShapeProxy cloud =
        proxy_in(&(bl_convex){.points = recipe->items, .count = recipe->item_count});
    b2Hull hull = b2ComputeHull(cloud.points, cloud.count);
    // Of anything less, b2MakePolygon makes a unit square.
    if (hull.count < 3) {
        return NULL;
    }
    bl_built* built = malloc(sizeof *built);
    if (built != NULL) {
        b2Polygon* polygon = b2Alloc(sizeof *polygon);
        *polygon = b2MakePolygon(&hull, recipe->size[0]);
        built->data = polygon;
        built->kind = BL_HULL;
    }
    return built;
}

void bl_built_destroy(bl_built* built) {
    b2Free(built->data, sizeof(b2Polygon));
    free(built);
}

b2ShapeId bl_attach(b2BodyId body, b2ShapeDef* def, const bl_geometry* geometry) {
    b2Transform pose = transform_in(&geometry->pose);
    Vec a = vec_in(geometry->a), b = vec_in(geometry->b);
    switch (geometry->kind) {
    case BL_BALL:
        return b2CreateCircleShape(body, def, &(b2Circle){pose.p, geometry->radius});
    case BL_BOX: {
        b2Polygon box = b2MakeOffsetRoundedBox(a.x, a.y, pose.p, pose.q, geometry->radius);
        return b2CreatePolygonShape(body, def, &box);
    }
    case BL_CAPSULE:
        return b2CreateCapsuleShape(body, def, &(b2Capsule){a, b, geometry->radius});
    case BL_SEGMENT:
        return b2CreateSegmentShape(body, def, &(b2Segment){a, b});
    case BL_CHAIN_SEGMENT: {
        // One by one, since b2CreateChain turns contact and hit events off.
        b2ChainSegment link = {vec_in(geometry->before), {a, b}, vec_in(geometry->after), NONE};
        return b2CreateChainSegmentShape(body, def, &link);
    }
    default:
        return b2CreatePolygonShape(body, def, geometry->built->data);
    }
}
