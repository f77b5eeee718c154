// Casts that cannot pass between segments or triangles that meet.
//
// The engines test a ray against each piece with no tolerance, so rounding can put it just outside
// every piece that meets at an edge or a corner. Here their test still comes first. Where it finds
// nothing, a ray that passes within rounding error of the piece's border meets it there.

#pragma once

#include "engine.h"

static inline float size_of(Vec v) {
#if BL_DIMENSION == 2
    return b2AbsFloat(v.x) + b2AbsFloat(v.y);
#else
    return b3AbsFloat(v.x) + b3AbsFloat(v.y) + b3AbsFloat(v.z);
#endif
}

// How far rounding may have moved a point of this size on its way into another frame.
static inline float rounding_of(float size) {
    return 3.0f * FLT_EPSILON * size;
}

// 2d/seams.c and 3d/seams.c. These are the engine's RayCastShape and ShapeCastShape, for a body at
// `pose`. `rounding` is the error that the world's coordinates have already.
B(CastOutput)
bl_ray_at_shape(const B(Shape) * shape, B(Transform) pose, const B(RayCastInput) * input,
                float rounding);
#if BL_DIMENSION == 3
b3CastOutput bl_form_at_shape(const b3Shape* shape, b3Transform pose, const b3ShapeCastInput* input,
                              float rounding);
#endif

// seams.c. The engine's World_CastRay or World_CastShape, through the functions above.
void bl_cast_without_gaps(const bl_world* world, const bl_convex* convex, Vec along,
                          B(QueryFilter) filter, B(CastResultFcn) * report, void* context);
