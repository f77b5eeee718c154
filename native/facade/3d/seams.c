// Rays and forms at the triangles of meshes, height fields and compounds. See seams.h.

#include "seams.h"
#include "triangles.h"

#include "simd.h"

// The engine's own hit is kept unless one on a border is nearer by this many roundings.
#define HEAD_START 8.0f

b3CastOutput bl_grid_cast(const b3HeightFieldData* grid, const b3ShapeCastInput* input);

// How much room a cast leaves for rounding, in metres.
typedef struct Room {
    float on_path;
    // A search measures from the middle of a node, however far beyond the path that is.
    float in_tree;
} Room;

static Room room_within(b3AABB bounds, b3Vec3 start, b3Vec3 along, float rounding) {
    float far = size_of(
        b3Max(b3Abs(b3Sub(bounds.lowerBound, start)), b3Abs(b3Sub(bounds.upperBound, start))));
    rounding += rounding_of(size_of(start));
    return (Room){rounding + rounding_of(b3MinFloat(far, 2.0f * size_of(along))),
                  rounding + rounding_of(far)};
}

static b3Vec3 cube(float half_side) {
    return (b3Vec3){half_side, half_side, half_side};
}

typedef struct Ray {
    Path path;
    b3Vec3 right, up; // unit vectors across it
    float rounding;   // at its start
    float head_start; // as a fraction
    bool in_grid;
    b3CastOutput inside, border;
} Ray;

// A point as seen along the ray: how far it is to the side and above, and its fraction.
static b3Vec3 seen_along(const Ray* ray, b3Vec3 offset) {
    b3Vec3 along = ray->path.along;
    return (b3Vec3){b3Dot(offset, ray->right), b3Dot(offset, ray->up),
                    b3Dot(offset, along) / b3Dot(along, along)};
}

// The fraction at which the ray is within `reach` of a triangle that faces it, or a negative one.
static float fraction_near(const Ray* ray, const b3Vec3 offsets[3], b3Vec3 normal, float reach) {
    float approach = b3Dot(normal, ray->path.along);
    if (approach >= 0.0f) {
        return -1.0f;
    }
    const b3Vec3 corners[] = {seen_along(ray, offsets[0]), seen_along(ray, offsets[1]),
                              seen_along(ray, offsets[2])};
    float fraction = -1.0f, nearest = reach * reach;
    int turns = 0;
    for (int i = 0; i < 3; ++i) {
        b3Vec3 from = corners[i], edge = b3Sub(corners[(i + 1) % 3], from);
        float aside = from.x * edge.y - from.y * edge.x;
        turns += aside > 0.0f ? 1 : -1;
        float length = b3MaxFloat(edge.x * edge.x + edge.y * edge.y, FLT_MIN);
        if (aside * aside > nearest * length) {
            continue;
        }
        float share = b3ClampFloat(-(from.x * edge.x + from.y * edge.y) / length, 0.0f, 1.0f);
        b3Vec3 closest = b3MulAdd(from, share, edge);
        float distance = closest.x * closest.x + closest.y * closest.y;
        if (distance <= nearest) {
            nearest = distance;
            fraction = closest.z;
        }
    }
    float crossing = b3Dot(normal, offsets[0]) / approach;
    // As for the engine, a ray that starts on a triangle or behind it does not meet it.
    if (crossing <= 0.0f) {
        return -1.0f;
    }
    return fraction < 0.0f && (turns == 3 || turns == -3) ? crossing : fraction;
}

// How far the nearest corner is to one side of the ray, or a negative number if they are on both.
static float clearance(const b3Vec3 offsets[3], b3Vec3 side) {
    float a = b3Dot(offsets[0], side), b = b3Dot(offsets[1], side), c = b3Dot(offsets[2], side);
    return b3MaxFloat(b3MinFloat(a, b3MinFloat(b, c)), -b3MaxFloat(a, b3MaxFloat(b, c)));
}

static bool ray_at_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    Ray* ray = context;
    b3Vec3 start = ray->path.start, along = ray->path.along;
    const b3Vec3 offsets[] = {b3Sub(a, start), b3Sub(b, start), b3Sub(c, start)};
    if (b3MaxFloat(clearance(offsets, ray->right), clearance(offsets, ray->up)) >
        ray->path.half_extents.x) {
        return true;
    }
    // The engine takes the normal of a cell's second triangle at its last corner.
    b3Vec3 normal = ray->in_grid && triangle % 2 == 1 ? b3Cross(b3Sub(a, c), b3Sub(b, c))
                                                      : b3Cross(b3Sub(b, a), b3Sub(c, a));
    float fraction = b3IntersectRayTriangle(b3LoadV(&start.x), b3LoadV(&along.x), b3LoadV(&a.x),
                                            b3LoadV(&b.x), b3LoadV(&c.x));
    b3CastOutput* best = &ray->inside;
    float behind = 0.0f;
    if (fraction >= 1.0f) {
        float size =
            b3MaxFloat(size_of(offsets[0]), b3MaxFloat(size_of(offsets[1]), size_of(offsets[2])));
        fraction = fraction_near(ray, offsets, normal, ray->rounding + rounding_of(size));
        best = &ray->border;
        behind = ray->head_start;
    }
    if (0.0f < fraction && (best->hit ? fraction < best->fraction : fraction <= best->fraction)) {
        *best = (b3CastOutput){
            .normal = normal, .fraction = fraction, .triangleIndex = triangle, .hit = true};
        ray->path.max_fraction = b3MinFloat(ray->path.max_fraction, fraction + behind);
    }
    return true;
}

static b3CastOutput ray_at_triangles(const b3Shape* shape, const b3RayCastInput* input,
                                     float rounding) {
    bool in_grid = shape->type == b3_heightShape;
    b3AABB bounds = in_grid ? shape->heightField->aabb : shape->mesh.data->bounds;
    b3Vec3 start = input->origin, along = input->translation;
    Room room = room_within(bounds, start, along, rounding);
    float length;
    b3Vec3 ahead = b3GetLengthAndNormalize(&length, along), right = b3Perp(ahead);
    if (length == 0.0f) {
        return (b3CastOutput){0};
    }
    Ray ray = {
        .path = {start, along, cube(in_grid ? room.on_path : room.in_tree), input->maxFraction},
        .right = right,
        .up = b3Cross(ahead, right),
        .rounding = rounding + rounding_of(size_of(start)),
        .head_start = HEAD_START * room.on_path / length,
        .in_grid = in_grid,
        .inside.fraction = input->maxFraction,
        .border.fraction = input->maxFraction};
    if (in_grid) {
        bl_grid_along(shape->heightField, &ray.path, ray_at_triangle, &ray);
    } else {
        bl_mesh_along(shape->mesh.data, &ray.path, ray_at_triangle, &ray);
    }
    bool border_is_nearer =
        ray.border.hit && ray.border.fraction + ray.head_start < ray.inside.fraction;
    b3CastOutput hit = ray.inside.hit && !border_is_nearer ? ray.inside : ray.border;
    if (hit.hit) {
        hit.point = b3MulAdd(start, hit.fraction, along);
        hit.normal = b3Normalize(hit.normal);
        hit.materialIndex = in_grid
                                ? b3GetHeightFieldMaterial(shape->heightField, hit.triangleIndex)
                                : b3GetMeshMaterialIndices(shape->mesh.data)[hit.triangleIndex];
    }
    return hit;
}

// The farthest that b3ShapeCast stops a form short of what it hits.
static float gap_of(const b3ShapeProxy* form) {
    return b3MaxFloat(0.0f, 1.25f * B3_LINEAR_SLOP - form->radius);
}

typedef struct Form {
    Path path;
    b3AABB swept, clipped;
    b3ShapeProxy proxy;
    b3CastOutput nearest;
} Form;

static b3AABB swept_by(const Path* path) {
    b3Vec3 end = b3MulAdd(path->start, path->max_fraction, path->along);
    return box_around(path->start, end, path->half_extents);
}

static bool form_at_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    Form* form = context;
    b3AABB bounds = {b3Min(a, b3Min(b, c)), b3Max(a, b3Max(b, c))};
    if (!b3AABB_Overlaps(bounds, form->clipped) || !b3AABB_Overlaps(bounds, form->swept)) {
        return true;
    }
    b3Vec3 corners[] = {b3Vec3_zero, b3Sub(b, a), b3Sub(c, a)};
    b3ShapeCastPairInput pair = {.proxyA = {corners, 3, 0.0f},
                                 .proxyB = form->proxy,
                                 .transform = {b3Neg(a), b3Quat_identity},
                                 .translationB = form->path.along,
                                 .maxFraction = form->path.max_fraction};
    b3CastOutput hit = b3ShapeCast(&pair);
    if (hit.hit) {
        hit.point = b3Add(hit.point, a);
        hit.triangleIndex = triangle;
        form->nearest = hit;
        form->path.max_fraction = hit.fraction;
        form->clipped = swept_by(&form->path);
    }
    return true;
}

// A form without a rounding stops short of what it hits. Once it has a hit, the engine looks only
// as far as the form itself then reaches, which leaves out the ground right under it.
static b3CastOutput form_at_mesh(const b3MeshData* mesh, const b3ShapeCastInput* input,
                                 float rounding) {
    b3AABB box = b3ComputeProxyAABB(&input->proxy);
    b3Vec3 start = b3AABB_Center(box), along = input->translation;
    Room room = room_within(mesh->bounds, start, along, rounding);
    b3Vec3 size = b3AABB_Extents(box), margin = cube(room.in_tree + gap_of(&input->proxy));
    Form form = {.path = {start, along, b3Add(size, margin), input->maxFraction},
                 .proxy = input->proxy};
    // What the whole path does not reach is left out still, so a form can skim a level floor.
    form.swept = box_around(start, b3Add(start, along), b3Add(size, cube(room.on_path)));
    form.clipped = swept_by(&form.path);
    bl_mesh_along(mesh, &form.path, form_at_triangle, &form);
    if (form.nearest.hit) {
        form.nearest.materialIndex = b3GetMeshMaterialIndices(mesh)[form.nearest.triangleIndex];
    }
    return form.nearest;
}

// A ray or a form in the frame of a shape.
typedef struct Cast {
    b3ShapeCastInput input;
    bool is_ray; // from its one point
    float rounding;
} Cast;

static b3CastOutput cast_at_compound(const b3CompoundData* compound, const Cast* cast);

static b3CastOutput cast_at(const b3Shape* shape, const Cast* cast) {
    const b3ShapeCastInput* form = &cast->input;
    b3RayCastInput ray = {form->proxy.points[0], form->translation, form->maxFraction};
    switch (shape->type) {
    case b3_compoundShape:
        return cast_at_compound(shape->compound, cast);
    case b3_meshShape:
        return cast->is_ray ? ray_at_triangles(shape, &ray, cast->rounding)
                            : form_at_mesh(shape->mesh.data, form, cast->rounding);
    case b3_heightShape:
        // The engine too takes a point for a ray here.
        return form->proxy.count == 1 && form->proxy.radius == 0.0f
                   ? ray_at_triangles(shape, &ray, cast->rounding)
                   : bl_grid_cast(shape->heightField, form);
    default:
        return cast->is_ray ? b3RayCastShape(shape, b3Transform_identity, &ray)
                            : b3ShapeCastShape(shape, b3Transform_identity, form);
    }
}

typedef struct Children {
    const b3CompoundData* compound;
    Cast cast;
    b3AABB swept;
    b3CastOutput nearest;
} Children;

static float cast_at_child(const b3BoxCastInput* input, int proxy, uint64_t index, void* context) {
    Children* children = context;
    b3AABB bounds = b3DynamicTree_GetAABB(&children->compound->tree, proxy);
    if (!b3AABB_Overlaps(bounds, children->swept)) {
        return input->maxFraction;
    }
    b3Shape child = child_shape(children->compound, (int)index);
    b3CastOutput hit = cast_at(&child, &children->cast);
    if (hit.hit) {
        hit.childIndex = (int)index;
        children->nearest = hit;
        children->cast.input.maxFraction = hit.fraction;
    }
    return children->cast.input.maxFraction;
}

// The tree holds each child's bounds with no room to spare, so even a ray is cast as a small box. A
// form is given room as it is at a mesh.
static b3CastOutput cast_at_compound(const b3CompoundData* compound, const Cast* cast) {
    const b3ShapeCastInput* input = &cast->input;
    b3AABB box = b3ComputeProxyAABB(&input->proxy);
    b3Vec3 start = b3AABB_Center(box), size = b3AABB_Extents(box), along = input->translation;
    Room room =
        room_within(b3DynamicTree_GetRootBounds(&compound->tree), start, along, cast->rounding);
    Children children = {.compound = compound, .cast = *cast};
    children.swept = box_around(start, b3Add(start, along), b3Add(size, cube(room.on_path)));
    b3Vec3 margin = cube(room.in_tree + (cast->is_ray ? 0.0f : gap_of(&input->proxy)));
    b3BoxCastInput path = {box_around(box.lowerBound, box.upperBound, margin), along,
                           input->maxFraction};
    b3DynamicTree_BoxCast(&compound->tree, &path, UINT64_MAX, false, cast_at_child, &children);
    return children.nearest;
}

static b3CastOutput cast_at_placed(const b3Shape* shape, b3Transform pose, Cast cast) {
    b3Vec3 points[B3_MAX_SHAPE_CAST_POINTS];
    b3ShapeProxy* proxy = &cast.input.proxy;
    for (int i = 0; i < proxy->count; ++i) {
        points[i] = b3InvTransformPoint(pose, proxy->points[i]);
    }
    proxy->points = points;
    cast.input.translation = b3InvRotateVector(pose.q, cast.input.translation);
    b3CastOutput hit = cast_at(shape, &cast);
    hit.point = b3TransformPoint(pose, hit.point);
    hit.normal = b3RotateVector(pose.q, hit.normal);
    return hit;
}

b3CastOutput bl_ray_at_shape(const b3Shape* shape, b3Transform pose, const b3RayCastInput* input,
                             float rounding) {
    if (has_proxy(shape)) {
        return b3RayCastShape(shape, pose, input);
    }
    b3ShapeCastInput ray = {.proxy = {&input->origin, 1, 0.0f},
                            .translation = input->translation,
                            .maxFraction = input->maxFraction};
    return cast_at_placed(shape, pose, (Cast){ray, true, rounding});
}

b3CastOutput bl_form_at_shape(const b3Shape* shape, b3Transform pose, const b3ShapeCastInput* input,
                              float rounding) {
    return has_proxy(shape) ? b3ShapeCastShape(shape, pose, input)
                            : cast_at_placed(shape, pose, (Cast){*input, false, rounding});
}
