// What a vehicle needs to know of the world: the ground under a wheel, and how a body takes a push.

#include "seams.h"
#include "search.h"

#if BL_DIMENSION == 3
#include "3d/triangles.h"

// The cosine of the steepest face that a wheel rolls on, seen from its chassis: 70 degrees.
#define GROUND_COSINE 0.342f

typedef struct Probe {
    Search search;
    const b3Body* chassis;
    b3Filter filter;
    b3Vec3 up;
    bool met_wall;
    Piece piece; // of the nearest hit
} Probe;

// The engine's rules for a contact, with the wheel as a shape of the chassis.
static bool meets(const Probe* probe, const b3Shape* shape) {
    FOR_EACH_EDGE(Joint, joint, probe->search.world->native->joints, probe->chassis->headJointKey) {
        const b3JointEdge* ends = joint->edges;
        if (!joint->collideConnected &&
            (ends[0].bodyId == shape->bodyId || ends[1].bodyId == shape->bodyId)) {
            return false;
        }
    }
    return b3ShouldShapesCollide(probe->filter, shape->filter);
}

static float on_ground(b3ShapeId id, b3Pos point, b3Vec3 normal, float fraction, uint64_t material,
                       int triangle, int child, void* context) {
    (void)material;
    Probe* probe = context;
    Search* search = &probe->search;
    int shape = id.index1 - 1;
    if (sees(search, id) && meets(probe, shape_at(search->world, shape))) {
        bl_hit hit = hit_on(search, id, point, normal, fraction + 0.0f);
        if (!(b3Dot(normal, probe->up) > GROUND_COSINE)) {
            probe->met_wall = true;
        } else if (bl_shape_blocks(search->world, shape, normal) &&
                   (search->count == 0 || precedes(&hit, search->out))) {
            *search->out = hit;
            search->count = 1;
            probe->piece = (Piece){shape, child, triangle};
        }
    }
    // A little beyond the nearest hit, so that an equal one with a lower id is not hidden.
    return search->count == 0 ? 1.0f : b3MinFloat(1.0f, search->out->value * 1.0001f + 1e-6f);
}

static b3SurfaceMaterial material_at(const b3Shape* shape, int triangle) {
    int index = 0;
    if (shape->type == b3_meshShape) {
        index = b3GetMeshMaterialIndices(shape->mesh.data)[triangle];
    } else if (shape->type == b3_heightShape) {
        index = b3GetHeightFieldMaterial(shape->heightField, triangle);
    }
    return b3GetShapeMaterials(shape)[b3ClampInt(index, 0, shape->materialCount - 1)];
}

int bl_wheel_cast(const bl_world* world, const bl_wheel* wheel, bl_ground* out) {
    bl_scope scope = {.category_bits = wheel->category_bits,
                      .mask_bits = wheel->mask_bits,
                      .exclude = entity_at(world, wheel->chassis),
                      .exclude_count = 1};
    b3Vec3 along = vec_in(wheel->translation);
    Probe probe = {.search = begin_search(world, &scope, &out->hit, 1),
                   .chassis = body_at(world, wheel->chassis),
                   .filter = {wheel->category_bits, wheel->mask_bits, wheel->group},
                   .up = b3Neg(b3Normalize(along))};
    // A positive group meets whatever the masks say, so the trees must show everything.
    b3QueryFilter filter = filter_of(&scope);
    if (wheel->group > 0) {
        filter.categoryBits = filter.maskBits = UINT64_MAX;
    }
    bl_cast_without_gaps(world, &wheel->tyre, along, filter, on_ground, &probe);
    if (probe.search.count > 0) {
        bl_level_normal(&probe.search, &wheel->tyre, along, probe.piece, &out->hit);
    }
    // A shape gives only its first hit, so a mesh's wall hides its floor. A ray passes beside it.
    if (probe.met_wall) {
        bl_convex ray = {0};
        memcpy(ray.origin, wheel->bottom, sizeof ray.origin);
        bl_cast_without_gaps(world, &ray, along, filter, on_ground, &probe);
    }
    bl_end_search(&probe.search);
    if (probe.search.count == 0) {
        return 0;
    }

    const b3Shape* shape = shape_at(world, probe.piece.shape);
    b3SurfaceMaterial material = material_at(shape, probe.piece.triangle);
    b3Quat turn = sim_of(world, body_at(world, shape->bodyId))->transform.q;
    out->hit.material_id = material.userMaterialId;
    out->body = shape->bodyId;
    out->friction = material.friction;
    vec_out(out->surface_velocity, b3RotateVector(turn, material.tangentVelocity));
    return 1;
}

void bl_read_response(const bl_world* world, int index, bl_response* out) {
    const b3BodySim* sim = sim_of(world, body_at(world, index));
    vec_out(out->center, sim->center);
    vec_out(out->force, sim->force);
    vec_out(out->torque, sim->torque);
    vec_out(out->inverse_inertia[0], sim->invInertiaWorld.cx);
    vec_out(out->inverse_inertia[1], sim->invInertiaWorld.cy);
    vec_out(out->inverse_inertia[2], sim->invInertiaWorld.cz);
}

#else

// The plane has no vehicles.

int bl_wheel_cast(const bl_world* world, const bl_wheel* wheel, bl_ground* out) {
    (void)world, (void)wheel, (void)out;
    return 0;
}

void bl_read_response(const bl_world* world, int index, bl_response* out) {
    (void)world, (void)index;
    *out = (bl_response){0};
}

#endif
