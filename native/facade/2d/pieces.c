// What Box2D collides, for drawing.

#include "engine.h"

static void give(const b2Shape* shape, bl_take_piece take, void* sink) {
    b2ShapeProxy proxy = proxy_of(shape);
    float points[B2_MAX_POLYGON_VERTICES][3];
    for (int i = 0; i < proxy.count; ++i) {
        vec_out(points[i], proxy.points[i]);
    }
    take(sink, &(bl_piece){.points = points[0], .count = proxy.count, .radius = proxy.radius});
}

void bl_shape_pieces(const bl_world* world, int shape, const bl_box* region, bl_take_piece take,
                     void* sink) {
    (void)region;
    give(shape_at(world, shape), take, sink);
}

void bl_geometry_pieces(const bl_geometry* geometry, bl_take_piece take, void* sink) {
    b2Transform pose = transform_in(&geometry->pose);
    Vec a = vec_in(geometry->a), b = vec_in(geometry->b);
    b2Shape shape = {.type = b2_polygonShape};
    if (geometry->kind == BL_BUILT) {
        shape.polygon = *(const b2Polygon*)geometry->built->data;
    } else if (geometry->kind == BL_BOX) {
        shape.polygon = b2MakeOffsetRoundedBox(a.x, a.y, pose.p, pose.q, geometry->radius);
    } else if (geometry->kind == BL_BALL) {
        shape = (b2Shape){.type = b2_circleShape, .circle = {pose.p, geometry->radius}};
    } else {
        // A segment looks like a capsule without a radius.
        shape = (b2Shape){.type = b2_capsuleShape, .capsule = {a, b, geometry->radius}};
    }
    give(&shape, take, sink);
}
