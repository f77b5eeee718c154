// One spelling for both engines, and the state that the reference keeps beside a world.

#pragma once

#include "json.h"

#if DIMENSION == 2
#include "box2d/box2d.h"
#define B(name) b2##name
#define BY_DIMENSION(planar, spatial) planar
typedef b2Vec2 Vector;
typedef b2Rot Rotation;
#else
#include "box3d/box3d.h"
#define B(name) b3##name
#define BY_DIMENSION(planar, spatial) spatial
typedef b3Vec3 Vector;
typedef b3Quat Rotation;
#endif

#include "physics_world.h"
#include "world_snapshot.h"

// A growing array, whose new items are zero.
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type* items;                                                                               \
        size_t size, room;                                                                         \
    }
#define REACH(list, index)                                                                         \
    ((list).items = reach((list).items, sizeof *(list).items, &(list).size, &(list).room, index))
#define ITEM(list, index) (REACH(list, index), (list).items + (index))
#define PUSH(list) (REACH(list, (list).size), (list).items + (list).size - 1)

static void* reach(void* items, size_t item_size, size_t* size, size_t* room, size_t index) {
    if (index >= *room) {
        size_t more = 2 * index + 16;
        if (!(items = realloc(items, more * item_size))) {
            abort();
        }
        memset((char*)items + *room * item_size, 0, (more - *room) * item_size);
        *room = more;
    }
    *size = index < *size ? *size : index + 1;
    return items;
}

typedef struct {
    uint64_t entity;
    uint32_t shape_index, part;
} Side;

// Kept after its shape is gone, since an end event may still name it.
typedef struct {
    B(ShapeId) id;
    Side side;
} Label;

typedef struct {
    B(BodyId) id;
    uint32_t next_shape_index;
} Body;

typedef struct {
    B(WorldId) id;
    float time_step;
    int sub_steps;
    LIST(Body) bodies;       // by entity
    LIST(B(JointId)) joints; // by the caller's id
    LIST(Label) labels;
    B(RecBuffer) image;
#if DIMENSION == 3
    // What shapes borrow.
    LIST(b3MeshData*) meshes;
    LIST(b3HeightFieldData*) height_fields;
    LIST(b3CompoundData*) compounds;
    // The geometry that an image refers to, as the serializer writes and reads it.
    b3Recording* recording;
    LIST(b3RegistrySlot) slots;
#endif
} World;

static Vector to_vector(Json v) {
    return BY_DIMENSION(((Vector){number(v, "x"), number(v, "y")}),
                        ((Vector){number(v, "x"), number(v, "y"), number(v, "z")}));
}

static Vector vector(Json object, const char* path) {
    return to_vector(at(object, path));
}

static Rotation rotation(Json object) {
    Json q = at(object, "rotation");
    return BY_DIMENSION(((Rotation){number(q, "cos"), number(q, "sin")}),
                        ((Rotation){to_vector(q), number(q, "w")}));
}

static B(Transform) pose(Json object, const char* position) {
    return (B(Transform)){vector(object, position), rotation(object)};
}

// An angular velocity, a torque or a surface's velocity.
#define angular BY_DIMENSION(number, vector)

// The caller frees them.
static Vector* vectors(Json list) {
    Vector *all = malloc(sizeof(Vector) * (size_t)count(list)), *to = all;
    EACH(item, list) {
        *to++ = to_vector(item);
    }
    return all;
}

static B(BodyId) body_at(const World* world, Json object, const char* path) {
    return world->bodies.items[integer(object, path)].id;
}
