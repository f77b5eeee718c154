// What a character touches, and how far it can go.
//
// The engines' own mover functions take only a capsule, see the backs of triangles, lose a shape
// that the capsule's axis is in, and measure every triangle under its bounds. So here each convex
// piece near the character is put to the engine's distance or cast by itself.

#include "search.h"
#if BL_DIMENSION == 3
#include "3d/triangles.h"
#endif

#define SLOP B_CONST(LINEAR_SLOP)
#define MAX_POINTS 4

// Cores that are nearer than this give no normal to trust.
#define MIN_DISTANCE (0.2f * SLOP)

// A character whose lowest point is further than this under a one-way edge passes it.
#define PASS_DEPTH (4.0f * SLOP)

// How far away a body is still looked at for whether it will arrive in one step, in metres.
#define MAX_APPROACH 2.0f

typedef struct Scan {
    Search search;
    const bl_walker* walker;
    B(AABB) box; // in the world
    // Of a search for touches. With `seconds`, it is for those of the coming step.
    float margin, seconds;
    Vec velocity;
    bl_touch* out;
    int count, capacity;
    // Of a sweep.
    bool is_sweep;
    Vec translation;
    float fraction;

    // The shape in hand. The vectors are in its frame, and all but `origin` are from `origin`.
    const B(Shape) * shape;
    Rot turn;
    Vec origin, eye, along, points[MAX_POINTS];
    float reach;
    // The plane of its nearest touch so far. What lies behind that cannot be touched.
    bool has_cover;
    Vec cover;
    float cover_offset, cover_gap;
} Scan;

// A convex part of the shape in hand.
typedef struct Part {
    B(ShapeProxy) proxy;
    Vec offset; // where the character's origin is, among the proxy's points
    Vec face;   // the solid side of a one-sided part, or zero
    int triangle;
#if BL_DIMENSION == 3
    const b3HullData* hull;
#endif
} Part;

static B(ShapeProxy) proxy_around(const Vec* points, int count, float radius) {
#if BL_DIMENSION == 2
    return b2MakeProxy(points, count, radius);
#else
    return (b3ShapeProxy){points, count, radius};
#endif
}

static Vec splat(float value) {
    return vec_in((float[]){value, value, value});
}

static float least_along(const Vec* points, int count, Vec axis) {
    float least = FLT_MAX;
    for (int i = 0; i < count; ++i) {
        least = B(MinFloat)(least, B(Dot)(points[i], axis));
    }
    return least;
}

static float top_of(const Part* part, Vec axis) {
    return part->proxy.radius - least_along(part->proxy.points, part->proxy.count, B(Neg)(axis)) -
           B(Dot)(part->offset, axis);
}

static float bottom_of(const Scan* scan, Vec axis) {
    const bl_convex* form = &scan->walker->form;
    return least_along(scan->points, form->count, axis) - form->radius;
}

// How far apart the two are along a unit vector that points at the character.
static float gap_along(const Scan* scan, const Part* part, Vec axis) {
    return bottom_of(scan, axis) - top_of(part, axis);
}

static bool is_one_sided(const Part* part) {
    return B(Dot)(part->face, part->face) > 0.0f;
}

// Whether the character reaches well behind the plane of a one-sided part.
static bool is_straddled(const Scan* scan, const Part* part) {
    return is_one_sided(part) && gap_along(scan, part, part->face) < -PASS_DEPTH;
}

// Whether the normal is that of a flat face of the part, and not of an edge or a curve.
static bool is_face(const Part* part, Vec normal) {
    const float aligned = 0.99999f;
    bool found = B(Dot)(part->face, normal) > aligned;
#if BL_DIMENSION == 2
    for (int i = 0, count = part->proxy.count; count > 1 && i < count; ++i) {
        Vec edge = b2Sub(part->proxy.points[(i + 1) % count], part->proxy.points[i]);
        found |= b2Dot(b2Normalize(b2RightPerp(edge)), normal) > aligned;
    }
#else
    for (int i = 0; part->hull != NULL && i < part->hull->faceCount; ++i) {
        found |= b3Dot(b3GetHullPlanes(part->hull)[i].normal, normal) > aligned;
    }
#endif
    return found;
}

// A one-way shape stops a character with a face, or with an edge that the character is above.
static bool blocks(const Scan* scan, const Part* part, Vec point, Vec normal) {
    const bl_world* world = scan->search.world;
    if (!scan->shape->enablePreSolveEvents) {
        return true;
    }
    Vec side = vec_in(tag_at(world, scan->shape->id)->one_way);
    return bl_shape_blocks(world, scan->shape->id, B(RotateVector)(scan->turn, normal)) &&
           (is_face(part, normal) || bottom_of(scan, side) > B(Dot)(point, side) - PASS_DEPTH);
}

static B(CastOutput) cast_at(const Scan* scan, const Part* part, Vec along, float max_fraction) {
    const bl_convex* form = &scan->walker->form;
    B(ShapeCastPairInput)
    input = {.proxyA = part->proxy,
             .proxyB = proxy_around(scan->points, form->count, form->radius),
             .transform = {part->offset, B(Transform_identity).q},
             .translationB = along,
             .maxFraction = max_fraction,
             .canEncroach = !scan->shape->enablePreSolveEvents};
    return B(ShapeCast)(&input);
}

// A part that the character's core starts in gives fraction 0, and is the touches' to deal with.
static void sweep_part(Scan* scan, const Part* part) {
    // While it is on its way through a sheet, the next triangle's edge is no wall.
    if (scan->walker->is_crossing && is_straddled(scan, part)) {
        return;
    }
    B(CastOutput) hit = cast_at(scan, part, scan->along, scan->fraction);
    if (!hit.hit || hit.fraction <= 0.0f) {
        return;
    }
    Vec point = B(MulSub)(B(Sub)(hit.point, part->offset), hit.fraction, scan->along);
    if (blocks(scan, part, point, hit.normal)) {
        scan->fraction = hit.fraction;
    }
}

// From the part to the character's core, shrunk about its middle by `scale`.
static B(DistanceOutput) measure(const Scan* scan, const Part* part, float scale) {
    int count = scan->walker->form.count;
    Vec middle = B(Lerp)(scan->points[0], scan->points[count - 1], 0.5f), points[MAX_POINTS];
    for (int i = 0; i < count; ++i) {
        points[i] = B(MulAdd)(scan->points[i], 1.0f - scale, B(Sub)(middle, scan->points[i]));
    }
    B(DistanceInput)
    input = {.proxyA = part->proxy,
             .proxyB = proxy_around(points, count, 0.0f),
             .transform = {part->offset, B(Transform_identity).q}};
    return B(ShapeDistance)(&input, &(B(SimplexCache)){0}, NULL, 0);
}

static Vec belt_of(const Scan* scan, const Part* part, Vec normal) {
    const B(Shape)* shape = scan->shape;
#if BL_DIMENSION == 2
    (void)part;
    return b2MulSV(shape->material.tangentSpeed, b2RightPerp(normal));
#else
    int index = shape->type == b3_meshShape
                    ? b3GetMeshMaterialIndices(shape->mesh.data)[part->triangle]
                : shape->type == b3_heightShape
                    ? b3GetHeightFieldMaterial(shape->heightField, part->triangle)
                    : 0;
    index = b3ClampInt(index, 0, shape->materialCount - 1);
    Vec belt = b3RotateVector(scan->turn, b3GetShapeMaterials(shape)[index].tangentVelocity);
    return b3MulSub(belt, b3Dot(belt, normal), normal);
#endif
}

// With no room left, it takes the place of the farthest.
static void keep(Scan* scan, const bl_touch* touch) {
    if (scan->count < scan->capacity) {
        scan->out[scan->count++] = *touch;
        return;
    }
    bl_touch* farthest = scan->out;
    for (int i = 1; i < scan->count; ++i) {
        farthest = scan->out[i].gap > farthest->gap ? scan->out + i : farthest;
    }
    if (touch->gap < farthest->gap) {
        *farthest = *touch;
    }
}

static void touch_part(Scan* scan, const Part* part) {
    const bl_world* world = scan->search.world;
    const bl_convex* form = &scan->walker->form;
    B(DistanceOutput) near = measure(scan, part, 1.0f);
    Vec normal = near.normal;
    float gap = near.distance - form->radius - part->proxy.radius;
    bool is_inside = false;
    if (near.distance < MIN_DISTANCE) {
        // The way out of a part that the core is in is the way that a smaller core lies.
        static const float scales[] = {0.85f, 0.5f, 0.0f};
        for (int i = 0; i < 3 && !is_one_sided(part) && near.distance < MIN_DISTANCE; ++i) {
            near = measure(scan, part, scales[i]);
        }
        is_inside = !is_one_sided(part) && near.distance < MIN_DISTANCE;
        normal = is_inside ? splat(0.0f) : is_one_sided(part) ? part->face : near.normal;
        gap = is_inside ? -FLT_MAX : gap_along(scan, part, normal);
    }
    Vec point = B(Sub)(B(MulAdd)(near.pointA, part->proxy.radius, normal), part->offset);
    if (!(gap <= scan->reach) || !blocks(scan, part, point, normal)) {
        return;
    }

    const B(Body)* body = body_at(world, scan->shape->bodyId);
    Vec place = B(Add)(vec_in(form->origin), B(RotateVector)(scan->turn, point));
    Vec velocity = B(Body_GetWorldPointVelocity)(body_id(world, body->id), place);
    if (gap > scan->margin) {
        // A body that only passes by is no threat, however fast it draws near.
        Vec path = B(MulSV)(scan->seconds, B(Sub)(scan->velocity, velocity));
        path = B(InvRotateVector)(scan->turn, path);
        B(CastOutput) hit = cast_at(scan, part, path, 1.0f);
        if (!hit.hit) {
            return;
        }
        normal = hit.normal, gap = -hit.fraction * B(Dot)(path, normal) - SLOP;
    } else if (gap > -PASS_DEPTH && (!scan->has_cover || gap < scan->cover_gap)) {
        scan->has_cover = true, scan->cover = normal, scan->cover_gap = gap;
        scan->cover_offset = B(Dot)(point, normal) + 0.02f * SLOP;
    }

    bl_touch touch = {.side = tag_at(world, scan->shape->id)->side,
                      .gap = gap,
                      .mass = body->mass,
                      .kind = (uint8_t)body->type,
                      .is_one_way = scan->shape->enablePreSolveEvents,
                      .is_one_sided = is_one_sided(part),
                      .is_straddled = is_straddled(scan, part),
                      .is_face = is_face(part, normal),
                      .is_inside = is_inside};
    normal = B(RotateVector)(scan->turn, normal);
    vec_out(touch.point, place);
    vec_out(touch.normal, normal);
    vec_out(touch.velocity, velocity);
    vec_out(touch.belt, belt_of(scan, part, normal));
    keep(scan, &touch);
}

static void visit_part(Scan* scan, const Part* part) {
    (scan->is_sweep ? sweep_part : touch_part)(scan, part);
}

// As for a dynamic body, a one-sided part is there only for a character whose middle is in front.
static bool is_facing(const Scan* scan, const Part* part) {
    return B(Dot)(B(Sub)(B(Add)(part->offset, scan->eye), part->proxy.points[0]), part->face) > 0;
}

#if BL_DIMENSION == 3
// Whether a plane across this axis keeps the two out of reach for all of the way.
static bool is_apart(const Scan* scan, const Part* part, Vec axis) {
    float closer = b3MinFloat(0.0f, scan->fraction * b3Dot(scan->along, axis));
    return gap_along(scan, part, axis) + closer > scan->reach;
}

// On fine ground nearly every triangle is ruled out here, for a tenth of what measuring it costs.
static bool visit_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    Scan* scan = context;
    const Vec corners[] = {b3Sub(a, scan->origin), b3Sub(b, scan->origin), b3Sub(c, scan->origin)};
    Part part = {.proxy = {corners, 3, 0.0f}, .triangle = triangle};
    if (scan->has_cover && top_of(&part, scan->cover) <= scan->cover_offset) {
        return true;
    }
    Vec middle = b3MulSV(1.0f / 3.0f, b3Add(corners[0], b3Add(corners[1], corners[2])));
    Vec end = b3MulAdd(scan->points[0], 0.5f * scan->fraction, scan->along);
    Vec axis = b3Sub(scan->points[scan->walker->form.count - 1], scan->points[0]);
    float share = b3Dot(b3Sub(middle, end), axis) / b3MaxFloat(b3Dot(axis, axis), FLT_MIN);
    Vec nearest = b3MulAdd(end, b3ClampFloat(share, 0.0f, 1.0f), axis);
    if (is_apart(scan, &part, b3Normalize(b3Sub(nearest, middle)))) {
        return true;
    }
    part.face = b3Normalize(b3Cross(b3Sub(b, a), b3Sub(c, a)));
    if (is_facing(scan, &part) && !is_apart(scan, &part, part.face)) {
        visit_part(scan, &part);
    }
    return true;
}

typedef struct Sweep {
    Scan* scan;
    Path path;
} Sweep;

static bool sweep_triangle(b3Vec3 a, b3Vec3 b, b3Vec3 c, int triangle, void* context) {
    Sweep* sweep = context;
    visit_triangle(a, b, c, triangle, sweep->scan);
    sweep->path.max_fraction = sweep->scan->fraction;
    return true;
}

static void visit_geometry(Scan* scan, const b3Shape* shape);

static bool visit_child(const b3CompoundData* compound, int index, void* scan) {
    b3Shape child = child_shape(compound, index);
    visit_geometry(scan, &child);
    return true;
}

static void visit_geometry(Scan* scan, const b3Shape* shape) {
    if (has_proxy(shape)) {
        const b3HullData* hull = shape->type == b3_hullShape ? shape->hull : NULL;
        visit_part(scan, &(Part){.proxy = proxy_of(shape), .offset = scan->origin, .hull = hull});
        return;
    }
    const bl_convex* form = &scan->walker->form;
    b3AABB box = b3MakeAABB(scan->points, form->count, form->radius + b3MaxFloat(scan->reach, 0));
    Vec start = b3Add(scan->origin, b3AABB_Center(box)), size = b3AABB_Extents(box);
    box = box_around(start, b3MulAdd(start, scan->fraction, scan->along), size);
    Sweep sweep = {scan, {start, scan->along, size, scan->fraction}};
    // The bounds of a long path hold far more than the path meets.
    bool is_long = b3Length(scan->along) > 2.0f * form->radius;
    if (shape->type == b3_compoundShape) {
        b3QueryCompound(shape->compound, box, visit_child, scan);
    } else if (shape->type == b3_meshShape) {
        is_long ? bl_mesh_along(shape->mesh.data, &sweep.path, sweep_triangle, &sweep)
                : b3QueryMesh(&shape->mesh, box, visit_triangle, scan);
    } else {
        is_long ? bl_grid_along(shape->heightField, &sweep.path, sweep_triangle, &sweep)
                : bl_grid_query(shape->heightField, box, visit_triangle, scan);
    }
}
#else
static void visit_geometry(Scan* scan, const b2Shape* shape) {
    Part part = {.proxy = proxy_of(shape), .offset = scan->origin};
    if (shape->type == b2_chainSegmentShape) {
        part.face = b2Normalize(b2RightPerp(b2Sub(part.proxy.points[1], part.proxy.points[0])));
    }
    if (!is_one_sided(&part) || is_facing(scan, &part)) {
        visit_part(scan, &part);
    }
}
#endif

static bool meets(Scan* scan, const B(Shape) * shape) {
    const bl_walker* walker = scan->walker;
    const B(Body)* body = body_at(scan->search.world, shape->bodyId);
    B(Filter) filter = {walker->scope.category_bits, walker->scope.mask_bits, walker->group};
    bool is_light = body->type == B(_dynamicBody) && body->mass < walker->min_mass;
    return shape->bodyId != walker->body && shape->bodyId != walker->carrier &&
           !(scan->is_sweep && is_light) &&
           !(shape->enablePreSolveEvents && walker->ignores_one_way) &&
           B(ShouldShapesCollide)(filter, shape->filter) &&
           sees(&scan->search, shape_id(scan->search.world, shape->id));
}

// The farthest that any point of a body may come toward the character in the time looked ahead.
static float approach_of(const Scan* scan, const B(Body) * body) {
    const bl_world* world = scan->search.world;
    B(BodyId) id = body_id(world, body->id);
#if BL_DIMENSION == 2
    float spin = b2AbsFloat(b2Body_GetAngularVelocity(id)) * sim_of(world, body)->maxExtent;
#else
    float spin = b3Length(b3Body_GetAngularVelocity(id)) * b3Length(sim_of(world, body)->maxExtent);
#endif
    float speed = B(Length)(B(Sub)(B(Body_GetLinearVelocity)(id), scan->velocity)) + spin;
    return B(MinFloat)(speed * scan->seconds, MAX_APPROACH);
}

static B(AABB) grown(B(AABB) box, float margin) {
    return (B(AABB)){B(Sub)(box.lowerBound, splat(margin)), B(Add)(box.upperBound, splat(margin))};
}

static bool visit_shape(int proxy, uint64_t index, void* context) {
    (void)proxy;
    Scan* scan = context;
    const bl_world* world = scan->search.world;
    const B(Shape)* shape = shape_at(world, (int)index);
    const B(Body)* body = body_at(world, shape->bodyId);
    float approach = scan->seconds > 0.0f ? approach_of(scan, body) : 0.0f;
    if (!B(AABB_Overlaps)(shape->aabb, grown(scan->box, approach)) || !meets(scan, shape)) {
        return true;
    }
    const bl_convex* form = &scan->walker->form;
    B(Transform) pose = sim_of(world, body)->transform;
    scan->shape = shape, scan->turn = pose.q, scan->has_cover = false;
    // A cast stops only once it is this deep.
    scan->reach = scan->is_sweep ? -0.75f * SLOP : scan->margin + approach;
    scan->origin = B(InvTransformPoint)(pose, vec_in(form->origin));
    scan->eye = B(InvRotateVector)(pose.q, vec_in(scan->walker->eye));
    scan->along = B(InvRotateVector)(pose.q, scan->translation);
    for (int i = 0; i < form->count; ++i) {
        scan->points[i] = B(InvRotateVector)(pose.q, vec_in(form->points[i]));
    }
    visit_geometry(scan, shape);
    return true;
}

static void run(const bl_world* world, Scan* scan) {
    const bl_walker* walker = scan->walker;
    Vec lower = splat(FLT_MAX), upper = splat(-FLT_MAX);
    for (int i = 0; i < walker->form.count; ++i) {
        Vec start = B(Add)(vec_in(walker->form.origin), vec_in(walker->form.points[i]));
        Vec end = B(Add)(start, scan->translation);
        lower = B(Min)(lower, B(Min)(start, end)), upper = B(Max)(upper, B(Max)(start, end));
    }
    scan->box = grown((B(AABB)){lower, upper}, walker->form.radius + scan->margin);
    scan->search = begin_search(world, &walker->scope, NULL, 0);
    bool looks_ahead = scan->seconds > 0.0f;
    B(AABB) box = grown(scan->box, looks_ahead ? MAX_APPROACH : 0.0f);
    // A positive group meets whatever the masks say.
    uint64_t mask = walker->group > 0 ? UINT64_MAX : walker->scope.mask_bits;
    for (int kind = looks_ahead ? B(_dynamicBody) : 0; kind < B(_bodyTypeCount); ++kind) {
        QUERY_TREE(world->native->broadPhase.trees + kind, box, mask, visit_shape, scan);
    }
    bl_end_search(&scan->search);
}

int bl_walker_touches(const bl_world* world, const bl_walker* walker, float margin,
                      const float* velocity, float seconds, bl_touch* out, int capacity) {
    Scan scan = {.walker = walker,
                 .margin = margin,
                 .seconds = seconds,
                 .velocity = vec_in(velocity),
                 .out = out,
                 .capacity = capacity};
    run(world, &scan);
    return scan.count;
}

float bl_walker_sweep(const bl_world* world, const bl_walker* walker, const float* translation) {
    Scan scan = {
        .walker = walker, .is_sweep = true, .translation = vec_in(translation), .fraction = 1.0f};
    run(world, &scan);
    return scan.fraction;
}
