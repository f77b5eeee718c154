// Box2D's side of what the engines spell differently. See 3d/dialect.h for the other.

#pragma once

typedef b2Vec2 Vec;
typedef b2Rot Rot;

#define QUERY_TREE(tree, box, mask, callback, context)                                             \
    b2DynamicTree_Query(tree, box, mask, callback, context)
#define CAST_CALLBACK_EXTRAS

static inline Vec vec_in(const float* v) {
    return (Vec){v[0], v[1]};
}

static inline void vec_out(float* out, Vec v) {
    out[0] = v.x, out[1] = v.y, out[2] = 0.0f;
}

static inline Rot rot_in(const float* q) {
    return (Rot){.c = q[3], .s = q[2]};
}

static inline void rot_out(float* out, Rot q) {
    out[0] = 0.0f, out[1] = 0.0f, out[2] = q.s, out[3] = q.c;
}

static inline float angular_in(const float* w) {
    return w[2];
}

static inline void angular_out(float* out, float w) {
    out[0] = 0.0f, out[1] = 0.0f, out[2] = w;
}

static inline b2MotionLocks locks_in(const uint8_t* locks) {
    return (b2MotionLocks){locks[0], locks[1], locks[5]};
}

static inline b2MassData mass_in(const bl_mass* mass) {
    return (b2MassData){mass->mass, vec_in(mass->center), mass->inertia[2][2]};
}

static inline void inertia_out(float (*out)[3], const b2Body* body) {
    out[2][2] = body->inertia;
}

static inline b2ShapeProxy proxy_in(const bl_convex* convex) {
    b2ShapeProxy proxy = {.count = convex->count, .radius = convex->radius};
    for (int i = 0; i < convex->count; ++i) {
        proxy.points[i] = vec_in(convex->points[i]);
    }
    return proxy;
}

static inline b2ShapeProxy proxy_of(const b2Shape* shape) {
    return b2MakeShapeDistanceProxy(shape);
}

static inline bool has_proxy(const b2Shape* shape) {
    (void)shape;
    return true;
}

static inline bool within_overlap_slop(float distance) {
    return distance <= 0.1f * B2_LINEAR_SLOP;
}

static inline void reserve_materials(b2ShapeDef* def, int count) {
    (void)def, (void)count;
}

static inline b2SurfaceMaterial* materials_of(b2Shape* shape) {
    return &shape->material;
}

static inline void set_surface_velocity(b2SurfaceMaterial* material, const float* velocity) {
    material->tangentSpeed = velocity[2];
}

static inline void set_filter(b2ShapeId shape, b2Filter filter) {
    b2Shape_SetFilter(shape, filter);
}

static inline void apply_wind(b2ShapeId shape, const bl_wind* wind) {
    b2Shape_ApplyWind(shape, vec_in(wind->velocity), wind->drag, wind->lift, true);
}

static inline const b2Manifold* manifolds_of(b2World* world, b2Contact* contact, int* count) {
    *count = 1;
    return &b2GetContactSim(world, contact)->manifold;
}

static inline int child_of(const b2Contact* contact) {
    (void)contact;
    return 0;
}

// Makes the next step collide the pair afresh, where it would reuse a manifold and its materials.
static inline void stop_recycling(b2World* world, b2Contact* contact) {
    b2GetContactSim(world, contact)->simFlags &= ~(uint32_t)b2_simRelativeTransformValid;
}

static inline float step_impulse(const b2ManifoldPoint* point) {
    return point->totalNormalImpulse;
}
