// Casts and overlaps, in a world and between two forms. Nothing here writes to a world.

#include "seams.h"
#include "search.h"

typedef struct Cast {
    Search search;
    const bl_convex* convex;
    Vec along;
    float max_fraction;
    bool nearest, levels_normals;
    Piece piece; // of the nearest hit
} Cast;

// What this returns clips the cast. Clipping at a hit exactly could hide an equal one with a lower
// id, and a zero would end the search, so it clips a little beyond.
static float on_cast(B(ShapeId) id, B(Pos) point, Vec normal, float fraction,
                     CAST_CALLBACK_EXTRAS void* context) {
    Cast* cast = context;
    Search* search = &cast->search;
#if BL_DIMENSION == 2
    uint64_t material = shape_at(search->world, id.index1 - 1)->material.userMaterialId;
    Piece piece = {.shape = id.index1 - 1};
#else
    Piece piece = {id.index1 - 1, child, triangle};
#endif
    if (fraction <= cast->max_fraction && sees(search, id)) {
        bl_hit hit = hit_on(search, id, point, normal, fraction + 0.0f);
        hit.material_id = material;
        if (!cast->nearest) {
            if (cast->levels_normals) {
                bl_level_normal(search, cast->convex, cast->along, piece, &hit);
            }
            collect(search, hit);
        } else if (search->count == 0 || precedes(&hit, search->out)) {
            *search->out = hit;
            search->count = 1;
            cast->max_fraction = fraction;
            cast->piece = piece;
        }
    }
    return B(MinFloat)(1.0f, cast->max_fraction * 1.0001f + 1e-6f);
}

int bl_cast(const bl_world* world, const bl_convex* convex, const float* translation,
            float max_fraction, const bl_scope* scope, int nearest, bl_hit* out, int capacity) {
    Vec origin = vec_in(convex->origin), along = vec_in(translation);
    Cast cast = {.search = begin_search(world, scope, out, capacity),
                 .convex = convex,
                 .along = along,
                 .max_fraction = max_fraction,
                 .nearest = nearest,
                 .levels_normals = world->corrections.face_normals && convex->count > 0};
    if (world->corrections.closed_seams) {
        bl_cast_without_gaps(world, convex, along, filter_of(scope), on_cast, &cast);
    } else if (convex->count == 0) {
        // Not CastRayClosest, which skips a shape that it starts in.
        B(World_CastRay)(world->id, origin, along, filter_of(scope), on_cast, &cast);
    } else {
        B(ShapeProxy) proxy = proxy_in(convex);
        B(World_CastShape)(world->id, origin, &proxy, along, filter_of(scope), on_cast, &cast);
    }
    if (nearest && cast.levels_normals && cast.search.count > 0) {
        bl_level_normal(&cast.search, convex, along, cast.piece, out);
    }
    bl_end_search(&cast.search);
    return cast.search.count;
}

static B(DistanceOutput) distance_between(B(ShapeProxy) a, B(ShapeProxy) b, B(Transform) b_in_a) {
    B(DistanceInput) input = {.proxyA = a, .proxyB = b, .transform = b_in_a, .useRadii = true};
    B(SimplexCache) cache = {0};
    return B(ShapeDistance)(&input, &cache, NULL, 0);
}

// How far a shape that overlaps `convex` is from that convex's origin.
static float distance_from_origin(const bl_world* world, const B(Shape) * shape,
                                  const bl_convex* convex) {
    static const float center[1][3];
    B(ShapeProxy) ball = proxy_in(&(bl_convex){.points = center, .count = 1});
    B(Transform) pose = sim_of(world, body_at(world, shape->bodyId))->transform;
    pose.p = B(Sub)(pose.p, vec_in(convex->origin));
    if (has_proxy(shape)) {
        return distance_between(ball, proxy_of(shape), pose).distance;
    }

    float near = 0.0f;
#if BL_DIMENSION == 3
    // Box3D measures convex shapes only. For the others, find the smallest ball that overlaps.
    float far = b3Length(vec_in(convex->points[convex->count - 1])) + convex->radius;
    for (int halvings = 0; halvings < 24; ++halvings) {
        ball.radius = 0.5f * (near + far);
        *(b3OverlapShape(shape, pose, &ball) ? &far : &near) = ball.radius;
    }
#endif
    return near;
}

// Notes only the shape's slot. A name is seldom in the cache, and it is quicker to wait for all of
// them together than for each in the middle of the search.
static bool on_overlap(B(ShapeId) id, void* search) {
    if (sees(search, id)) {
        collect(search, (bl_hit){.side.part = (uint32_t)id.index1 - 1});
    }
    return true;
}

int bl_overlap(const bl_world* world, const bl_convex* convex, const bl_scope* scope, int measure,
               bl_hit* out, int capacity) {
    Search search = begin_search(world, scope, out, capacity);
    B(ShapeProxy) proxy = proxy_in(convex);
    B(World_OverlapShape)
    (world->id, vec_in(convex->origin), &proxy, filter_of(scope), on_overlap, &search);
    bl_end_search(&search);
    for (int i = 0; i < search.count && i < capacity; ++i) {
        int shape = (int)out[i].side.part;
        out[i].side = tag_at(world, shape)->side;
        if (measure) {
            out[i].value = distance_from_origin(world, shape_at(world, shape), convex);
        }
    }
    return search.count;
}

static B(Transform) offset_between(const bl_convex* from, const bl_convex* to) {
    B(Transform) offset = B(Transform_identity);
    offset.p = B(Sub)(vec_in(to->origin), vec_in(from->origin));
    return offset;
}

int bl_pair_cast(const bl_convex* moving, const float* translation, const bl_convex* fixed,
                 bl_hit* out) {
    B(ShapeCastPairInput)
    input = {.proxyA = proxy_in(fixed),
             .proxyB = proxy_in(moving),
             .transform = offset_between(fixed, moving),
             .translationB = vec_in(translation),
             .maxFraction = 1.0f};
    B(CastOutput) result = B(ShapeCast)(&input);
    *out = (bl_hit){.value = result.fraction};
    vec_out(out->point, B(Add)(vec_in(fixed->origin), result.point));
    vec_out(out->normal, result.normal);
    return result.hit;
}

void bl_pair_distance(const bl_convex* a, const bl_convex* b, bl_separation* out) {
    B(DistanceOutput) result = distance_between(proxy_in(a), proxy_in(b), offset_between(a, b));
    vec_out(out->point_a, B(Add)(vec_in(a->origin), result.pointA));
    vec_out(out->point_b, B(Add)(vec_in(a->origin), result.pointB));
    vec_out(out->normal, result.normal);
    out->distance = result.distance;
    out->overlap = within_overlap_slop(result.distance);
}
