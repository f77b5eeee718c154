// What a probe is written with: one world at a time, a few ways to fill it, and a search.
//
// Probes call upstream's API as any user of it would, and nothing of the facade. Scenes lie in the
// x-y plane. Balls have radius 0.5 and density 1 unless a probe says otherwise.

#pragma once

#include "finding.h"

#if BL_DIMENSION == 2
#include "box2d/box2d.h"
#define B(name) b2##name
#define BY_DIMENSION(planar, spatial) planar
#else
#include "box3d/box3d.h"
#define B(name) b3##name
#define BY_DIMENSION(planar, spatial) spatial
#endif

#include "physics_world.h"
#include "world_snapshot.h"

#include <math.h>
#include <string.h>

typedef BY_DIMENSION(b2Vec2, b3Vec3) Vec;
typedef B(BodyId) Body;

#define STATIC B(_staticBody)
#define KINEMATIC B(_kinematicBody)
#define DYNAMIC B(_dynamicBody)
#define UPRIGHT BY_DIMENSION(b2Rot_identity, b3Quat_identity)
#define ANYTHING ((B(QueryFilter)){.categoryBits = UINT64_MAX, .maskBits = UINT64_MAX})
#define ABOUT_Z(value) BY_DIMENSION(value, ((b3Vec3){0, 0, value}))
#define TICK (1.0f / 60.0f)

// The caller's lock on the engine's worlds guards these too.
static B(WorldId) world;
static B(ShapeDef) shape_def; // of the shapes still to be made
static bl_finding* finding;

static void note(const char* name, uint32_t kind, float number, uint64_t bits) {
    if (finding->count < BL_MAX_READINGS) {
        finding->readings[finding->count++] = (bl_reading){name, bits, number, kind};
    }
}

static void number(const char* name, float value) {
    note(name, BL_NUMBER, value, 0);
}
static void flag(const char* name, bool value) {
    note(name, BL_FLAG, 0, value);
}
static void digest(const char* name, uint64_t value) {
    note(name, BL_DIGEST, 0, value);
}

static Vec xy(float x, float y) {
    return (Vec){.x = x, .y = y};
}

static void close_world(void) {
    if (B(World_IsValid)(world)) {
        B(DestroyWorld)(world);
    }
    world = B(_nullWorldId);
}

// Replaces the world by an empty one.
static void open_world(float gravity) {
    close_world();
    B(WorldDef) def = B(DefaultWorldDef)();
    def.gravity = xy(0, -gravity);
    world = B(CreateWorld)(&def);
    shape_def = B(DefaultShapeDef)();
    shape_def.density = 1;
    shape_def.filter.categoryBits = 1;
    shape_def.enableContactEvents = shape_def.enableHitEvents = shape_def.enableSensorEvents = true;
}

static Body bare(B(BodyType) type, float x, float y) {
    B(BodyDef) def = B(DefaultBodyDef)();
    def.type = type;
    def.position = xy(x, y);
    return B(CreateBody)(world, &def);
}

static B(ShapeId) add_ball(Body body, float x, float radius) {
    return BY_DIMENSION(b2CreateCircleShape(body, &shape_def, &(b2Circle){xy(x, 0), radius}),
                        b3CreateSphereShape(body, &shape_def, &(b3Sphere){xy(x, 0), radius}));
}

static B(ShapeId) add_capsule(Body body, float length) {
    return B(CreateCapsuleShape)(body, &shape_def, &(B(Capsule)){xy(0, 0), xy(length, 0), 0.25f});
}

static Body sized_ball(B(BodyType) type, float x, float y, float radius) {
    Body body = bare(type, x, y);
    add_ball(body, 0, radius);
    return body;
}

static Body ball(B(BodyType) type, float x, float y) {
    return sized_ball(type, x, y, 0.5f);
}

// As deep as it is wide.
static Body box(B(BodyType) type, float x, float y, float half_width, float half_height) {
    Body body = bare(type, x, y);
#if BL_DIMENSION == 2
    b2Polygon polygon = b2MakeBox(half_width, half_height);
    b2CreatePolygonShape(body, &shape_def, &polygon);
#else
    b3BoxHull hull = b3MakeBoxHull(half_width, half_height, half_width);
    b3CreateHullShape(body, &shape_def, &hull.base);
#endif
    return body;
}

static B(ShapeId) shape_of(Body body) {
    B(ShapeId) shape;
    B(Body_GetShapes)(body, &shape, 1);
    return shape;
}

static Body moving(Body body, float speed) {
    B(Body_SetLinearVelocity)(body, xy(speed, 0));
    return body;
}

static void teleport(Body body, float x, float y) {
    B(Body_SetTransform)(body, xy(x, y), UPRIGHT);
}

static void set_filter(Body body, B(Filter) filter) {
    BY_DIMENSION(b2Shape_SetFilter(shape_of(body), filter),
                 b3Shape_SetFilter(shape_of(body), filter, true));
}

static B(JointId) hinge(Body a, Body b) {
    B(RevoluteJointDef) def = B(DefaultRevoluteJointDef)();
    def.base.bodyIdA = a;
    def.base.bodyIdB = b;
    def.base.localFrameA.p = B(Sub)(B(Body_GetPosition)(b), B(Body_GetPosition)(a));
    return B(CreateRevoluteJoint)(world, &def);
}

static float x_of(Body body) {
    return B(Body_GetPosition)(body).x;
}
static float y_of(Body body) {
    return B(Body_GetPosition)(body).y;
}
static float speed_of(Body body) {
    return B(Body_GetLinearVelocity)(body).x;
}
static float spin_of(Body body) {
    return BY_DIMENSION(b2Body_GetAngularVelocity(body), b3Body_GetAngularVelocity(body).z);
}

// How many events of each kind.
typedef struct {
    int begins, hits, ends, sensor_begins, sensor_ends;
} Seen;

static Seen step(int ticks) {
    Seen seen = {0};
    while (ticks-- > 0) {
        B(World_Step)(world, TICK, 4);
        B(ContactEvents) contacts = B(World_GetContactEvents)(world);
        B(SensorEvents) sensors = B(World_GetSensorEvents)(world);
        seen.begins += contacts.beginCount;
        seen.hits += contacts.hitCount;
        seen.ends += contacts.endCount;
        seen.sensor_begins += sensors.beginCount;
        seen.sensor_ends += sensors.endCount;
    }
    return seen;
}

// Notes the greatest float that answers as `low` does, by bisection over the bits of the floats
// from `low` to `high`, both positive. If `high` answers alike there is no threshold, and that is
// noted.
static void threshold(const char* name, bool (*test)(float), float low, float high) {
    bool below = test(low);
    if (test(high) == below) {
        flag(name, below);
        return;
    }
    uint32_t from, to;
    memcpy(&from, &low, sizeof from);
    memcpy(&to, &high, sizeof to);
    while (to - from > 1) {
        uint32_t middle = from + (to - from) / 2;
        float value;
        memcpy(&value, &middle, sizeof value);
        *(test(value) == below ? &from : &to) = middle;
    }
    memcpy(&low, &from, sizeof low);
    number(name, low);
}

typedef struct {
    const char *name, *statement, *workaround;
    void (*probe)(void);
} Law;

// A law that boxlock hides from its users, and how.
#define SURPRISE(name, statement, workaround)                                                      \
    static void probe_##name(void);                                                                \
    static const Law name = {#name, statement, workaround, probe_##name};                          \
    static void probe_##name(void)

#define LAW(name, statement) SURPRISE(name, statement, "")
