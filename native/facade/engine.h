// One spelling for both engines, and what the facade's files share.
//
// B(Name) is b2Name or b3Name. The few things that differ by more than the prefix are settled in
// 2d/dialect.h and 3d/dialect.h.

#pragma once

#include "facade.h"

#if BL_DIMENSION == 2
#include "box2d/box2d.h"
#define B(name) b2##name
#define B_CONST(name) B2_##name
#else
#include "box3d/box3d.h"
#define B(name) b3##name
#define B_CONST(name) B3_##name
#endif

// The engine's private headers: snapshots and a few repairs need more than its public API.
#include "body.h"
#include "broad_phase.h"
#include "contact.h"
#include "core.h"
#include "island.h"
#include "joint.h"
#include "physics_world.h"
#include "sensor.h"
#include "shape.h"
#include "solver_set.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#define NONE (-1)

// What the facade keeps for a shape. The engine's own user data does not survive a restore.
typedef struct bl_tag {
    bl_side side;
    const int32_t* parts; // of a compound: the caller's index for each of the engine's children
    float one_way[3];
    uint32_t reused_in_step;     // when the slot was last taken, counting from 1
    uint16_t stepped_generation; // the slot's generation when that step began
} bl_tag;

// What sensors.c knows between two steps.
typedef struct bl_sensors {
    bool all_due;
    int64_t overlaps; // of all sensors together
    bl_bytes due;     // int: shapes to update, if they are sensors
    bl_bytes stirred; // AABB: places at which a shape has come, gone or changed
    // A step's scratch space.
    B(BitSet) is_chosen;
    B(Array)(int) chosen;
} bl_sensors;

typedef struct bl_changes bl_changes;

struct bl_world {
    B(WorldId) id;
    B(World) * native;
    bl_bytes entities, hashes; // uint64_t, by body index
    bl_bytes tags;             // bl_tag, by shape index
    bl_bytes loaded;           // int: the bodies that the last load wrote
    bl_bytes apart;            // see riders.c; empty between steps
    bl_changes* changes;
    bl_crew crew;
    bl_sensors sensors;
    float reach; // see centers.c
    uint32_t steps;
    int max_pairs;
    bl_corrections corrections; // the same for the world's whole life
    // Shapes that edits have put somewhere new since the last step.
    int64_t placed;
};

struct bl_built {
    void* data;
    uint32_t kind;
    int32_t parts[];
};

#if BL_DIMENSION == 2
#include "2d/dialect.h"
#else
#include "3d/dialect.h"
#endif

// guards/physics_world.c
bool bl_reserve_worlds(void);

// bytes.c
void bl_bytes_reserve(bl_bytes* bytes, size_t capacity);
void bl_bytes_shrink(bl_bytes* bytes);
void bl_bytes_free(bl_bytes* bytes);

// Gives the room that it adds at the end, which is never null.
static inline uint8_t* bytes_add(bl_bytes* bytes, size_t size) {
    if (size >= bytes->capacity - bytes->size) {
        bl_bytes_reserve(bytes, bytes->size + size + 1);
    }
    bytes->size += size;
    return bytes->data + (bytes->size - size);
}

#define FOR_EACH_ITEM(Type, item, bytes)                                                           \
    for (size_t at_ = 0; at_ < (bytes).size; at_ += sizeof(Type))                                  \
        for (Type* item = (void*)((bytes).data + at_); item != NULL; item = NULL)

static inline B(Body) * body_at(const bl_world* world, int index) {
    return world->native->bodies.data + index;
}

static inline B(Shape) * shape_at(const bl_world* world, int index) {
    return world->native->shapes.data + index;
}

static inline bl_tag* tag_at(const bl_world* world, int shape) {
    return (bl_tag*)(void*)world->tags.data + shape;
}

static inline uint64_t* entity_at(const bl_world* world, int body) {
    return (uint64_t*)(void*)world->entities.data + body;
}

static inline uint64_t* hash_at(const bl_world* world, int body) {
    return (uint64_t*)(void*)world->hashes.data + body;
}

// A sensor forgets a visitor that has been removed only in the next step.
static inline bool is_present(const bl_world* world, B(Visitor) visitor) {
    const B(Shape)* shape = shape_at(world, visitor.shapeId);
    return shape->id != NONE && shape->generation == visitor.generation;
}

static inline B(BodySim) * sim_of(const bl_world* world, const B(Body) * body) {
    return world->native->solverSets.data[body->setIndex].bodySims.data + body->localIndex;
}

static inline B(BodyId) body_id(const bl_world* world, int index) {
    return (B(BodyId)){index + 1, world->native->worldId, body_at(world, index)->generation};
}

static inline B(ShapeId) shape_id(const bl_world* world, int index) {
    return (B(ShapeId)){index + 1, world->native->worldId, shape_at(world, index)->generation};
}

static inline B(JointId) joint_id(const bl_world* world, int index) {
    const B(Joint)* joint = world->native->joints.data + index;
    return (B(JointId)){index + 1, world->native->worldId, joint->generation};
}

static inline B(Transform) transform_in(const bl_pose* pose) {
    return (B(Transform)){vec_in(pose->position), rot_in(pose->rotation)};
}

// A body's contacts and joints form lists whose keys hold an index and which of two edges is its.
#define FOR_EACH_EDGE(Type, item, array, head)                                                     \
    for (int key_ = (head); key_ != NONE; key_ = (array).data[key_ >> 1].edges[key_ & 1].nextKey)  \
        for (B(Type)* item = (array).data + (key_ >> 1); item != NULL; item = NULL)

#define FOR_EACH_SHAPE(shape, world, body)                                                         \
    for (int index_ = (body)->headShapeId; index_ != NONE;                                         \
         index_ = shape_at(world, index_)->nextShapeId)                                            \
        for (B(Shape)* shape = shape_at(world, index_); shape != NULL; shape = NULL)

// world.c
void bl_fit_tags(bl_world* world);
bl_world* bl_world_create(const bl_world_def* def);
void bl_world_destroy(bl_world* world);
void bl_world_set_gravity(bl_world* world, const float* gravity);
void bl_world_explode(bl_world* world, const bl_explosion* explosion);
int bl_world_sleeping_groups(const bl_world* world);
void bl_world_step(bl_world* world, float seconds, int sub_steps);
uint64_t* bl_world_hashes(const bl_world* world, int* count);

// broad_phase_guard.c
void bl_keep_trees_shallow(bl_world* world);
void bl_shape_placed(bl_world* world, const B(Shape) * shape);
int bl_world_crowded(const bl_world* world);
void bl_overlap_sensors(B(World) * native);

// float_mode.c
uint64_t bl_float_enter(void);
void bl_float_leave(uint64_t saved);

// state/pages.c
void bl_image_save(bl_world* world, bl_bytes* recent, bl_keep_page keep, void* table);
void bl_image_load(bl_world* world, const uint8_t* recent, const uint32_t* different, size_t count,
                   bl_find_page find, const void* table);

// portable/solver_part.c
const char* bl_portable_write(const bl_world* world, const bl_order* order, const bl_limits* limits,
                              bl_bytes* structure, bl_bytes* mantissas);
const char* bl_portable_read(bl_world* world, const bl_body_state* states, const uint8_t* enabled,
                             const bl_limits* limits, const bl_bytes* structure,
                             const bl_bytes* mantissas);

// sensors.c
void bl_sensors_create(bl_sensors* sensors);
void bl_sensors_destroy(bl_sensors* sensors);
// A shape has come to, left or changed in that box, other than by moving in a step.
void bl_sensors_stir(bl_world* world, int shape, B(AABB) box);
void bl_sensors_stir_all(bl_world* world);
// For before a shape is destroyed.
void bl_sensors_forget(bl_world* world, const B(Shape) * shape);

// centers.c
// For after a change to a body's centre of mass, kind or shapes.
void bl_widen_reach(bl_world* world, const B(Body) * body);
int bl_read_centers(const bl_world* world, const float* point, float radius, bl_center* out,
                    int capacity);

// events.c
int bl_read_events(bl_world* world, int stepped, bl_contact* out, int capacity);
int bl_read_pairs(const bl_world* world, bl_contact* out, int capacity);
int bl_read_overlaps(const bl_world* world, bl_contact* out, int capacity);
int bl_read_points(const bl_world* world, int body, bl_contact* out, int capacity);

// states.c
int bl_read_bodies(const bl_world* world, int group, bl_body_state* out, int capacity);
void bl_read_body(const bl_world* world, int body, bl_body_state* out);
void bl_read_mass(const bl_world* world, int body, bl_mass* out);
void bl_read_bounds(const bl_world* world, int shape, bl_box* out);

// bodies.c
int bl_body_create(bl_world* world, uint64_t entity, const bl_body_def* def, const bl_pose* pose,
                   int awake);
void bl_body_destroy(bl_world* world, int body);
void bl_body_configure(bl_world* world, int body, const bl_body_def* def);
void bl_body_update_mass(bl_world* world, int body, const bl_mass* mass);
void bl_body_teleport(bl_world* world, int body, const bl_pose* pose);
void bl_body_set_velocity(bl_world* world, int body, const float* linear, const float* angular);
void bl_body_set_target(bl_world* world, int body, const bl_pose* pose, float seconds);
void bl_body_push(bl_world* world, int body, int kind, const float* value, const float* point);
void bl_body_set_awake(bl_world* world, int body, int awake, int restart_timer);
void bl_body_wake_neighbours(bl_world* world, int body);

// pinned.c
void bl_weigh_pinned(bl_world* world, int body);
void bl_weigh_pinned_partners(bl_world* world, int doomed);

// shapes.c
int bl_shape_create(bl_world* world, int body, const bl_side* side, const bl_shape_def* def,
                    const bl_geometry* geometry);
void bl_shape_destroy(bl_world* world, int shape);
void bl_shape_configure(bl_world* world, int shape, const bl_shape_def* def);
void bl_shape_apply_wind(bl_world* world, int shape, const bl_wind* wind);
bool bl_shape_blocks(const bl_world* world, int shape, Vec outward);
bool bl_pre_solve(B(ShapeId) a, B(ShapeId) b, B(Pos) point, Vec normal, void* world);

// 2d/geometry.c and 3d/geometry.c
bl_built* bl_built_create(const bl_recipe* recipe);
void bl_built_destroy(bl_built* built);
B(ShapeId) bl_attach(B(BodyId) body, B(ShapeDef) * def, const bl_geometry* geometry);

// 2d/pieces.c and 3d/pieces.c
void bl_shape_pieces(const bl_world* world, int shape, const bl_box* region, bl_take_piece take,
                     void* sink);
void bl_geometry_pieces(const bl_geometry* geometry, bl_take_piece take, void* sink);

// joints.c
int bl_joint_create(bl_world* world, int body_a, int body_b, const bl_joint_def* def);
void bl_joint_destroy(bl_world* world, int joint);
void bl_joint_configure(bl_world* world, int joint, const bl_joint_def* def);

// reactions.c
void bl_read_joint(const bl_world* world, int joint, bl_joint_state* out);

// queries.c
int bl_cast(const bl_world* world, const bl_convex* convex, const float* translation,
            float max_fraction, const bl_scope* scope, int nearest, bl_hit* out, int capacity);
int bl_overlap(const bl_world* world, const bl_convex* convex, const bl_scope* scope, int measure,
               bl_hit* out, int capacity);
int bl_pair_cast(const bl_convex* moving, const float* translation, const bl_convex* fixed,
                 bl_hit* out);
void bl_pair_distance(const bl_convex* a, const bl_convex* b, bl_separation* out);

// wheels.c
int bl_wheel_cast(const bl_world* world, const bl_wheel* wheel, bl_ground* out);
void bl_read_response(const bl_world* world, int body, bl_response* out);

// walkers.c
int bl_walker_touches(const bl_world* world, const bl_walker* walker, float margin,
                      const float* velocity, float seconds, bl_touch* out, int capacity);
float bl_walker_sweep(const bl_world* world, const bl_walker* walker, const float* translation);

// riders.c
float bl_read_mobility(const bl_world* world, int body, const float* point, const float* direction,
                       float* velocity);
int bl_read_loads(const bl_world* world, int body, bl_contact* out, int capacity);
void bl_body_keep_apart(bl_world* world, int body, int other);
bool bl_may_meet(B(ShapeId) a, B(ShapeId) b, void* world);
void bl_end_apart(bl_world* world);

// movers.c
int bl_mover_planes(const bl_world* world, const bl_convex* mover, const bl_scope* scope,
                    const bl_side* footing, bl_hit* out, int capacity);
float bl_mover_cast(const bl_world* world, const bl_convex* mover, const float* translation,
                    const bl_scope* scope);
void bl_mover_solve(const bl_hit* planes, int count, float* translation);
void bl_body_await_bullets(bl_world* world, int body, const float* position);
