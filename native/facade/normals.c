// The normal of a cast that ends on a seam in flat ground.
//
// A cast stops once the form is near enough to a piece, to within a tolerance. So the edge of one
// triangle, segment or tile can stop it as soon as the face beside it, and then gives a normal that
// leans away from that edge. The piece that the stopped form is nearest to has the right one.

#include "search.h"
#if BL_DIMENSION == 3
#include "3d/triangles.h"
#endif

// The cosine of the angle within which two normals are taken for one: a quarter of a degree.
#define SAME_WAY 0.99999f

// How far the engine lets a cast's last distance be from the one that it aims at.
#define CAST_TOLERANCE (0.25f * B_CONST(LINEAR_SLOP))

// More shapes than this around one hit are a heap, and no ground. To measure them all for each hit
// of a cast would take time by the square of their number.
#define MAX_NEIGHBOURS 64

static bool is_along(Vec normal, Vec face) {
    float dot = B(Dot)(normal, face);
    return dot * dot > SAME_WAY * SAME_WAY * B(Dot)(face, face);
}

// Whether a normal in the shape's frame is that of a face or a round side, and so is no edge's.
#if BL_DIMENSION == 2
static bool is_on_face(const b2Shape* shape, Piece piece, Vec normal) {
    (void)piece;
    if (shape->type == b2_polygonShape) {
        for (int i = 0; i < shape->polygon.count; ++i) {
            if (b2Dot(normal, shape->polygon.normals[i]) > SAME_WAY) {
                return true;
            }
        }
        return false;
    }
    b2ShapeProxy ends = proxy_of(shape);
    return ends.radius > 0.0f ||
           is_along(normal, b2RightPerp(b2Sub(ends.points[1], ends.points[0])));
}
#else
static bool is_on_face(const b3Shape* shape, Piece piece, Vec normal) {
    if (shape->type == b3_compoundShape) {
        b3Shape child = child_shape(shape->compound, piece.child);
        return is_on_face(&child, piece, normal);
    }
    if (shape->type == b3_hullShape) {
        const b3Plane* planes = b3GetHullPlanes(shape->hull);
        for (int i = 0; i < shape->hull->faceCount; ++i) {
            if (b3Dot(normal, planes[i].normal) > SAME_WAY) {
                return true;
            }
        }
        return false;
    }
    if (has_proxy(shape)) {
        return true;
    }
    b3Triangle triangle = shape->type == b3_meshShape
                              ? b3GetMeshTriangle(&shape->mesh, piece.triangle)
                              : b3GetHeightFieldTriangle(shape->heightField, piece.triangle);
    const b3Vec3* at = triangle.vertices;
    return is_along(normal, b3Cross(b3Sub(at[1], at[0]), b3Sub(at[2], at[0])));
}
#endif

// All is measured from the stopped form's origin.
typedef struct Ground {
    Search* search;
    B(ShapeProxy) form;
    Vec origin, along, point;
    float reach, flatness;
    int neighbours;
    // The shape that is being measured, and where its body is.
    int shape;
    B(Transform) pose;
    // The nearest piece so far.
    int nearest_shape;
    B(DistanceOutput) nearest;
} Ground;

static void measure(Ground* ground, B(ShapeProxy) piece) {
    B(DistanceInput) input = {.proxyA = ground->form, .proxyB = piece, .transform = ground->pose};
    B(DistanceOutput) gap = B(ShapeDistance)(&input, &(B(SimplexCache)){0}, NULL, 0);
    // The same ground is what the form moves toward, and what lies level with the hit.
    bool is_ahead = gap.distance > CAST_TOLERANCE && B(Dot)(gap.normal, ground->along) > 0.0f;
    float step = B(Dot)(gap.normal, B(Sub)(gap.pointB, ground->point));
    if (is_ahead && B(AbsFloat)(step) <= ground->flatness &&
        gap.distance < ground->nearest.distance) {
        ground->nearest = gap;
        ground->nearest_shape = ground->shape;
    }
}

static B(AABB) within_reach(const Ground* ground, Vec center) {
    Vec reach = vec_in((float[]){ground->reach, ground->reach, ground->reach});
    return (B(AABB)){B(Sub)(center, reach), B(Add)(center, reach)};
}

static void measure_shape(Ground* ground, const B(Shape) * shape);

#if BL_DIMENSION == 3
static bool measure_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* ground) {
    (void)triangle;
    measure(ground, (b3ShapeProxy){(b3Vec3[]){a, b, c}, 3, 0.0f});
    return true;
}

static bool measure_child(const b3CompoundData* compound, int index, void* ground) {
    b3Shape child = child_shape(compound, index);
    measure_shape(ground, &child);
    return true;
}
#endif

static void measure_shape(Ground* ground, const B(Shape) * shape) {
    if (has_proxy(shape)) {
        B(ShapeProxy) piece = proxy_of(shape);
        if (piece.radius == 0.0f) {
            measure(ground, piece);
        }
        return;
    }
#if BL_DIMENSION == 3
    b3AABB box = within_reach(ground, b3InvTransformPoint(ground->pose, ground->point));
    if (shape->type == b3_meshShape) {
        b3QueryMesh(&shape->mesh, box, measure_triangle, ground);
    } else if (shape->type == b3_heightShape) {
        bl_grid_query(shape->heightField, box, measure_triangle, ground);
    } else {
        b3QueryCompound(shape->compound, box, measure_child, ground);
    }
#endif
}

static bool on_neighbour(B(ShapeId) id, void* context) {
    Ground* ground = context;
    const bl_world* world = ground->search->world;
    if (sees(ground->search, id)) {
        ground->shape = id.index1 - 1;
        const B(Shape)* shape = shape_at(world, ground->shape);
        ground->pose = sim_of(world, body_at(world, shape->bodyId))->transform;
        ground->pose.p = B(Sub)(ground->pose.p, ground->origin);
        measure_shape(ground, shape);
    }
    return ++ground->neighbours <= MAX_NEIGHBOURS;
}

void bl_level_normal(Search* search, const bl_convex* convex, Vec along, Piece piece, bl_hit* hit) {
    const bl_world* world = search->world;
    const B(Shape)* shape = shape_at(world, piece.shape);
    Rot turn = sim_of(world, body_at(world, shape->bodyId))->transform.q;
    Vec normal = vec_in(hit->normal), point = vec_in(hit->point);
    if (hit->value == 0.0f || is_on_face(shape, piece, B(InvRotateVector)(turn, normal))) {
        return;
    }
    Vec origin = B(MulAdd)(vec_in(convex->origin), hit->value, along);
    float distance = B(MaxFloat)(convex->radius, B_CONST(LINEAR_SLOP)) + CAST_TOLERANCE;
    float rounding = 4.0f * FLT_EPSILON * B(Length)(point);
    Ground ground = {.search = search,
                     .form = proxy_in(convex),
                     .origin = origin,
                     .along = along,
                     .point = B(Sub)(point, origin),
                     // How far to the side an edge can be, and still be within the tolerance.
                     .reach = sqrtf(2.0f * distance * CAST_TOLERANCE) + rounding,
                     .flatness = 0.1f * CAST_TOLERANCE + rounding,
                     .nearest_shape = NONE,
                     .nearest.distance = FLT_MAX};
    B(AABB) box = within_reach(&ground, point);
#if BL_DIMENSION == 2
    b2World_OverlapAABB(world->id, b2Vec2_zero, box, filter_of(search->scope), on_neighbour,
                        &ground);
#else
    b3World_OverlapAABB(world->id, box, filter_of(search->scope), on_neighbour, &ground);
#endif

    Vec level = B(Neg)(ground.nearest.normal);
    if (ground.nearest_shape == NONE || ground.neighbours > MAX_NEIGHBOURS ||
        B(Dot)(level, normal) > SAME_WAY) {
        return;
    }
    vec_out(hit->normal, level);
    // The point must stay on the shape that the hit names.
    bl_side side = tag_at(world, ground.nearest_shape)->side;
    if (side.entity == hit->side.entity && side.shape_index == hit->side.shape_index) {
        vec_out(hit->point, B(Add)(origin, ground.nearest.pointB));
    }
}
