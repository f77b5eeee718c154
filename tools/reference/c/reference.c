// A world of upstream's, driven by boxlock's commands. Compiled once per engine, with DIMENSION
// set. It shares no code with boxlock's facade, and trusts its input as upstream does.

#include "commands.h"

// What crosses to src/native.rs. Vectors have three components in both dimensions.
typedef struct {
    float position[3], rotation[4], linear_velocity[3], angular_velocity[3];
    bool awake;
} State;

typedef enum { BEGIN, HIT, END, SENSOR_BEGIN, SENSOR_END, JOINT_THRESHOLD } EventKind;

typedef struct {
    uint32_t kind;
    Side a, b;
    float point[3], normal[3], speed;
} Event;

static Vector narrow(const float v[3]) {
    return BY_DIMENSION(((Vector){v[0], v[1]}), ((Vector){v[0], v[1], v[2]}));
}
static void widen(float to[3], Vector v) {
    memcpy(to, &v, sizeof v);
}

static World* create(Json config, uint32_t workers) {
    B(WorldDef) def = B(DefaultWorldDef)();
    def.gravity = vector(config, "gravity");
    def.enableSleep = flag(config, "sleep");
    def.enableContinuous = flag(config, "continuous");
    def.hitEventThreshold = number(config, "hit_speed");
    def.restitutionThreshold = number(config, "restitution_speed");
    def.maximumLinearSpeed = number(config, "max_speed");
    def.contactHertz = number(config, "contact_hertz");
    def.contactDampingRatio = number(config, "contact_damping_ratio");
    def.contactSpeed = number(config, "contact_speed");
    def.workerCount = workers;
    B(WorldId) id = B(CreateWorld)(&def);
    if (id.index1 == 0) {
        return NULL;
    }
    B(World_EnableWarmStarting)(id, flag(config, "warm_starting"));
    World* world = malloc(sizeof *world);
    *world = (World){.id = id, .time_step = 1.0f / number(config, "tick_rate")};
    world->sub_steps = (int)integer(config, "sub_steps");
    return world;
}

#define DESTROY_ALL(list, destroy)                                                                 \
    for (size_t i = 0; i < (list).size; ++i)                                                       \
        destroy((list).items[i]);                                                                  \
    free((list).items)

static void destroy(World* world) {
    B(DestroyWorld)(world->id);
    B(RecBufFree)(&world->image);
#if DIMENSION == 3
#define FREE_SLOT(slot)                                                                            \
    if (slot.live)                                                                                 \
    b3Free(slot.live, (size_t)slot.byteCount)
    DESTROY_ALL(world->meshes, b3DestroyMesh);
    DESTROY_ALL(world->height_fields, b3DestroyHeightField);
    DESTROY_ALL(world->compounds, b3DestroyCompound);
    DESTROY_ALL(world->slots, FREE_SLOT);
    if (world->recording)
        b3DestroyRecording(world->recording);
#endif
    free(world->bodies.items);
    free(world->joints.items);
    free(world->labels.items);
    free(world);
}

static void step(World* world) {
    B(World_Step)(world->id, world->time_step, world->sub_steps);
}

static bool state(const World* world, uint64_t entity, State* out) {
    if (entity >= world->bodies.size || !B(Body_IsValid)(world->bodies.items[entity].id)) {
        return false;
    }
    B(BodyId) id = world->bodies.items[entity].id;
    Rotation q = B(Body_GetRotation)(id);
#if DIMENSION == 2
    *out = (State){.rotation = {0, 0, q.s, q.c},
                   .angular_velocity = {0, 0, b2Body_GetAngularVelocity(id)}};
#else
    *out = (State){.rotation = {q.v.x, q.v.y, q.v.z, q.s}};
    widen(out->angular_velocity, b3Body_GetAngularVelocity(id));
#endif
    widen(out->position, B(Body_GetPosition)(id));
    widen(out->linear_velocity, B(Body_GetLinearVelocity)(id));
    out->awake = B(Body_IsAwake)(id);
    return true;
}

static Side side(const World* world, B(ShapeId) id) {
    for (size_t i = world->labels.size; i-- > 0;) {
        if (B(StoreShapeId)(world->labels.items[i].id) == B(StoreShapeId)(id)) {
            return world->labels.items[i].side;
        }
    }
    abort(); // Every shape is labelled when it is made.
}

// Copies the last step's events if they fit, and returns how many there are.
static size_t events(const World* world, Event* out, size_t room) {
    B(ContactEvents) contacts = B(World_GetContactEvents)(world->id);
    B(SensorEvents) sensors = B(World_GetSensorEvents)(world->id);
    B(JointEvents) joints = B(World_GetJointEvents)(world->id);
    size_t total = (size_t)(contacts.beginCount + contacts.hitCount + contacts.endCount +
                            sensors.beginCount + sensors.endCount + joints.count);
    if (total > room) {
        return total;
    }
#define COPY(what, all, list, first, second)                                                       \
    for (int i = 0; i < all.list##Count; ++i)                                                      \
    *out++ = (Event){.kind = what,                                                                 \
                     .a = side(world, all.list##Events[i].first),                                  \
                     .b = side(world, all.list##Events[i].second)}
    Event* hits = out;
    COPY(HIT, contacts, hit, shapeIdA, shapeIdB);
    COPY(BEGIN, contacts, begin, shapeIdA, shapeIdB);
    COPY(END, contacts, end, shapeIdA, shapeIdB);
    COPY(SENSOR_BEGIN, sensors, begin, sensorShapeId, visitorShapeId);
    COPY(SENSOR_END, sensors, end, sensorShapeId, visitorShapeId);
    for (int i = 0; i < contacts.hitCount; ++i) {
        widen(hits[i].point, contacts.hitEvents[i].point);
        widen(hits[i].normal, contacts.hitEvents[i].normal);
        hits[i].speed = contacts.hitEvents[i].approachSpeed;
    }
    for (int i = 0; i < joints.count; ++i) {
        uint64_t joint = 0;
        while (B(StoreJointId)(world->joints.items[joint]) !=
               B(StoreJointId)(joints.jointEvents[i].jointId)) {
            ++joint;
        }
        *out++ = (Event){.kind = JOINT_THRESHOLD, .a.entity = joint};
    }
    return total;
}

// Upstream's serializer, writing into a buffer that is reused: the cheapest way that it has.
static size_t save(World* world) {
    world->image.size = 0;
#if DIMENSION == 2
    b2SerializeWorld(b2GetWorldFromId(world->id), &world->image);
#else
    if (!world->recording)
        world->recording = b3CreateRecording(0);
    b3SerializeWorld(b3GetWorldFromId(world->id), &world->image, world->recording);
    for (size_t i = world->slots.size; i < (size_t)world->recording->registry.count; ++i) {
        b3GeometryEntry entry = world->recording->registry.entries[i];
        *ITEM(world->slots, i) = (b3RegistrySlot){entry.kind, entry.byteCount, entry.bytes, NULL};
    }
#endif
    return (size_t)world->image.size;
}

static bool restore(World* world) {
#if DIMENSION == 2
    return b2World_Restore(world->id, world->image.data, world->image.size);
#else
    b3RecReader reader = {.slots = world->slots.items, .slotCount = (int)world->slots.size};
    return b3DeserializeIntoShell(world->image.data, world->image.size, b3GetWorldFromId(world->id),
                                  &reader);
#endif
}

static const B(QueryFilter) ALL = {.categoryBits = UINT64_MAX, .maskBits = UINT64_MAX};

static float keep_nearest(B(ShapeId) id, Vector point, Vector normal, float fraction,
#if DIMENSION == 3
                          uint64_t material, int triangle, int child,
#endif
                          void* nearest) {
    BY_DIMENSION((void)0, ((void)material, (void)triangle, (void)child)), (void)id, (void)point,
        (void)normal;
    return *(float*)nearest = fraction;
}

// The fraction at which a ball, or with no radius a ray, first hits. Negative for a miss.
static float cast(const World* world, const float from[3], const float to[3], float radius) {
    Vector origin = narrow(from), translation = B(Sub)(narrow(to), origin);
    if (radius == 0.0f) {
        B(RayResult) result = B(World_CastRayClosest)(world->id, origin, translation, ALL);
        return result.hit ? result.fraction : -1.0f;
    }
    float nearest = -1.0f;
    B(ShapeProxy)
    ball = {.points = BY_DIMENSION({{0}}, &b3Vec3_zero), .count = 1, .radius = radius};
    B(World_CastShape)(world->id, origin, &ball, translation, ALL, keep_nearest, &nearest);
    return nearest;
}

static bool tally(B(ShapeId) id, void* total) {
    (void)id;
    ++*(size_t*)total;
    return true;
}

// Counts the shapes that overlap a box: their real geometry if `exact`, else their enlarged bounds.
static size_t overlap(const World* world, const float min[3], const float max[3], bool exact) {
    size_t total = 0;
    if (!exact) {
        B(AABB) bounds = {narrow(min), narrow(max)};
        BY_DIMENSION(b2World_OverlapAABB(world->id, b2Vec2_zero, bounds, ALL, tally, &total),
                     b3World_OverlapAABB(world->id, bounds, ALL, tally, &total));
        return total;
    }
    Vector corners[1 << DIMENSION];
    for (int i = 0; i < 1 << DIMENSION; ++i) {
        corners[i] = narrow(
            (float[]){(i & 1 ? max : min)[0], (i & 2 ? max : min)[1], (i & 4 ? max : min)[2]});
    }
    B(ShapeProxy)
    box = BY_DIMENSION(b2MakeProxy(corners, 4, 0.0f), ((b3ShapeProxy){corners, 8, 0.0f}));
    B(World_OverlapShape)(world->id, (Vector){0}, &box, ALL, tally, &total);
    return total;
}

const struct {
    World* (*create)(Json, uint32_t);
    void (*destroy)(World*);
    void (*apply)(World*, Json);
    void (*step)(World*);
    bool (*state)(const World*, uint64_t, State*);
    size_t (*events)(const World*, Event*, size_t);
    size_t (*save)(World*);
    bool (*restore)(World*);
    float (*cast)(const World*, const float*, const float*, float);
    size_t (*overlap)(const World*, const float*, const float*, bool);
} BY_DIMENSION(REFERENCE_2D, REFERENCE_3D) = {create, destroy, apply,   step, state,
                                              events, save,    restore, cast, overlap};
