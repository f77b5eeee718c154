// A ray at the ends of a segment. See seams.h.

#include "seams.h"

// The nearer end that the ray passes within rounding error of, all in the body's frame.
static b2CastOutput meet_ends(b2Segment segment, bool one_sided, b2RayCastInput ray,
                              float rounding) {
    b2CastOutput output = {.fraction = ray.maxFraction};
    b2Vec2 normal = b2RightPerp(b2Sub(segment.point2, segment.point1));
    float approach = b2Dot(normal, ray.translation);
    if (approach == 0.0f || (one_sided && approach > 0.0f)) {
        return output;
    }
    float length_squared = b2LengthSquared(ray.translation);
    b2Vec2 ends[] = {segment.point1, segment.point2};
    for (int i = 0; i < 2; ++i) {
        b2Vec2 to_end = b2Sub(ends[i], ray.origin);
        float reach = rounding + rounding_of(size_of(ray.origin) + size_of(to_end));
        float aside = b2Cross(to_end, ray.translation);
        if (aside * aside > reach * reach * length_squared) {
            continue;
        }
        float fraction = b2Dot(to_end, ray.translation) / length_squared;
        if (0.0f < fraction && fraction <= output.fraction) {
            output.hit = true;
            output.fraction = fraction;
            output.point = ends[i];
            output.normal = b2Normalize(approach < 0.0f ? normal : b2Neg(normal));
        }
    }
    return output;
}

b2CastOutput bl_ray_at_shape(const b2Shape* shape, b2Transform pose, const b2RayCastInput* input,
                             float rounding) {
    bool in_chain = shape->type == b2_chainSegmentShape;
    if (!in_chain && shape->type != b2_segmentShape) {
        return b2RayCastShape(input, shape, pose);
    }
    b2Segment segment = in_chain ? shape->chainSegment.segment : shape->segment;
    b2RayCastInput ray = {b2InvTransformPoint(pose, input->origin),
                          b2InvRotateVector(pose.q, input->translation), input->maxFraction};
    b2CastOutput output = b2RayCastSegment(&segment, &ray, in_chain);
    if (!output.hit) {
        output = meet_ends(segment, in_chain, ray, rounding);
    }
    output.point = b2TransformPoint(pose, output.point);
    output.normal = b2RotateVector(pose.q, output.normal);
    return output;
}
