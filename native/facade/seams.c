// Takes a cast through the world's trees to the shapes. The engine's own walk would do, but it
// cannot be told how to test a shape. The frames here are the engine's, so that a hit that it finds
// has the same bits.

#include "seams.h"

typedef struct Walk {
    const bl_world* world;
    B(QueryFilter) filter;
    Vec origin;
    float rounding, max_fraction;
    B(ShapeProxy) form;
    B(CastResultFcn) * report;
    void* context;
} Walk;

static const B(Shape) * shape_in_sight(const Walk* walk, uint64_t index) {
    const B(Shape)* shape = shape_at(walk->world, (int)index);
#if BL_DIMENSION == 2
    return b2ShouldQueryCollide(shape->filter, walk->filter) ? shape : NULL;
#else
    return b3ShouldQueryCollide(&shape->filter, &walk->filter) ? shape : NULL;
#endif
}

static B(Transform) pose_of(const Walk* walk, const B(Shape) * shape) {
    return sim_of(walk->world, body_at(walk->world, shape->bodyId))->transform;
}

// The hit's point is measured from `base`.
static float report_hit(Walk* walk, const B(Shape) * shape, Vec base, B(CastOutput) hit) {
    if (!hit.hit) {
        return walk->max_fraction;
    }
    B(ShapeId) id = shape_id(walk->world, shape->id);
    Vec point = B(Add)(base, hit.point);
#if BL_DIMENSION == 2
    walk->max_fraction = walk->report(id, point, hit.normal, hit.fraction, walk->context);
#else
    int index = b3ClampInt(hit.materialIndex, 0, shape->materialCount - 1);
    uint64_t material = b3GetShapeMaterials(shape)[index].userMaterialId;
    walk->max_fraction = walk->report(id, point, hit.normal, hit.fraction, material,
                                      hit.triangleIndex, hit.childIndex, walk->context);
#endif
    return walk->max_fraction;
}

static float on_ray(const B(RayCastInput) * input, int proxy, uint64_t index, void* context) {
    (void)proxy;
    Walk* walk = context;
    const B(Shape)* shape = shape_in_sight(walk, index);
    if (shape == NULL) {
        return walk->max_fraction;
    }
    B(Transform) pose = pose_of(walk, shape);
    Vec base = BL_DIMENSION == 2 ? pose.p : walk->origin;
    pose.p = B(Sub)(pose.p, base);
    B(RayCastInput) ray = {B(Sub)(walk->origin, base), input->translation, input->maxFraction};
    return report_hit(walk, shape, base, bl_ray_at_shape(shape, pose, &ray, walk->rounding));
}

#if BL_DIMENSION == 3
static float on_form(const b3BoxCastInput* input, int proxy, uint64_t index, void* context) {
    (void)proxy;
    Walk* walk = context;
    const b3Shape* shape = shape_in_sight(walk, index);
    if (shape == NULL) {
        return walk->max_fraction;
    }
    b3Transform pose = pose_of(walk, shape);
    pose.p = b3Sub(pose.p, walk->origin);
    b3ShapeCastInput cast = {
        .proxy = walk->form, .translation = input->translation, .maxFraction = input->maxFraction};
    return report_hit(walk, shape, walk->origin,
                      bl_form_at_shape(shape, pose, &cast, walk->rounding));
}
#endif

void bl_cast_without_gaps(const bl_world* world, const bl_convex* convex, Vec along,
                          B(QueryFilter) filter, B(CastResultFcn) * report, void* context) {
    Vec origin = vec_in(convex->origin);
    Walk walk = {world, filter,           origin, FLT_EPSILON * size_of(origin),
                 1.0f,  proxy_in(convex), report, context};
#if BL_DIMENSION == 2
    // A form keeps 5 mm from a segment, and each segment has bounds of its own with room to spare.
    if (convex->count > 0) {
        b2World_CastShape(world->id, origin, &walk.form, along, filter, report, context);
        return;
    }
#endif
    for (int kind = 0; kind < B(_bodyTypeCount); ++kind) {
        const B(DynamicTree)* tree = world->native->broadPhase.trees + kind;
        B(RayCastInput) ray = {origin, along, walk.max_fraction};
#if BL_DIMENSION == 2
        b2DynamicTree_RayCast(tree, &ray, filter.maskBits, on_ray, &walk);
#else
        if (convex->count == 0) {
            b3DynamicTree_RayCast(tree, &ray, filter.maskBits, false, on_ray, &walk);
        } else {
            b3AABB box = b3MakeAABB(walk.form.points, walk.form.count, walk.form.radius);
            b3BoxCastInput cast = {b3OffsetAABB(box, origin), along, walk.max_fraction};
            b3DynamicTree_BoxCast(tree, &cast, filter.maskBits, false, on_form, &walk);
        }
#endif
    }
}
