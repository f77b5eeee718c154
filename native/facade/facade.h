// The private interface between Rust and an engine. It is compiled once per engine and processor
// variant, and each copy is reached through one table of functions.
//
// Records are the same for both engines. In 2D a vector's z is zero, an angular value is in z, and
// a rotation is (0, 0, sine, cosine). Bodies, shapes and joints are named by the engine's array
// indices. Nothing here checks its input: the caller has.
//
// A function that fills `out` returns how many items there are, and writes at most `capacity`.
//
// After a change here, run .ci/bindings.

#pragma once

#include <stddef.h>
#include <stdint.h>

#define BL_FACADE_VERSION 1

enum { BL_STATIC, BL_KINEMATIC, BL_DYNAMIC };
enum { BL_MOVED = -1, BL_AWAKE = -2, BL_LOADED = -3 };
enum { BL_FORCE, BL_IMPULSE, BL_TORQUE, BL_ANGULAR_IMPULSE };
enum { BL_END, BL_SENSOR_END, BL_BEGIN, BL_SENSOR_BEGIN, BL_HIT, BL_JOINT_THRESHOLD };
enum { BL_BALL, BL_BOX, BL_CAPSULE, BL_SEGMENT, BL_CHAIN_SEGMENT, BL_BUILT };
enum { BL_HULL, BL_CYLINDER, BL_MESH, BL_HEIGHT_FIELD, BL_COMPOUND, BL_BOX_HULL };
enum {
    BL_DISTANCE,
    BL_REVOLUTE,
    BL_PRISMATIC,
    BL_WELD,
    BL_WHEEL,
    BL_MOTOR,
    BL_FILTER,
    BL_SPHERICAL,
    BL_PARALLEL,
};
enum { BL_ROUNDED, BL_POLYHEDRON, BL_TRIANGLE };
enum { BL_ROOMY, BL_MANY_PAIRS, BL_MANY_FILTERED };

typedef struct bl_world bl_world;
// A hull, mesh, height field or compound in the engine's own form. Immutable.
typedef struct bl_built bl_built;

// Memory that the facade grows as it writes. All zeros is empty, and `free` releases it.
typedef struct bl_bytes {
    uint8_t* data;
    size_t size, capacity;
} bl_bytes;

// The caller's table of an image's pages. A size of zero removes a page, and null finds none.
typedef void (*bl_keep_page)(void* table, uint32_t page, const uint8_t* bytes, size_t size);
typedef const uint8_t* (*bl_find_page)(const void* table, uint32_t page);

// All that a world has, in the order of a portable snapshot.
typedef struct bl_order {
    const int32_t *bodies, *shapes, *joints;
    int32_t body_count, shape_count, joint_count;
} bl_order;

// The most that a portable snapshot may hold.
typedef struct bl_limits {
    int32_t bodies, shapes, contacts;
} bl_limits;

typedef struct bl_pose {
    float position[3];
    float rotation[4];
} bl_pose;

// The caller's name for a shape, which comes back in events and hits.
typedef struct bl_side {
    uint64_t entity;
    uint32_t shape_index;
    uint32_t part;
} bl_side;

// What the world's simulation version corrects. src/model/version.rs says what each means.
typedef struct bl_corrections {
    uint8_t closed_seams;
    uint8_t face_normals;
    uint8_t true_extents;
    uint8_t locked_inertia;
    uint8_t pinned_mass;
    uint8_t firm_characters;
} bl_corrections;

typedef void bl_task(void* argument);

// How a world with several workers shares out its work. Only the thread that steps it calls these.
typedef struct bl_crew {
    void* (*start)(bl_task* task, void* argument, void* context);
    void (*finish)(void* started, void* context);
    void* context;
} bl_crew;

typedef struct bl_world_def {
    bl_crew crew;
    float gravity[3];
    float hit_speed, restitution_speed, max_speed;
    float contact_hertz, contact_damping_ratio, contact_speed;
    int32_t workers, max_pairs;
    uint8_t sleep, continuous, warm_starting;
    bl_corrections corrections;
} bl_world_def;

typedef struct bl_explosion {
    uint64_t mask_bits;
    float center[3];
    float impulse, radius, falloff;
} bl_explosion;

typedef struct bl_wind {
    float velocity[3];
    float drag, lift, max_speed;
} bl_wind;

typedef struct bl_body_def {
    float gravity_scale, linear_damping, angular_damping, sleep_speed;
    uint8_t kind, bullet, can_sleep, enabled, fast_rotation;
    uint8_t locks[6]; // linear x, y, z, then angular
} bl_body_def;

typedef struct bl_body_state {
    uint64_t entity;
    bl_pose pose;
    float linear_velocity[3];
    float angular_velocity[3];
    uint16_t kind, awake;
    int32_t body;
} bl_body_state;

typedef struct bl_mass {
    float mass;
    float center[3];
    float inertia[3][3];
} bl_mass;

// A body's centre of mass, in the world.
typedef struct bl_center {
    uint64_t entity;
    float point[3];
} bl_center;

typedef struct bl_geometry {
    const bl_built* built;
    bl_pose pose;              // of a ball or, in 2D, a box
    float a[3], b[3];          // the ends of a capsule or segment; a is a box's half extents
    float before[3], after[3]; // a chain segment's neighbours
    float radius;
    uint32_t kind;
} bl_geometry;

// What to build. `items` are points, heights or, for a compound, bl_geometry records.
typedef struct bl_recipe {
    const void* items;
    const uint32_t* indices;  // a mesh's triangles, or a height field's holes
    const uint8_t* materials; // of each triangle or cell, or null
    int32_t item_count, index_count;
    int32_t columns; // of a height field, or a cylinder's sides
    uint32_t kind;
    float size[3];        // a height field's scale, half extents, or (radius, half height, 0)
    float range[2];       // of a height field; it is widened to hold every height
    bl_pose pose;         // of a cylinder or a box
    uint8_t median_split; // of a mesh
} bl_recipe;

typedef struct bl_material {
    uint64_t id;
    float friction, restitution, rolling_resistance;
    float surface_velocity[3];
} bl_material;

typedef struct bl_shape_def {
    uint64_t category_bits, mask_bits;
    bl_material material;
    const bl_material* extra_materials; // of a mesh or height field
    int32_t extra_count;
    int32_t group;
    float density;
    float one_way[3]; // a unit vector, or zero
    uint8_t sensor, contact_events, hit_events, sensor_events;
} bl_shape_def;

// The limit, spring and motor of one degree of freedom.
typedef struct bl_axis {
    float lower, upper;
    float hertz, damping_ratio, target, max_spring;
    float speed, max_motor;
    uint8_t limit, spring, motor;
} bl_axis;

// `second` is a distance joint's range of spring force, the angular half of a weld or a motor, a
// wheel's steering, or a spherical joint's cone.
typedef struct bl_joint_def {
    bl_pose frame_a, frame_b;
    bl_axis first, second;
    float linear_velocity[3], angular_velocity[3], target_rotation[4];
    float constraint_hertz, constraint_damping_ratio, force_threshold, torque_threshold;
    uint8_t kind, collide_connected;
} bl_joint_def;

typedef struct bl_joint_state {
    float force[3], torque[3];
    float angle, translation;
} bl_joint_state;

// An event, or a point of a contact. The sides of a sensor's end may be gone, so it has only a key.
typedef struct bl_contact {
    bl_side a, b;
    uint64_t key; // stands for a sensor and its visitor, or is a joint's index
    float point[3], normal[3];
    float penetration, speed, impulse;
    uint32_t kind;
} bl_contact;

// The hull of some points around an origin, with a rounding. No points at all is a ray.
typedef struct bl_convex {
    const float (*points)[3];
    int32_t count;
    float radius;
    float origin[3];
} bl_convex;

typedef struct bl_scope {
    uint64_t category_bits, mask_bits;
    const uint64_t* exclude;
    size_t exclude_count;
    uint8_t include_sensors;
} bl_scope;

// `value` is a cast's fraction, an overlap's distance, or how deep a mover is behind a plane.
typedef struct bl_hit {
    bl_side side;
    float point[3], normal[3];
    float value;
    uint64_t material_id; // of a cast
} bl_hit;

// A character. Its form has at most four points, of which the first and the last are opposite.
typedef struct bl_walker {
    bl_convex form;
    bl_scope scope;
    float eye[3];   // from the origin; a one-sided surface counts if this is in front of it
    float min_mass; // a sweep passes through dynamic bodies that are lighter
    int32_t group;
    int32_t body, carrier; // which it does not meet; the second may be -1
    uint8_t ignores_one_way;
    uint8_t is_crossing; // it is partway through a one-sided surface
} bl_walker;

// A surface near a character. src/engine/walker.rs says what each field means.
typedef struct bl_touch {
    bl_side side;
    float point[3], normal[3], velocity[3], belt[3];
    float gap, mass;
    uint8_t kind, is_one_way, is_one_sided, is_straddled, is_face, is_inside;
} bl_touch;

// The lower half of a wheel, to be moved down its suspension.
typedef struct bl_wheel {
    bl_convex tyre;
    uint64_t category_bits, mask_bits;
    int32_t group, chassis;
    float bottom[3], translation[3]; // the tyre's lowest point, in the world, and how far it goes
} bl_wheel;

// What a wheel stands on.
typedef struct bl_ground {
    bl_hit hit;
    int32_t body;
    float friction;
    float surface_velocity[3]; // in the world
} bl_ground;

// How a body takes a push, and the pushes that it has for the next step. All is in the world.
typedef struct bl_response {
    float center[3], force[3], torque[3];
    float inverse_inertia[3][3];
} bl_response;

typedef struct bl_separation {
    float point_a[3], point_b[3], normal[3];
    float distance;
    uint8_t overlap;
} bl_separation;

typedef struct bl_box {
    float min[3], max[3];
} bl_box;

// Part of what a shape collides with, in its body's frame: all within `radius` of a point, a
// segment or a polygon, or else a polyhedron, or one triangle of a mesh or height field.
typedef struct bl_piece {
    const float* points;  // three floats for each
    const int32_t* faces; // a polyhedron's, as their corners, with -1 after each face
    int32_t count, faces_length;
    float radius;
    uint32_t kind;
} bl_piece;

typedef void (*bl_take_piece)(void* sink, const bl_piece* piece);

// One row of the layout table: a record's size and alignment, or a field's offset and size.
typedef struct bl_layout {
    const char* record;
    const char* field; // empty for the record itself
    size_t position;
    size_t size;
} bl_layout;

// The first three fields never move, so that any other mismatch can be named.
typedef struct bl_table {
    uint32_t version;
    uint32_t layout_count;
    const bl_layout* layout;

    // The caller serialises these two. Creation gives null when there is no room.
    bl_world* (*world_create)(const bl_world_def* def);
    void (*world_destroy)(bl_world* world);
    void (*world_set_gravity)(bl_world* world, const float* gravity);
    void (*world_explode)(bl_world* world, const bl_explosion* explosion);
    // BL_MANY_PAIRS if the next step would have to hold more pairs of shapes than `max_pairs`, and
    // BL_MANY_FILTERED if it would have to look at far more than that which cannot collide.
    int (*world_crowded)(const bl_world* world);
    // How many groups of bodies are asleep.
    int (*world_sleeping_groups)(const bl_world* world);
    void (*world_step)(bl_world* world, float seconds, int sub_steps);
    // A number for each body's slot, which is the caller's to write and is saved with the body.
    uint64_t* (*world_hashes)(const bl_world* world, int* count);

    void (*bytes_reserve)(bl_bytes* bytes, size_t capacity);
    void (*bytes_shrink)(bl_bytes* bytes);

    // An image is `recent` with a table of pages. It holds padding and addresses, so it never
    // leaves the process. A save brings up to date the table that the world last saved or loaded,
    // and a load is told which pages are `different` between that table and its own.
    void (*image_save)(bl_world* world, bl_bytes* recent, bl_keep_page keep, void* table);
    void (*image_load)(bl_world* world, const uint8_t* recent, const uint32_t* different,
                       size_t count, bl_find_page find, const void* table);

    // See portable/coder.h. Each gives null, or what is wrong. The reader takes any bytes.
    const char* (*portable_write)(const bl_world* world, const bl_order* order,
                                  const bl_limits* limits, bl_bytes* structure,
                                  bl_bytes* mantissas);
    const char* (*portable_read)(bl_world* world, const bl_body_state* states,
                                 const uint8_t* enabled, const bl_limits* limits,
                                 const bl_bytes* structure, const bl_bytes* mantissas);

    // The last step's events or, when not `stepped`, the ends that edits have queued since. The
    // latter are consumed once they fit, and must be before another shape is created.
    int (*read_events)(bl_world* world, int stepped, bl_contact* out, int capacity);
    // The touching pairs that report events, with their sides alone.
    int (*read_pairs)(const bl_world* world, bl_contact* out, int capacity);
    // The sensor overlaps whose visitors are still there, with their sides and keys.
    int (*read_overlaps)(const bl_world* world, bl_contact* out, int capacity);
    int (*read_points)(const bl_world* world, int body, bl_contact* out, int capacity);
    // `group` is BL_MOVED, BL_AWAKE, BL_LOADED, or a body for those that are asleep along with it.
    int (*read_bodies)(const bl_world* world, int group, bl_body_state* out, int capacity);
    void (*read_body)(const bl_world* world, int body, bl_body_state* out);
    void (*read_mass)(const bl_world* world, int body, bl_mass* out);
    // Of every enabled dynamic body that is this near a point, and of some that are not.
    int (*read_centers)(const bl_world* world, const float* point, float radius, bl_center* out,
                        int capacity);
    void (*read_joint)(const bl_world* world, int joint, bl_joint_state* out);
    void (*read_bounds)(const bl_world* world, int shape, bl_box* out);

    // A `region`, in the body's frame, leaves out the triangles and children that lie beyond it.
    void (*shape_pieces)(const bl_world* world, int shape, const bl_box* region, bl_take_piece take,
                         void* sink);
    void (*geometry_pieces)(const bl_geometry* geometry, bl_take_piece take, void* sink);

    int (*body_create)(bl_world* world, uint64_t entity, const bl_body_def* def,
                       const bl_pose* pose, int awake);
    void (*body_destroy)(bl_world* world, int body);
    void (*body_configure)(bl_world* world, int body, const bl_body_def* def);
    // Takes the mass from the shapes, unless `mass` is given.
    void (*body_update_mass)(bl_world* world, int body, const bl_mass* mass);
    void (*body_teleport)(bl_world* world, int body, const bl_pose* pose);
    // Lets the bullets that were stopped at a body hit it, though it has left that position. The
    // step must follow at once.
    void (*body_await_bullets)(bl_world* world, int body, const float* position);
    // Either velocity may be null.
    void (*body_set_velocity)(bl_world* world, int body, const float* linear, const float* angular);
    void (*body_set_target)(bl_world* world, int body, const bl_pose* pose, float seconds);
    // A null point is the centre of mass.
    void (*body_push)(bl_world* world, int body, int kind, const float* value, const float* point);
    // Waking a body also restarts its time to sleep if `restart_timer` is set.
    void (*body_set_awake)(bl_world* world, int body, int awake, int restart_timer);
    // Wakes a body and all that it touches or is joined to.
    void (*body_wake_neighbours)(bl_world* world, int body);

    // Null if the engine cannot build it.
    bl_built* (*built_create)(const bl_recipe* recipe);
    void (*built_destroy)(bl_built* built);

    // None of these updates the body's mass.
    int (*shape_create)(bl_world* world, int body, const bl_side* side, const bl_shape_def* def,
                        const bl_geometry* geometry);
    void (*shape_destroy)(bl_world* world, int shape);
    void (*shape_configure)(bl_world* world, int shape, const bl_shape_def* def);
    void (*shape_apply_wind)(bl_world* world, int shape, const bl_wind* wind);

    int (*joint_create)(bl_world* world, int body_a, int body_b, const bl_joint_def* def);
    void (*joint_destroy)(bl_world* world, int joint);
    void (*joint_configure)(bl_world* world, int joint, const bl_joint_def* def);

    // With `nearest`, only the first hit by fraction and then by side.
    int (*cast)(const bl_world* world, const bl_convex* convex, const float* translation,
                float max_fraction, const bl_scope* scope, int nearest, bl_hit* out, int capacity);
    // With `measure`, each hit has its distance from the origin.
    int (*overlap)(const bl_world* world, const bl_convex* convex, const bl_scope* scope,
                   int measure, bl_hit* out, int capacity);
    int (*pair_cast)(const bl_convex* moving, const float* translation, const bl_convex* fixed,
                     bl_hit* out);
    void (*pair_distance)(const bl_convex* a, const bl_convex* b, bl_separation* out);

    // These two are for 3D. The first tells whether there is ground that the wheel can roll on.
    int (*wheel_cast)(const bl_world* world, const bl_wheel* wheel, bl_ground* out);
    void (*read_response)(const bl_world* world, int body, bl_response* out);

    // The surfaces within a margin. With `seconds`, only those of dynamic bodies, and also those
    // that a walker of this velocity would meet in that time. It keeps the nearest that fit, and
    // returns how many it kept.
    int (*walker_touches)(const bl_world* world, const bl_walker* walker, float margin,
                          const float* velocity, float seconds, bl_touch* out, int capacity);
    // The fraction of the translation that is free.
    float (*walker_sweep)(const bl_world* world, const bl_walker* walker, const float* translation);
    // Writes the velocity of a point of a body, and returns what a unit impulse there would add.
    float (*read_mobility)(const bl_world* world, int body, const float* point,
                           const float* direction, float* velocity);
    // What each contact put on a body in the last step. Side `a` is the other body's.
    int (*read_loads)(const bl_world* world, int body, bl_contact* out, int capacity);
    // Keeps a body from colliding with another in the step, which must follow before any other
    // command. The calls for one body come together.
    void (*body_keep_apart)(bl_world* world, int body, int other);

    // A mover is simulation version 1's character, a convex of two points. `footing` is what it
    // last stood on, or null.
    int (*mover_planes)(const bl_world* world, const bl_convex* mover, const bl_scope* scope,
                        const bl_side* footing, bl_hit* out, int capacity);
    // The fraction of the translation that is free.
    float (*mover_cast)(const bl_world* world, const bl_convex* mover, const float* translation,
                        const bl_scope* scope);
    // Replaces the translation by the nearest that keeps the mover in front of the planes.
    void (*mover_solve)(const bl_hit* planes, int count, float* translation);
} bl_table;
