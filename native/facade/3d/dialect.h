// Box3D's side of what the engines spell differently. See 2d/dialect.h for the other.

#pragma once

typedef b3Vec3 Vec;
typedef b3Quat Rot;

#define QUERY_TREE(tree, box, mask, callback, context)                                             \
    b3DynamicTree_Query(tree, box, mask, false, callback, context)
#define CAST_CALLBACK_EXTRAS uint64_t material, int triangle, int child,

_Static_assert(sizeof(b3Vec3) == sizeof(float[3]), "arrays of points are passed without a copy");

static inline Vec vec_in(const float* v) {
    return (Vec){v[0], v[1], v[2]};
}

static inline void vec_out(float* out, Vec v) {
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline Rot rot_in(const float* q) {
    return (Rot){vec_in(q), q[3]};
}

static inline void rot_out(float* out, Rot q) {
    vec_out(out, q.v);
    out[3] = q.s;
}

#define angular_in vec_in
#define angular_out vec_out

static inline b3MotionLocks locks_in(const uint8_t* locks) {
    return (b3MotionLocks){locks[0], locks[1], locks[2], locks[3], locks[4], locks[5]};
}

static inline b3MassData mass_in(const bl_mass* mass) {
    const float(*m)[3] = mass->inertia;
    return (b3MassData){
        mass->mass, vec_in(mass->center), {vec_in(m[0]), vec_in(m[1]), vec_in(m[2])}};
}

static inline void inertia_out(float (*out)[3], const b3Body* body) {
    vec_out(out[0], body->inertia.cx);
    vec_out(out[1], body->inertia.cy);
    vec_out(out[2], body->inertia.cz);
}

static inline b3ShapeProxy proxy_in(const bl_convex* convex) {
    return (b3ShapeProxy){(const b3Vec3*)convex->points, convex->count, convex->radius};
}

static inline b3ShapeProxy proxy_of(const b3Shape* shape) {
    return b3MakeShapeProxy(shape);
}

// Whether the shape is convex. For any other, b3MakeShapeProxy gives no points.
static inline bool has_proxy(const b3Shape* shape) {
    return shape->type == b3_sphereShape || shape->type == b3_capsuleShape ||
           shape->type == b3_hullShape;
}

static inline bool within_overlap_slop(float distance) {
    return distance < B3_OVERLAP_SLOP;
}

// Gives a new shape room for this many.
static inline void reserve_materials(b3ShapeDef* def, int count) {
    static const b3SurfaceMaterial blank[UINT8_MAX];
    def->materials = (b3SurfaceMaterial*)blank;
    def->materialCount = count;
}

// A compound is built with one material, which its shape holds a copy of.
static inline b3SurfaceMaterial* materials_of(b3Shape* shape) {
    return b3GetShapeMaterials(shape);
}

static inline void set_surface_velocity(b3SurfaceMaterial* material, const float* velocity) {
    material->tangentVelocity = vec_in(velocity);
}

static inline void set_filter(b3ShapeId shape, b3Filter filter) {
    b3Shape_SetFilter(shape, filter, true);
}

static inline void apply_wind(b3ShapeId shape, const bl_wind* wind) {
    b3Shape_ApplyWind(shape, vec_in(wind->velocity), wind->drag, wind->lift, wind->max_speed, true);
}

static inline const b3Manifold* manifolds_of(b3World* world, b3Contact* contact, int* count) {
    (void)world;
    *count = contact->manifoldCount;
    return contact->manifolds;
}

// A compound is always side A. A destroyed contact keeps its child until a step reuses the slot.
static inline int child_of(const b3Contact* contact) {
    return contact->childIndex;
}

// Makes the next step collide the pair afresh, where it would reuse a manifold and its materials.
static inline void stop_recycling(b3World* world, b3Contact* contact) {
    (void)world;
    contact->flags &= ~(uint32_t)b3_relativeTransformValid;
}

// Box3D adds each sub-step's impulse to the total twice, once solved and once relaxed.
static inline float step_impulse(const b3ManifoldPoint* point) {
    return 0.5f * point->totalNormalImpulse;
}
