// The engines' mover functions, taught about sensors, exclusions, one-way shapes and bullets.

#include "search.h"
#include "state/changes.h"

#define MAX_PLANES 128

// A mover that is deeper than this in a one-way shape is on its way through, in metres.
#define ONE_WAY_DEPTH (4.0f * B_CONST(LINEAR_SLOP))

static B(Capsule) capsule_in(const bl_convex* mover) {
    return (B(Capsule)){vec_in(mover->points[0]), vec_in(mover->points[1]), mover->radius};
}

static bool is_one_way(const Search* search, B(ShapeId) id) {
    return shape_at(search->world, id.index1 - 1)->enablePreSolveEvents;
}

typedef struct Touch {
    Search search;
    const bl_side* footing;
} Touch;

// A platform may also have risen into a mover that was on it or just above.
static bool is_passing(const Touch* touch, B(ShapeId) id, B(Plane) plane) {
    const bl_world* world = touch->search.world;
    const bl_side* side = &tag_at(world, id.index1 - 1)->side;
    if (!is_one_way(&touch->search, id) ||
        (touch->footing != NULL && memcmp(touch->footing, side, sizeof *side) == 0)) {
        return false;
    }
    float speed = B(Dot)(B(Body_GetLinearVelocity)(B(Shape_GetBody)(id)), plane.normal);
    float rate = world->native->inv_dt;
    return plane.offset > ONE_WAY_DEPTH + (speed > 0.0f && rate > 0.0f ? speed / rate : 0.0f);
}

static bool on_plane(B(ShapeId) id, const B(PlaneResult) * result, void* context) {
    Touch* touch = context;
    Search* search = &touch->search;
    B(Plane) plane = result->plane;
    if (sees(search, id) && !is_passing(touch, id, plane) &&
        bl_shape_blocks(search->world, id.index1 - 1, plane.normal)) {
        collect(search, hit_on(search, id, result->point, plane.normal, plane.offset));
    }
    return true;
}

#if BL_DIMENSION == 3
static bool on_planes(b3ShapeId id, const b3PlaneResult* results, int count, void* context) {
    for (int i = 0; i < count; ++i) {
        on_plane(id, results + i, context);
    }
    return true;
}

static bool is_solid_to_mover(b3ShapeId id, void* search) {
    return sees(search, id) && !is_one_way(search, id);
}
#else
#define on_planes on_plane
#endif

int bl_mover_planes(const bl_world* world, const bl_convex* mover, const bl_scope* scope,
                    const bl_side* footing, bl_hit* out, int capacity) {
    Touch touch = {begin_search(world, scope, out, capacity), footing};
    B(Capsule) capsule = capsule_in(mover);
    B(World_CollideMover)
    (world->id, vec_in(mover->origin), &capsule, filter_of(scope), on_planes, &touch);
    bl_end_search(&touch.search);
    return touch.search.count;
}

typedef struct Travel {
    Search search;
    float fraction;
} Travel;

// A shape that the mover already touches gives fraction 0, and is the planes' to deal with.
static float on_travel(B(ShapeId) id, B(Pos) point, Vec normal, float fraction,
                       CAST_CALLBACK_EXTRAS void* context) {
    (void)point;
    Travel* travel = context;
#if BL_DIMENSION == 3
    (void)material, (void)triangle, (void)child;
    if (!is_one_way(&travel->search, id)) {
        return travel->fraction;
    }
#endif
    if (fraction > 0.0f && fraction < travel->fraction && sees(&travel->search, id) &&
        bl_shape_blocks(travel->search.world, id.index1 - 1, normal)) {
        travel->fraction = fraction;
    }
    return travel->fraction;
}

// A mover cast tells no normal, which a one-way shape needs, and Box2D's takes no filter, so it
// stops at sensors. Those cases take a shape cast. Box3D's mover cast does the rest: unlike a shape
// cast, it still sees the other triangles of a mesh that the mover stands on.
float bl_mover_cast(const bl_world* world, const bl_convex* mover, const float* translation,
                    const bl_scope* scope) {
    Travel travel = {begin_search(world, scope, NULL, 0), 1.0f};
    Vec origin = vec_in(mover->origin), along = vec_in(translation);
    B(ShapeProxy) proxy = proxy_in(mover);
    B(World_CastShape)(world->id, origin, &proxy, along, filter_of(scope), on_travel, &travel);
#if BL_DIMENSION == 3
    b3Capsule capsule = capsule_in(mover);
    travel.fraction = b3MinFloat(
        travel.fraction, b3World_CastMover(world->id, origin, &capsule, along, filter_of(scope),
                                           is_solid_to_mover, &travel.search));
#endif
    bl_end_search(&travel.search);
    return travel.fraction;
}

void bl_mover_solve(const bl_hit* hits, int count, float* translation) {
    B(CollisionPlane) planes[MAX_PLANES];
    count = B(MinInt)(count, MAX_PLANES);
    for (int i = 0; i < count; ++i) {
        planes[i] =
            (B(CollisionPlane)){{vec_in(hits[i].normal), hits[i].value}, FLT_MAX, 0.0f, true};
    }
    B(PlaneSolverResult) result = B(SolvePlanes)(vec_in(translation), planes, count);
#if BL_DIMENSION == 2
    vec_out(translation, result.translation);
#else
    vec_out(translation, result.delta);
#endif
}

typedef struct Watch {
    const bl_world* world;
    bool found;
} Watch;

static bool find_stopped_bullet(int proxy, uint64_t shape, void* context) {
    (void)proxy;
    const uint32_t both = B(_isBullet) | B(_hadTimeOfImpact);
    Watch* watch = context;
    const B(Body)* body = body_at(watch->world, shape_at(watch->world, (int)shape)->bodyId);
    watch->found |= (sim_of(watch->world, body)->flags & both) == both;
    return !watch->found;
}

// A bullet that is stopped in one step makes its contact as the next begins, and misses a body that
// has been teleported in between. So that body goes back, and the step finds its move already made
// but not yet applied. A velocity would do as well, but would push whatever the body touches.
void bl_body_await_bullets(bl_world* world, int index, const float* position) {
    B(Body)* body = body_at(world, index);
    B(BodyState)* state = B(GetBodyState)(world->native, body);
    if (state == NULL) {
        return;
    }
    // One that has walked right up to a ball would keep a contact that says they do not touch.
    if (world->corrections.firm_characters) {
        FOR_EACH_EDGE(Contact, contact, world->native->contacts, body->headContactKey) {
            bl_touch_contact(world, contact->contactId);
            stop_recycling(world->native, contact);
        }
    }
    B(Transform) now = sim_of(world, body)->transform;
    Vec move = B(Sub)(now.p, vec_in(position));
    B(AABB) box = B(Body_ComputeAABB)(body_id(world, index));
    box = (B(AABB)){B(Sub)(box.lowerBound, move), B(Sub)(box.upperBound, move)};
    Watch watch = {world, false};
    B(DynamicTree)* tree = world->native->broadPhase.trees + B(_dynamicBody);
    QUERY_TREE(tree, box, UINT64_MAX, find_stopped_bullet, &watch);
    if (watch.found) {
        bl_pose before;
        vec_out(before.position, vec_in(position));
        rot_out(before.rotation, now.q);
        bl_body_teleport(world, index, &before);
        state->deltaPosition = move;
    }
}
