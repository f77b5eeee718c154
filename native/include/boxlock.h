// boxlock: deterministic 2D and 3D physics with exact rollback, over Box2D and Box3D.
// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Generated from src/capi with cbindgen, by `cargo run -p boxlock-header`. Do not edit.
// docs/c-abi.md is the manual. Units are metres, seconds, kilograms and radians, and y is up.
//
// Failures. A call that can fail returns a status, and boxlock_last_error has its message. Unless
//   the status or the call says otherwise, nothing has changed.
// Pointers. One may be NULL only where its comment says so, or if its count or capacity is 0. The
//   library keeps none after the call. A string is UTF-8 and ends in a NUL.
// Buffers. A call that takes `capacity` and `count` writes at most `capacity` items, and sets
//   `*count` to the number that there are. If that is more, the status is BOXLOCK_BUFFER_TOO_SMALL,
//   and the call can be repeated: reading consumes nothing. Text always ends in a NUL, which the
//   count includes, and for text `count` may be NULL.
// Records. They have no padding but the fields named `reserved`, which are ignored when read and
//   written as 0. Unknown kinds and flags are refused.
// Threads. Any calls may overlap, except that a handle is destroyed only once no call is using it.
//   Calls that take a const handle run in parallel, unless they look at a past tick. The others
//   wait until they have the handle to themselves. Calls that fail at once on one handle share its
//   one last error, and calls of boxlock_json share the session's one answer.
// Floats. Every call computes in the default rounding and denormal modes, and gives the host's back.

#ifndef BOXLOCK_H
#define BOXLOCK_H

#include <stddef.h>
#include <stdint.h>

/// May be defined as `__declspec(dllimport)` before this file is included.
#ifndef BOXLOCK_API
#define BOXLOCK_API
#endif

/// The calling convention: the platform's own for C, whatever default the compiler is given.
#if defined(_WIN32)
#define BOXLOCK_CALL __cdecl
#elif defined(__i386__)
#define BOXLOCK_CALL __attribute__((cdecl))
#else
#define BOXLOCK_CALL
#endif

/// The `boxlock_build_id` of the release that this header came with.
#define BOXLOCK_BUILD_ID "simulation=2" \
    " box2d=56edae79f2949d86142b03450d5d60f63bcf5a6f" \
    " box3d=8441b4a06d6d09dcfb0b0f704df4d847d1437b92"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Statuses

/// `BOXLOCK_OK`, or why a call was refused. Later releases may add statuses.
typedef int32_t boxlock_status;

/// The call did what was asked.
#define BOXLOCK_OK 0

/// The buffer was filled, and the count says how many items there are. Nothing is lost.
#define BOXLOCK_BUFFER_TOO_SMALL 1

/// A pointer that is needed is NULL.
#define BOXLOCK_NULL_POINTER 2

/// A value, kind or flag is outside its range, or makes no sense where it stands.
#define BOXLOCK_INVALID 3

/// A line of JSON, a rig's text or a parity record cannot be read.
#define BOXLOCK_SYNTAX 4

/// The entity id is in use.
#define BOXLOCK_DUPLICATE_ENTITY 5

/// No body has this entity id.
#define BOXLOCK_UNKNOWN_ENTITY 6

/// The joint id is in use.
#define BOXLOCK_DUPLICATE_JOINT 7

/// No joint has this id.
#define BOXLOCK_UNKNOWN_JOINT 8

/// The body has no shape at this index.
#define BOXLOCK_UNKNOWN_SHAPE 9

/// No radial field has this id.
#define BOXLOCK_UNKNOWN_FIELD 10

/// There would be too many of something.
#define BOXLOCK_LIMIT 11

/// The history does not hold this tick.
#define BOXLOCK_OUT_OF_HISTORY 12

/// A step was taken, and gave another digest than the one expected.
#define BOXLOCK_DIVERGED 13

/// A body is no longer finite. The step that first reports this has been taken. Remove the body,
/// restore a snapshot or rewind.
#define BOXLOCK_UNSTABLE 14

/// The host's ABI version, layout or demanded build is not the library's, or a law of the engines
/// is not as recorded.
#define BOXLOCK_MISMATCH 15

/// A replay file cannot be written.
#define BOXLOCK_IO 16

/// There is no memory for a copy of the caller's array, or for the answer to a line of JSON. Such a
/// line has acted, though perhaps for fewer ticks than it asked.
#define BOXLOCK_OUT_OF_MEMORY 17

/// A fault of boxlock's own was caught. If the call was changing a handle, that is now poisoned.
#define BOXLOCK_INTERNAL 18

/// An earlier `BOXLOCK_INTERNAL` left the handle unusable. Destroy it.
#define BOXLOCK_POISONED 19

/// A portable snapshot holds only its differences from a base, and was not given that base.
#define BOXLOCK_WRONG_BASE 20

// ---- Sentinels, vectors and settings

/// The version of this header. A library serves hosts of its own version and of every earlier one.
#define BOXLOCK_ABI_VERSION 3

/// Resting bodies never fall asleep.
#define BOXLOCK_CONFIG_NO_SLEEP 1

/// Fast bodies and bullets are not swept.
#define BOXLOCK_CONFIG_NO_CONTINUOUS 2

/// The solver does not start from the last step's impulses.
#define BOXLOCK_CONFIG_NO_WARM_STARTING 4

/// Runs the portable build of the engine, which gives the same bits.
#define BOXLOCK_CONFIG_BASELINE_SIMD 8

/// The history saves on every tick, so that even the first rollback is cheap.
#define BOXLOCK_CONFIG_EXPECT_ROLLBACK 16

/// The query sees sensors too.
#define BOXLOCK_QUERY_SENSORS 1

/// The query sees the world as it was at `tick`, which must be in the history.
#define BOXLOCK_QUERY_AT_TICK 2

/// One row of a host's layout table: a record, or one field of the record before it.
typedef struct boxlock_layout {
    /// The record's type name in this header.
    const char *record;
    /// The field's name, or NULL in the row of the record itself.
    const char *field;
    /// The field's offset. In a record's own row, its alignment, or 0 if the host cannot tell.
    uint32_t offset;
    /// The size of the field or the record.
    uint32_t size;
} boxlock_layout;

/// What a host was built with. C and C++ get theirs from `boxlock_this_host`.
typedef struct boxlock_host {
    /// The `BOXLOCK_ABI_VERSION` that the host was written for.
    uint32_t abi_version;
    uint32_t layout_count;
    /// The records that the host uses, each followed by all of its fields.
    const boxlock_layout *layout;
    /// The `boxlock_build_id` that the host demands, or NULL for any. A later library meets the
    /// demand if it has the same engines, and `boxlock_create` then gives that simulation version.
    const char *build_id;
} boxlock_host;

/// A point or direction in a planar world.
typedef struct boxlock_vec2 {
    float x;
    float y;
} boxlock_vec2;

/// A point or direction. In 2D, z is ignored, and is 0 in results.
///
/// An angular velocity, torque or angular impulse in 2D is about z: there x and y must be 0.
typedef struct boxlock_vec3 {
    float x;
    float y;
    float z;
} boxlock_vec3;

/// In 3D, a unit quaternion. In 2D it is not a quaternion: z is the sine and w the cosine of the
/// whole angle, and x and y must be 0. All zero is read as no rotation.
typedef struct boxlock_rotation {
    float x;
    float y;
    float z;
    float w;
} boxlock_rotation;

/// A position and a rotation.
typedef struct boxlock_pose {
    boxlock_vec3 position;
    boxlock_rotation rotation;
} boxlock_pose;

/// The settings of a session. Start from `boxlock_default_config`.
typedef struct boxlock_config {
    /// 2 for Box2D, 3 for Box3D.
    uint32_t dimension;
    /// `BOXLOCK_CONFIG_*`.
    uint32_t flags;
    /// The default is (0, -10, 0).
    boxlock_vec3 gravity;
    /// Steps per second. The default is 60.
    float tick_rate;
    /// Solver sub-steps per step. The default is 4.
    uint32_t sub_steps;
    /// Solver threads, counting the caller's. It changes no result. The default is 1.
    uint32_t workers;
    /// The approach speed above which a contact reports a hit. The default is 1.
    float hit_speed;
    /// The approach speed above which restitution acts. The default is 1.
    float restitution_speed;
    /// The speed to which bodies are clamped. The default is 400.
    float max_speed;
    /// The stiffness of contacts. The default is 30.
    float contact_hertz;
    /// The damping of contacts, where 1 is critical. The default is 10.
    float contact_damping_ratio;
    /// How fast overlapping shapes may be pushed apart. The default is 3.
    float contact_speed;
    /// How many ticks back the history reaches. The default, 0, keeps none and costs nothing.
    uint64_t history_ticks;
    /// A bound on the history's saved states. Less makes going back slower. 0 is 256 MB.
    uint64_t history_bytes;
} boxlock_config;

/// What a query sees. Start from `boxlock_default_query_options`, which is also what NULL means:
/// every solid shape, now.
typedef struct boxlock_query_options {
    /// What the query counts as. A shape's mask must have one of these bits.
    uint64_t category_bits;
    /// What it looks for. A shape's category must have one of these bits.
    uint64_t mask_bits;
    /// The tick of `BOXLOCK_QUERY_AT_TICK`. Without that flag it must be 0, or the query is
    /// refused.
    uint64_t tick;
    /// `BOXLOCK_QUERY_*`.
    uint32_t flags;
    uint32_t exclude_count;
    /// Entities that it does not see.
    const uint64_t *exclude;
    const void *reserved;
} boxlock_query_options;

// ---- Shapes and bodies

/// A circle or sphere: `radius`, `center`.
#define BOXLOCK_GEOMETRY_BALL 1

/// A rectangle or box: `half_extents`, `center`, `rotation`, and in 2D a rounding `radius`. In 3D
/// `radius` must be 0, or the box is refused.
#define BOXLOCK_GEOMETRY_BOX 2

/// All points within `radius` of the segment from `a` to `b`.
#define BOXLOCK_GEOMETRY_CAPSULE 3

/// The convex hull of `points`, and in 2D a rounding `radius`. In 3D `radius` must be 0.
#define BOXLOCK_GEOMETRY_HULL 4

/// 2D: the segment from `a` to `b`, solid from both sides.
#define BOXLOCK_GEOMETRY_SEGMENT 5

/// 2D: segments through `points`, solid from the right. Ground runs from right to left.
#define BOXLOCK_GEOMETRY_CHAIN 6

/// 2D: a chain whose last point is joined to its first.
#define BOXLOCK_GEOMETRY_LOOP 7

/// 3D: a prism along its own y: `half_height`, `radius`, `center`, `rotation`, `sides`.
#define BOXLOCK_GEOMETRY_CYLINDER 8

/// 3D: `triangles` over `points`, counter-clockwise as seen from outside.
#define BOXLOCK_GEOMETRY_MESH 9

/// 3D: a mesh whose search tree is split at the median. It is quicker to build, and suits a grid.
#define BOXLOCK_GEOMETRY_MEDIAN_SPLIT_MESH 10

/// That of a `boxlock_form`, whose handle is in `points`. `boxlock_form_shape` fills this in.
#define BOXLOCK_GEOMETRY_FORM 11

/// It reports overlaps instead of colliding.
#define BOXLOCK_SHAPE_SENSOR 1

/// A contact reports no begin or end if both its shapes have this.
#define BOXLOCK_SHAPE_NO_CONTACT_EVENTS 2

/// A contact reports no hits if both its shapes have this.
#define BOXLOCK_SHAPE_NO_HIT_EVENTS 4

/// A sensor does not report a visitor if either has this.
#define BOXLOCK_SHAPE_NO_SENSOR_EVENTS 8

/// Moved by nothing but a teleport.
#define BOXLOCK_KIND_STATIC 1

/// Moved by the velocity or target that it is given.
#define BOXLOCK_KIND_KINEMATIC 2

/// Moved by forces, contacts and joints.
#define BOXLOCK_KIND_DYNAMIC 3

/// It is swept against moving bodies too, other bullets excepted.
#define BOXLOCK_BODY_BULLET 1

/// It never falls asleep.
#define BOXLOCK_BODY_NO_SLEEP 2

/// It is asleep.
#define BOXLOCK_BODY_ASLEEP 4

/// It does not move, collide or show in queries.
#define BOXLOCK_BODY_DISABLED 8

/// Radial fields do not act on it.
#define BOXLOCK_BODY_NO_FIELDS 16

/// It may turn more than 45 degrees in a step, as a wheel does. Cannot be changed later.
#define BOXLOCK_BODY_FAST_ROTATION 32

/// The world axes along or about which a body cannot move.
#define BOXLOCK_LOCK_LINEAR_X 1

#define BOXLOCK_LOCK_LINEAR_Y 2

#define BOXLOCK_LOCK_LINEAR_Z 4

#define BOXLOCK_LOCK_ANGULAR_X 8

#define BOXLOCK_LOCK_ANGULAR_Y 16

#define BOXLOCK_LOCK_ANGULAR_Z 32

/// All three angular locks.
#define BOXLOCK_LOCK_ROTATION 56

/// The fields of a `boxlock_body_change` that are read.
#define BOXLOCK_CHANGE_KIND 1

#define BOXLOCK_CHANGE_LOCKS 2

#define BOXLOCK_CHANGE_GRAVITY_SCALE 4

#define BOXLOCK_CHANGE_LINEAR_DAMPING 8

#define BOXLOCK_CHANGE_ANGULAR_DAMPING 16

#define BOXLOCK_CHANGE_SLEEP_SPEED 32

/// The geometry of a shape. Each kind reads only the fields that it names, and zero suits all but
/// its sizes.
typedef struct boxlock_geometry {
    /// `BOXLOCK_GEOMETRY_*`.
    uint32_t kind;
    float radius;
    boxlock_vec3 center;
    boxlock_rotation rotation;
    boxlock_vec3 half_extents;
    boxlock_vec3 a;
    boxlock_vec3 b;
    float half_height;
    /// From 3 to 32. 0 is 24.
    uint32_t sides;
    uint32_t point_count;
    uint32_t triangle_count;
    const boxlock_vec3 *points;
    /// Three indices of points for each triangle.
    const uint32_t *triangles;
} boxlock_geometry;

/// A shape on a body. Start from `boxlock_ball`, `boxlock_box`, `boxlock_capsule` or
/// `boxlock_default_shape`: a zeroed shape has no mass and meets nothing.
typedef struct boxlock_shape {
    /// In the body's frame.
    boxlock_geometry geometry;
    /// `BOXLOCK_SHAPE_*`.
    uint32_t flags;
    /// The default is 1.
    float density;
    /// A contact uses the geometric mean of its two. The default is 0.6.
    float friction;
    /// A contact uses the larger of its two.
    float restitution;
    float rolling_resistance;
    /// How the surface moves, as a conveyor belt's does. In 2D, x is its speed and y must be 0.
    boxlock_vec3 surface_velocity;
    /// Unless zero, makes a platform that is solid only from this direction, in the body's frame.
    boxlock_vec3 one_way;
    /// Shapes that share a negative group never meet, and a positive one always. 0 is no group.
    int32_t group;
    /// What it is. The default is 1.
    uint64_t category_bits;
    /// What it meets. The default is everything.
    uint64_t mask_bits;
    /// A value of the caller's, which a cast's hit carries.
    uint64_t material_id;
} boxlock_shape;

/// A body to spawn. Start from `boxlock_default_body`.
typedef struct boxlock_body {
    /// `BOXLOCK_KIND_*`.
    uint32_t kind;
    /// `BOXLOCK_BODY_*`.
    uint32_t flags;
    /// `BOXLOCK_LOCK_*`.
    uint32_t locks;
    boxlock_vec3 position;
    boxlock_rotation rotation;
    /// That of its centre of mass.
    boxlock_vec3 linear_velocity;
    boxlock_vec3 angular_velocity;
    /// The default is 1.
    float gravity_scale;
    /// The rate at which its velocity decays, in 1/s.
    float linear_damping;
    /// The rate at which its spin decays, in 1/s.
    float angular_damping;
    /// The speed below which it counts as resting. The default is 0.05.
    float sleep_speed;
} boxlock_body;

/// The mass properties of a body.
typedef struct boxlock_mass {
    float mass;
    /// The centre of mass, in the body's frame.
    boxlock_vec3 center;
    /// The rows of its inertia about that centre. With all zero, nothing turns the body. In 2D the
    /// inertia is `inertia_z.z`, and the other eight must be 0.
    boxlock_vec3 inertia_x;
    boxlock_vec3 inertia_y;
    boxlock_vec3 inertia_z;
} boxlock_mass;

/// Settings of a body to change. All zero changes none.
typedef struct boxlock_body_change {
    /// `BOXLOCK_CHANGE_*`: which fields from `kind` on are read.
    uint32_t changes;
    /// `BOXLOCK_BODY_*` to turn on.
    uint32_t set_flags;
    /// `BOXLOCK_BODY_*` to turn off.
    uint32_t clear_flags;
    uint32_t kind;
    uint32_t locks;
    float gravity_scale;
    float linear_damping;
    float angular_damping;
    float sleep_speed;
} boxlock_body_change;

// ---- Joints, forces and batches

/// A rod of length `target`. With a spring it may stretch: one of 0 Hz with a limit is a rope.
#define BOXLOCK_JOINT_DISTANCE 1

/// A hinge about the frames' z. Its spring rests at the angle `target`.
#define BOXLOCK_JOINT_REVOLUTE 2

/// A slider along the first frame's x. Its spring rests at the translation `target`.
#define BOXLOCK_JOINT_PRISMATIC 3

/// Glue. A spring softens its hold on position and rotation. It has no limit or motor.
#define BOXLOCK_JOINT_WELD 4

/// The second body travels along the first frame's x, on the spring, and the motor spins it.
#define BOXLOCK_JOINT_WHEEL 5

/// No constraint, only no collision. It has no limit, spring or motor.
#define BOXLOCK_JOINT_FILTER 6

/// 3D: a ball and socket. The limit is on its twist about z. Its motor acts as friction, and
/// `motor_speed` must be 0.
#define BOXLOCK_JOINT_SPHERICAL 7

/// A drive toward a relative velocity or pose, whose settings are in a `boxlock_full_joint`. It may
/// have a spring, but has no limit or `BOXLOCK_ENABLE_MOTOR`.
#define BOXLOCK_JOINT_MOTOR 8

/// 3D: a spring that keeps the frames' z axes parallel, with a torque of at most `motor_max`. The
/// spring is always on, and it has no limit or motor.
#define BOXLOCK_JOINT_PARALLEL 9

/// `lower` and `upper` act.
#define BOXLOCK_ENABLE_LIMIT 1

/// `hertz` and `damping_ratio` act.
#define BOXLOCK_ENABLE_SPRING 2

/// `motor_speed` and `motor_max` act.
#define BOXLOCK_ENABLE_MOTOR 4

/// `cone_limit` acts, on a spherical joint.
#define BOXLOCK_ENABLE_CONE_LIMIT 8

/// The two bodies still collide with each other.
#define BOXLOCK_ENABLE_COLLISION 16

/// `data` is a `boxlock_body`, with `shapes` and `shape_count`.
#define BOXLOCK_COMMAND_SPAWN 1

/// Needs only `id`.
#define BOXLOCK_COMMAND_REMOVE 2

/// `position`, `rotation` or both, as `given` says.
#define BOXLOCK_COMMAND_TELEPORT 3

/// `linear`, `angular` or both, as `given` says.
#define BOXLOCK_COMMAND_SET_VELOCITY 4

/// `position`, `rotation` or both, as `given` says.
#define BOXLOCK_COMMAND_SET_TARGET 5

/// `data` is a `boxlock_body_change`.
#define BOXLOCK_COMMAND_CONFIGURE 6

/// `linear`, at `position` if that is `given`.
#define BOXLOCK_COMMAND_APPLY_FORCE 7

/// `linear`, at `position` if that is `given`.
#define BOXLOCK_COMMAND_APPLY_IMPULSE 8

/// `angular`.
#define BOXLOCK_COMMAND_APPLY_TORQUE 9

/// `angular`.
#define BOXLOCK_COMMAND_APPLY_ANGULAR_IMPULSE 10

/// `data` is a `boxlock_shape`.
#define BOXLOCK_COMMAND_ADD_SHAPE 11

/// `shape_index`.
#define BOXLOCK_COMMAND_REMOVE_SHAPE 12

/// `id` is the joint, and `data` is a `boxlock_joint`.
#define BOXLOCK_COMMAND_CREATE_JOINT 13

/// `id` is the joint.
#define BOXLOCK_COMMAND_REMOVE_JOINT 14

/// `data` is a `boxlock_character_move`.
#define BOXLOCK_COMMAND_MOVE_CHARACTER 15

/// `linear`, with no `id`.
#define BOXLOCK_COMMAND_SET_GRAVITY 16

/// `data` is a `boxlock_explosion`, with no `id`.
#define BOXLOCK_COMMAND_EXPLODE 17

/// `id` is the field, and `data` is a `boxlock_field`.
#define BOXLOCK_COMMAND_SET_FIELD 18

/// `id` is the field.
#define BOXLOCK_COMMAND_REMOVE_FIELD 19

/// `data` is a `boxlock_wind`.
#define BOXLOCK_COMMAND_APPLY_WIND 20

/// `data` is a `boxlock_vehicle`.
#define BOXLOCK_COMMAND_SET_VEHICLE 21

/// Needs only `id`.
#define BOXLOCK_COMMAND_REMOVE_VEHICLE 22

/// `data` is a `boxlock_vehicle_controls`.
#define BOXLOCK_COMMAND_DRIVE 23

/// `data` is a `boxlock_character_walk`.
#define BOXLOCK_COMMAND_WALK_CHARACTER 24

/// `data` is a `boxlock_mass`.
#define BOXLOCK_COMMAND_SET_MASS 25

/// Needs only `id`.
#define BOXLOCK_COMMAND_RESET_MASS 26

/// `shape_index`, and `data` is a `boxlock_shape`.
#define BOXLOCK_COMMAND_REPLACE_SHAPE 27

/// `shape_index`, and `data` is a `boxlock_shape_change`.
#define BOXLOCK_COMMAND_CONFIGURE_SHAPE 28

/// `id` is the joint, and `data` is a `boxlock_full_joint`.
#define BOXLOCK_COMMAND_CREATE_FULL_JOINT 29

/// `id` is the joint, and `data` is a `boxlock_full_joint`.
#define BOXLOCK_COMMAND_CONFIGURE_JOINT 30

/// The optional values of a `boxlock_command` that are there.
#define BOXLOCK_GIVEN_POSITION 1

#define BOXLOCK_GIVEN_ROTATION 2

#define BOXLOCK_GIVEN_LINEAR 4

#define BOXLOCK_GIVEN_ANGULAR 8

/// A joint, which holds a frame on one body to a frame on another. Start from
/// `boxlock_default_joint`. A `boxlock_full_joint` has further settings.
typedef struct boxlock_joint {
    /// `BOXLOCK_JOINT_*`.
    uint32_t kind;
    /// `BOXLOCK_ENABLE_*`. A wheel starts with its spring on, so add to these with `|=`.
    uint32_t flags;
    uint64_t entity_a;
    uint64_t entity_b;
    /// In the first body's frame.
    boxlock_pose frame_a;
    /// In the second body's frame.
    boxlock_pose frame_b;
    /// The rest length, angle or translation.
    float target;
    float lower;
    float upper;
    /// The largest angle between the frames' z axes.
    float cone_limit;
    float hertz;
    float damping_ratio;
    float motor_speed;
    /// The most force or torque that the motor gives.
    float motor_max;
    /// The stiffness of the rigid parts. The default is 60.
    float constraint_hertz;
    /// The damping of the rigid parts. The default is 2.
    float constraint_damping_ratio;
    /// Each step whose reaction force reaches this reports an event. The default is never.
    float force_threshold;
    /// The same for the reaction torque.
    float torque_threshold;
} boxlock_joint;

/// One move of a character. Start from `boxlock_default_character_move`.
typedef struct boxlock_character_move {
    /// How far it tries to go. Gravity is the caller's to add.
    boxlock_vec3 translation;
    /// The default is +y.
    boxlock_vec3 up;
    /// The steepest slope that counts as ground, in radians. The default is 50 degrees.
    float max_slope;
    /// How far a grounded character is pulled down to stay on ground that falls away.
    float snap;
} boxlock_character_move;

/// A pull toward a point on dynamic bodies, which fades to nothing at a radius.
typedef struct boxlock_field {
    boxlock_vec3 center;
    /// The acceleration next to the centre. A negative one pushes away.
    float strength;
    float radius;
} boxlock_field;

/// An outward impulse on nearby dynamic bodies. Start from `boxlock_default_explosion`.
typedef struct boxlock_explosion {
    boxlock_vec3 center;
    /// Per metre (2D) or square metre (3D) of shape that faces it.
    float impulse;
    /// How far it reaches at full strength.
    float radius;
    /// The further distance over which it fades to nothing.
    float falloff;
    /// The categories of shape that it moves. The default is all.
    uint64_t mask_bits;
} boxlock_explosion;

/// Moving air, which pushes on the area that a shape turns to it. Start from `boxlock_default_wind`.
typedef struct boxlock_wind {
    boxlock_vec3 velocity;
    /// How much of a shape's own velocity counts against the air's. The default is 1.
    float drag;
    /// The force across the flow on a slanted surface, as a share of that along it.
    float lift;
    /// 3D: the most that the air's speed past a shape counts for. 0 is no limit.
    float max_speed;
} boxlock_wind;

/// One command of a batch. Start from zero. Each kind does what the function of its name does.
typedef struct boxlock_command {
    /// `BOXLOCK_COMMAND_*`.
    uint32_t kind;
    /// `BOXLOCK_GIVEN_*`.
    uint32_t given;
    /// The entity, unless the kind says otherwise.
    uint64_t id;
    boxlock_vec3 position;
    boxlock_rotation rotation;
    boxlock_vec3 linear;
    boxlock_vec3 angular;
    uint32_t shape_index;
    uint32_t shape_count;
    uint32_t reserved;
    const boxlock_shape *shapes;
    /// The record that the kind names.
    const void *data;
} boxlock_command;

/// A command that is scheduled, or that was and has been refused.
typedef struct boxlock_scheduled {
    uint64_t tick;
    /// The entity, joint or field, or 0 if it has none.
    uint64_t id;
    /// `BOXLOCK_COMMAND_*`. Every new joint is a `CREATE_JOINT`, and every walk a `MOVE_CHARACTER`.
    uint32_t kind;
    /// Why it was refused, or `BOXLOCK_OK` while it waits.
    boxlock_status status;
} boxlock_scheduled;

// ---- Materials, height fields and changes to a shape

/// The fields of a `boxlock_shape_change` that are read.
#define BOXLOCK_SHAPE_CHANGE_DENSITY 1

#define BOXLOCK_SHAPE_CHANGE_FRICTION 2

#define BOXLOCK_SHAPE_CHANGE_RESTITUTION 4

#define BOXLOCK_SHAPE_CHANGE_ROLLING_RESISTANCE 8

#define BOXLOCK_SHAPE_CHANGE_SURFACE_VELOCITY 16

#define BOXLOCK_SHAPE_CHANGE_MATERIAL_ID 32

/// `group`, `category_bits` and `mask_bits` together. The shape's contacts end, and those that the
/// new filter allows begin again in the same step.
#define BOXLOCK_SHAPE_CHANGE_FILTER 64

/// What a surface is made of. Start from `boxlock_default_material`. Each field means what that of
/// a `boxlock_shape` does.
typedef struct boxlock_material {
    float friction;
    float restitution;
    float rolling_resistance;
    boxlock_vec3 surface_velocity;
    uint64_t material_id;
} boxlock_material;

/// The materials of a chain, mesh or height field. Material 0 is that of the shape that has it.
typedef struct boxlock_materials {
    /// At most 254.
    uint32_t extra_count;
    /// The number of segments, triangles or cells, or 0.
    uint32_t index_count;
    /// Materials 1, 2 and so on.
    const boxlock_material *extras;
    /// The material of each segment, triangle or cell.
    const uint8_t *indices;
} boxlock_materials;

/// 3D terrain for a static body: a grid of heights from the body's origin toward +x and +z, solid
/// from above. Start from zero.
typedef struct boxlock_height_field {
    /// Points to a row, along x.
    uint32_t columns;
    uint32_t height_count;
    uint32_t hole_count;
    /// The size of a cell in x and z, and the factor on heights in y. All zero is 1 on each axis.
    boxlock_vec3 scale;
    /// The engine keeps each height to 16 bits of the range from `lowest` to `highest`, so tiles
    /// that must meet need the same range. If both are 0, it is that of the heights.
    float lowest;
    float highest;
    /// Row by row.
    const float *heights;
    /// The cells that are left out. A cell's number is `row * (columns - 1) + column`.
    const uint32_t *holes;
} boxlock_height_field;

/// The density, material or filter of a shape to change. All zero changes none.
typedef struct boxlock_shape_change {
    /// `BOXLOCK_SHAPE_CHANGE_*`.
    uint32_t changes;
    /// Which material changes: 0 is the shape's own, and 1 the first of its form's extra ones.
    uint32_t material_index;
    boxlock_material material;
    float density;
    int32_t group;
    uint64_t category_bits;
    uint64_t mask_bits;
} boxlock_shape_change;

// ---- Further settings of joints

/// Distance: the spring's force stays from `lower_spring_force` to `upper_spring_force`.
#define BOXLOCK_EXTRA_SPRING_FORCE 1

/// Weld and motor: the spring of `joint`, if it has one, acts on position alone.
#define BOXLOCK_EXTRA_LINEAR_SPRING_ONLY 2

/// Weld and motor: rotation has a spring of its own, `angular_hertz` and `angular_damping_ratio`.
#define BOXLOCK_EXTRA_ANGULAR_SPRING 4

/// 3D wheel: a spring steers it to `steering_angle`.
#define BOXLOCK_EXTRA_STEERING 8

/// 3D wheel that steers: its angle stays from `lower_steering` to `upper_steering`.
#define BOXLOCK_EXTRA_STEERING_LIMIT 16

/// A joint with every setting. Start from `boxlock_default_joint` for `joint` and zero for the
/// rest, which is the joint that `boxlock_create_joint` makes. Each kind reads only its own fields.
typedef struct boxlock_full_joint {
    boxlock_joint joint;
    /// `BOXLOCK_EXTRA_*`.
    uint32_t extras;
    /// Tension is negative, and compression positive.
    float lower_spring_force;
    float upper_spring_force;
    float angular_hertz;
    float angular_damping_ratio;
    /// Spherical: where the spring rests, as the second frame is seen from the first.
    boxlock_rotation target_rotation;
    /// Motor: the relative velocity to reach, with at most `max_force`.
    boxlock_vec3 linear_velocity;
    /// Motor: the relative spin to reach, with at most `max_torque`. Spherical, with
    /// `BOXLOCK_ENABLE_MOTOR`: the same, with at most the `motor_max` of `joint`.
    boxlock_vec3 angular_velocity;
    float max_force;
    float max_torque;
    /// Motor: the most that its springs give. A part whose maximum is 0 does nothing.
    float max_spring_force;
    float max_spring_torque;
    float steering_angle;
    float steering_hertz;
    float steering_damping_ratio;
    float max_steering_torque;
    float lower_steering;
    float upper_steering;
    uint32_t reserved;
} boxlock_full_joint;

// ---- Results

/// Two solid shapes began to touch: `point`, `normal`, `penetration`, `speed`.
#define BOXLOCK_EVENT_BEGIN 1

/// They struck each other faster than the hit speed: `point`, `normal`, `speed`.
#define BOXLOCK_EVENT_HIT 2

/// They no longer touch. An end that a command caused comes with the next step.
#define BOXLOCK_EVENT_END 3

/// `b` entered the sensor `a`.
#define BOXLOCK_EVENT_SENSOR_BEGIN 4

/// `b` left the sensor `a`.
#define BOXLOCK_EVENT_SENSOR_END 5

/// `joint` bore its threshold force or torque. The sides are its bodies.
#define BOXLOCK_EVENT_JOINT_THRESHOLD 6

/// A shape, by its body's id and its index on that body.
typedef struct boxlock_shape_ref {
    uint64_t entity;
    /// It stays the same when other shapes are removed.
    uint32_t shape_index;
    /// In a contact, the segment of a chain or the child of a compound. Otherwise 0.
    uint32_t part;
} boxlock_shape_ref;

/// Where a body is and how it moves: the state that the digest covers.
typedef struct boxlock_body_state {
    uint64_t entity;
    /// `BOXLOCK_KIND_*`.
    uint32_t kind;
    /// 0 for a sleeping, static or disabled body, and otherwise 1.
    uint32_t awake;
    boxlock_vec3 position;
    boxlock_rotation rotation;
    /// That of its centre of mass.
    boxlock_vec3 linear_velocity;
    boxlock_vec3 angular_velocity;
    uint32_t reserved;
} boxlock_body_state;

/// Where a body is: all that a renderer needs, in 40 bytes.
typedef struct boxlock_body_pose {
    uint64_t entity;
    boxlock_vec3 position;
    boxlock_rotation rotation;
    uint32_t reserved;
} boxlock_body_pose;

/// A body of a planar world, as seen in its plane.
typedef struct boxlock_planar_state {
    uint64_t entity;
    boxlock_vec2 position;
    /// The unit direction that it faces.
    boxlock_vec2 heading;
    boxlock_vec2 velocity;
    /// About +y in space.
    float angular_velocity;
    uint32_t awake;
} boxlock_planar_state;

/// Something that the engine reported in a step. Fields that its kind does not name are 0.
typedef struct boxlock_event {
    /// The step that reported it. The first is 1.
    uint64_t tick;
    /// The sensor in a sensor event, and otherwise the lower side.
    boxlock_shape_ref a;
    boxlock_shape_ref b;
    uint64_t joint;
    /// `BOXLOCK_EVENT_*`. Pass over a kind that you do not know.
    uint32_t kind;
    boxlock_vec3 point;
    /// From `a` toward `b`.
    boxlock_vec3 normal;
    /// Negative for a gap.
    float penetration;
    /// How fast they were closing.
    float speed;
    uint32_t reserved;
} boxlock_event;

/// Two shapes whose contact, or sensor overlap, has begun and not yet ended.
typedef struct boxlock_pair {
    /// The sensor in a sensor overlap, and otherwise the lower side.
    boxlock_shape_ref a;
    boxlock_shape_ref b;
} boxlock_pair;

/// One point at which two shapes touch, as the last step solved it.
typedef struct boxlock_contact_point {
    /// The shape of the body that was asked about.
    boxlock_shape_ref a;
    boxlock_shape_ref b;
    boxlock_vec3 point;
    /// From `a` toward `b`.
    boxlock_vec3 normal;
    /// Negative for a gap.
    float penetration;
    /// Along the normal, over one step.
    float impulse;
} boxlock_contact_point;

/// What a character's last move came to.
typedef struct boxlock_character_state {
    /// The shape that it stands on, if `grounded`.
    boxlock_shape_ref ground;
    /// How far it really went.
    boxlock_vec3 translation;
    boxlock_vec3 ground_normal;
    /// 1 if it ended on ground that is not too steep. A rising move never does.
    uint32_t grounded;
    uint32_t reserved;
} boxlock_character_state;

/// How a joint stands, and what it bore in the last step.
typedef struct boxlock_joint_state {
    boxlock_vec3 force;
    boxlock_vec3 torque;
    /// A revolute joint's angle, a spherical one's twist or a 3D wheel's steering.
    float angle;
    /// A prismatic joint's travel or a distance joint's length.
    float translation;
} boxlock_joint_state;

/// Where a ray or a moving form meets a shape. All zero for a miss.
typedef struct boxlock_hit {
    uint64_t entity;
    uint32_t shape_index;
    /// 1 for a hit.
    uint32_t hit;
    boxlock_vec3 point;
    /// Out of the shape, or zero if the cast began inside it.
    boxlock_vec3 normal;
    /// How far along the whole segment, from 0 to 1.
    float fraction;
    uint32_t reserved;
    /// That of the surface there.
    uint64_t material_id;
} boxlock_hit;

/// A shape inside a capsule.
typedef struct boxlock_capsule_hit {
    uint64_t entity;
    uint32_t shape_index;
    /// From the capsule's start to the nearest point of the shape.
    float distance;
} boxlock_capsule_hit;

/// How far apart two forms are.
typedef struct boxlock_separation {
    /// 0 if they overlap.
    float distance;
    /// The first form's nearest point.
    boxlock_vec3 point_a;
    /// The second form's nearest point.
    boxlock_vec3 point_b;
    /// From the first toward the second. Not meaningful if they overlap.
    boxlock_vec3 normal;
} boxlock_separation;

/// A point or direction of a rig.
typedef struct boxlock_dvec3 {
    double x;
    double y;
    double z;
} boxlock_dvec3;

/// A bone of a rig, and the revolute joint at its base. It extends along its own x.
typedef struct boxlock_bone {
    /// The index of its parent, or -1 for the root.
    int32_t parent;
    uint32_t reserved;
    /// From the parent's base to this bone's, in the parent's frame.
    boxlock_dvec3 offset;
    double length;
    /// The joint's axis, in the parent's frame.
    boxlock_dvec3 axis;
    /// The joint's lower limit, in turns.
    double lower;
    /// The joint's upper limit, in turns.
    double upper;
} boxlock_bone;

/// Where a posed bone lies. The axes are the columns of its rotation matrix.
typedef struct boxlock_bone_pose {
    boxlock_dvec3 base;
    boxlock_dvec3 tip;
    boxlock_dvec3 x_axis;
    boxlock_dvec3 y_axis;
    boxlock_dvec3 z_axis;
} boxlock_bone_pose;

// ---- Characters

/// It goes as far along a slope as it would on the flat.
#define BOXLOCK_WALK_KEEP_SPEED 1

/// It moves and turns with what it stands on.
#define BOXLOCK_WALK_CARRY 2

/// It ignores one-way platforms in this move.
#define BOXLOCK_WALK_DROP_THROUGH 4

/// `category_bits` and `mask_bits` stand in for its own shape's filter.
#define BOXLOCK_WALK_FILTER 8

/// `strength` stands in for the default, which is 10 newtons for each kilogram.
#define BOXLOCK_WALK_STRENGTH 16

/// A move with all of its settings. Start from `boxlock_default_character_walk`.
typedef struct boxlock_character_walk {
    boxlock_character_move motion;
    /// `BOXLOCK_WALK_*`.
    uint32_t flags;
    /// The highest ledge that it walks onto.
    float step_height;
    /// With a mass it pushes, weighs on and is shoved by dynamic bodies. With 0 it is immovable.
    float mass;
    /// The most that it pushes with. Read only with `BOXLOCK_WALK_STRENGTH`.
    float strength;
    /// At most 16.
    uint32_t exclude_count;
    uint32_t reserved;
    /// These two are read only with `BOXLOCK_WALK_FILTER`.
    uint64_t category_bits;
    uint64_t mask_bits;
    /// Entities that it walks through.
    const uint64_t *exclude;
    const void *reserved_pointer;
} boxlock_character_walk;

/// All that a character's last move came to.
typedef struct boxlock_character_report {
    boxlock_character_state state;
    /// How the surface that it stands on moves.
    boxlock_vec3 ground_velocity;
    /// How far it went in this move, and was carried or shoved in the step before, over one tick.
    boxlock_vec3 velocity;
    /// 1 if no free place is left for it.
    uint32_t crushed;
    /// How many `boxlock_copy_character_hits` has, which is at most 8.
    uint32_t hit_count;
} boxlock_character_report;

/// A surface that stopped or turned a character.
typedef struct boxlock_character_hit {
    boxlock_shape_ref shape;
    boxlock_vec3 point;
    /// From the surface toward the character. A ceiling's points down.
    boxlock_vec3 normal;
} boxlock_character_hit;

// ---- Vehicles and their wheels

/// The handbrake does not lock this wheel.
#define BOXLOCK_WHEEL_NO_HANDBRAKE 1

/// The brakes may lock a wheel.
#define BOXLOCK_VEHICLE_NO_ANTI_LOCK 1

/// The motor may spin a wheel.
#define BOXLOCK_VEHICLE_NO_TRACTION_CONTROL 2

/// A sliding tail is left to the driver.
#define BOXLOCK_VEHICLE_NO_STABILITY_CONTROL 4

/// `category_bits`, `mask_bits` and `group` act, in place of those of the chassis's first solid
/// shape.
#define BOXLOCK_VEHICLE_OWN_FILTER 8

/// The wheels that have a handbrake are locked.
#define BOXLOCK_CONTROLS_HANDBRAKE 1

/// One wheel of a vehicle. Start from `boxlock_default_wheel`.
typedef struct boxlock_wheel {
    /// `BOXLOCK_WHEEL_*`.
    uint32_t flags;
    /// Where its centre is at the top of its travel, in the chassis's frame.
    boxlock_vec3 position;
    float radius;
    float width;
    /// How far it can hang below `position`.
    float travel;
    /// Its spring, for its share of the chassis.
    float hertz;
    float damping_ratio;
    /// How far full lock turns it, in radians.
    float steering;
    /// Its part of the motor's force, against the sum over all wheels.
    float drive;
    /// Its part of the brakes' force.
    float brake;
    /// Its grip is the geometric mean of this and the ground's friction.
    float friction;
    /// How sharply the tyre answers: an acceleration for each radian of slip.
    float stiffness;
} boxlock_wheel;

/// Wheels under a 3D body. Strengths are for each kilogram of that body. Start from
/// `boxlock_default_vehicle` or `boxlock_car`.
typedef struct boxlock_vehicle {
    /// `BOXLOCK_VEHICLE_*`.
    uint32_t flags;
    /// In the chassis's frame. The default is +z.
    boxlock_vec3 forward;
    /// The default is +y.
    boxlock_vec3 up;
    /// What full throttle gives from rest.
    float acceleration;
    /// In W/kg.
    float power;
    float top_speed;
    float reverse_speed;
    /// The deceleration of full brakes.
    float braking;
    /// The deceleration with no throttle.
    float coasting;
    /// The air slows it by this times the square of its speed.
    float drag;
    /// The air presses it down by this times the square of its speed.
    float downforce;
    /// In full locks a second.
    float steering_speed;
    /// The stiffness of the anti-roll bars, as a share of the springs'.
    float anti_roll;
    /// Where sideways grip acts, from 0 on the ground to 1 at the height of the centre of mass.
    float roll_center;
    /// The rate at which pitch and roll decay in the air.
    float air_damping;
    int32_t group;
    uint32_t wheel_count;
    uint32_t reserved;
    uint64_t category_bits;
    uint64_t mask_bits;
    const boxlock_wheel *wheels;
    const void *reserved_pointer;
} boxlock_vehicle;

/// What the driver of a vehicle does. Start from zero.
typedef struct boxlock_vehicle_controls {
    /// From -1, which is full reverse, to 1.
    float throttle;
    /// From -1, which is full lock to the left, to 1.
    float steering;
    /// From 0 to 1.
    float brake;
    /// `BOXLOCK_CONTROLS_*`.
    uint32_t flags;
} boxlock_vehicle_controls;

/// How a vehicle is being driven.
typedef struct boxlock_vehicle_state {
    /// The last that it was given.
    boxlock_vehicle_controls controls;
    /// How far the steering has followed its control, from -1 to 1.
    float steering;
    /// The chassis's velocity along `forward`.
    float speed;
    /// 1 if any wheel is.
    uint32_t grounded;
    uint32_t wheel_count;
} boxlock_vehicle_state;

/// Where a wheel is, and what it did in the last step.
typedef struct boxlock_wheel_state {
    /// Its centre, in the world.
    boxlock_vec3 position;
    /// The chassis's rotation with the wheel's steering and rolling.
    boxlock_rotation rotation;
    /// How far it hangs below the top of its travel.
    float extension;
    /// Positive to the right.
    float steering_angle;
    /// Positive when it rolls forward.
    float spin;
    /// 1 if it has a contact. Otherwise all that follows is 0.
    uint32_t grounded;
    uint32_t shape_index;
    /// The body that it stands on.
    uint64_t entity;
    uint64_t material_id;
    boxlock_vec3 point;
    boxlock_vec3 normal;
    /// All that the ground pushes it with.
    boxlock_vec3 force;
    /// The part of that along the normal.
    float load;
    /// How fast the tread moves backward over the ground.
    float forward_slip;
    /// How fast the wheel moves to its right over the ground.
    float side_slip;
    /// 1 if the tyre is at the end of its grip.
    uint32_t skidding;
    uint32_t reserved;
} boxlock_wheel_state;

// ---- Lines, triangles and frames

/// The edges of shapes, as lines.
#define BOXLOCK_DRAW_OUTLINES 1

/// The surfaces of shapes in 3D, or their insides in 2D, as triangles.
#define BOXLOCK_DRAW_SURFACES 2

/// The axis-aligned box around each shape.
#define BOXLOCK_DRAW_BOUNDS 4

/// Each joint's two frames, and lines from them to each other and to their bodies.
#define BOXLOCK_DRAW_JOINTS 8

/// A cross at each point where two bodies touch, with the normal.
#define BOXLOCK_DRAW_CONTACTS 16

/// Only the bodies in `entities`.
#define BOXLOCK_DRAW_ENTITIES 32

/// Only what is in the box from `min` to `max`.
#define BOXLOCK_DRAW_REGION 64

/// Each point is in the frame of its entity, and not in the world.
#define BOXLOCK_DRAW_LOCAL 128

/// A solid shape of a static body.
#define BOXLOCK_STYLE_STATIC 1

/// One of a kinematic body.
#define BOXLOCK_STYLE_KINEMATIC 2

/// One of a dynamic body that is awake.
#define BOXLOCK_STYLE_AWAKE 3

/// One of a dynamic body that is asleep.
#define BOXLOCK_STYLE_ASLEEP 4

/// Any shape of a disabled body.
#define BOXLOCK_STYLE_DISABLED 5

#define BOXLOCK_STYLE_SENSOR 6

#define BOXLOCK_STYLE_BOUNDS 7

#define BOXLOCK_STYLE_JOINT 8

#define BOXLOCK_STYLE_CONTACT 9

/// What `boxlock_draw` draws.
typedef struct boxlock_draw_options {
    /// `BOXLOCK_DRAW_*`.
    uint32_t flags;
    /// Of the marks for joints and contacts, in metres.
    float mark_size;
    boxlock_vec3 min;
    boxlock_vec3 max;
    uint32_t entity_count;
    uint32_t reserved;
    const uint64_t *entities;
    const void *reserved_pointer;
} boxlock_draw_options;

/// A line to draw.
typedef struct boxlock_line {
    /// The body that it belongs to.
    uint64_t entity;
    /// `BOXLOCK_STYLE_*`.
    uint32_t style;
    /// A colour for that style on a dark background, as 0xRRGGBB.
    uint32_t color;
    boxlock_vec3 a;
    boxlock_vec3 b;
} boxlock_line;

/// A triangle to draw, counter-clockwise as seen from outside.
typedef struct boxlock_triangle {
    /// The body that it belongs to.
    uint64_t entity;
    /// `BOXLOCK_STYLE_*`.
    uint32_t style;
    /// A colour for that style on a dark background, as 0xRRGGBB.
    uint32_t color;
    boxlock_vec3 a;
    boxlock_vec3 b;
    boxlock_vec3 c;
    uint32_t reserved;
} boxlock_triangle;

/// A frame of the screen, for `boxlock_smooth`.
typedef struct boxlock_frame {
    /// The share of a tick that has passed since the last one: 0 gives the poses before that step,
    /// and 1 those after it. If it falls though no tick has come, it counts as 1.
    float alpha;
    /// The time since the last frame.
    float seconds;
    /// The seconds in which what is left of a rollback's correction halves. 0 shows it at once.
    float half_life;
    /// A correction of more than this many metres is shown at once.
    float max_correction;
} boxlock_frame;

/// Where to draw a body.
typedef struct boxlock_drawn_body {
    uint64_t entity;
    boxlock_pose pose;
    uint32_t reserved;
} boxlock_drawn_body;

// ---- Offers, boxes and skeletons of rigs

/// Bones that no joint links collide with each other.
#define BOXLOCK_SKELETON_SELF_COLLISION 1

/// It has no target, and resists turning with `max_torque`.
#define BOXLOCK_DRIVE_LIMP 1

/// A spring of `hertz` and `damping_ratio` rests at the value. It is given once.
#define BOXLOCK_DRIVE_SPRING 2

/// A motor of `max_torque` runs at the speed that would arrive in `seconds`. It must be given
/// before every step.
#define BOXLOCK_DRIVE_MOTOR 3

/// A point or direction of a planar rig.
typedef struct boxlock_dvec2 {
    double x;
    double y;
} boxlock_dvec2;

/// What a bone's joint makes of a value, in turns.
typedef struct boxlock_offer {
    /// The nearest value that is within the limits.
    double value;
    /// How far that is from the value asked for.
    double residual;
    /// 1 if the value asked for is within the limits, ends included.
    uint32_t fits;
    uint32_t reserved;
} boxlock_offer;

/// The smallest box along a planar bone that holds the capsule around it.
typedef struct boxlock_bone_box {
    boxlock_dvec2 center;
    /// The unit vector along its length.
    boxlock_dvec2 axis;
    double half_length;
    double half_width;
} boxlock_bone_box;

/// A shoulder or a hip of a 3D skeleton, which takes the place of up to three hinges. Its limits
/// are in turns, and are centred on the middle of those hinges' own.
typedef struct boxlock_ball_joint {
    /// The bone at whose base it is.
    uint32_t bone;
    uint32_t reserved;
    /// How far the bone swings from the middle of the cone, up to 0.25.
    double cone;
    /// How far it twists about its length, from -0.25 to 0.25.
    double lower_twist;
    double upper_twist;
    /// Unless zero, where the middle of the cone points, in the parent's frame.
    boxlock_dvec3 toward;
} boxlock_ball_joint;

/// How a rig becomes bodies. Start from zero, and set `dimension`, `first_id` and `radius`.
typedef struct boxlock_skeleton_options {
    /// That of the sessions that it is for. In 2D the rig must be planar.
    uint32_t dimension;
    /// `BOXLOCK_SKELETON_*`.
    uint32_t flags;
    /// Bone `i` is entity `first_id + i`, and the joint at its base has the same number.
    uint64_t first_id;
    /// Of the capsule along each bone, which it has unless `shapes` are given.
    float radius;
    /// The number of bones, or 0.
    uint32_t shape_count;
    uint32_t ball_joint_count;
    uint32_t reserved;
    /// One for each bone, in its frame: the origin is at its base, and x is along it.
    const boxlock_shape *shapes;
    const boxlock_ball_joint *ball_joints;
} boxlock_skeleton_options;

/// What moves a ragdoll's joint toward its value.
typedef struct boxlock_joint_drive {
    /// `BOXLOCK_DRIVE_*`.
    uint32_t kind;
    float max_torque;
    float seconds;
    float hertz;
    float damping_ratio;
} boxlock_joint_drive;

// ---- The ground, and what rests on it

/// A ball: `radius`.
#define BOXLOCK_SOLID_SPHERE 1

/// A capsule along z: `radius`, and the `length` between the centres of its caps.
#define BOXLOCK_SOLID_CAPSULE 2

/// A box: `half_extents`.
#define BOXLOCK_SOLID_BOX 3

/// A round cylinder along z: `radius`, and the `length` between its caps.
#define BOXLOCK_SOLID_CYLINDER 4

/// A mesh or a hull: `vertices`.
#define BOXLOCK_SOLID_MESH 5

/// Fixed in the body: a corner, a vertex, or a rim point of an upright cylinder.
#define BOXLOCK_SUPPORT_MATERIAL 1

/// At a constant `offset` from the centre of a sphere, or of a capsule's cap.
#define BOXLOCK_SUPPORT_WORLD_OFFSET 2

/// On the rim of a tilted cylinder, round which it slides: `axis`, `radius`, `quarter_turns`.
#define BOXLOCK_SUPPORT_CYLINDER_RIM 3

/// A pose in doubles. The axes are the columns of its rotation matrix, and all zero is read as no
/// rotation.
typedef struct boxlock_dpose {
    boxlock_dvec3 position;
    boxlock_dvec3 x_axis;
    boxlock_dvec3 y_axis;
    boxlock_dvec3 z_axis;
} boxlock_dpose;

/// The plane that lies `height` from the origin along `up`, and is solid below.
typedef struct boxlock_ground {
    /// Of any length but zero.
    boxlock_dvec3 up;
    double height;
    /// A point that is less than this above the plane counts as a contact.
    double margin;
} boxlock_ground;

/// One solid of a body that may rest on the ground. Start from zero.
typedef struct boxlock_collider {
    /// `BOXLOCK_SOLID_*`.
    uint32_t kind;
    uint32_t vertex_count;
    double radius;
    double length;
    boxlock_dvec3 half_extents;
    /// Within the body.
    boxlock_dpose pose;
    const boxlock_dvec3 *vertices;
    const void *reserved_pointer;
} boxlock_collider;

/// One point by which a body meets the ground. All is in the world unless it says otherwise.
typedef struct boxlock_ground_contact {
    /// The index of the collider, or of a session's shape.
    uint32_t collider;
    /// `BOXLOCK_SUPPORT_*`: how the support point moves with the body.
    uint32_t support;
    /// Midway between the support point and the plane.
    boxlock_dvec3 point;
    boxlock_dvec3 normal;
    /// Of the support point below the plane. Negative for a gap.
    double depth;
    /// On the body's surface.
    boxlock_dvec3 support_point;
    /// What the support point is measured from, in the body's frame.
    boxlock_dvec3 material_point;
    /// From the material point to the support point.
    boxlock_dvec3 offset;
    /// The collider's z, in the body's frame.
    boxlock_dvec3 body_axis;
    boxlock_dvec3 axis;
    double radius;
    /// From the lowest point of the rim, right-handed about `axis`: 0 to 3.
    uint32_t quarter_turns;
    uint32_t reserved;
} boxlock_ground_contact;

/// Where a support point lies at some pose, and its derivative there. It moves one to one with the
/// body's position.
typedef struct boxlock_support {
    boxlock_dvec3 point;
    /// How it moves for each radian that the body turns about its position and the world's x.
    boxlock_dvec3 about_x;
    boxlock_dvec3 about_y;
    boxlock_dvec3 about_z;
} boxlock_support;

// ---- Versions

/// The `BOXLOCK_ABI_VERSION` of the library.
BOXLOCK_API uint32_t BOXLOCK_CALL boxlock_abi_version(void);

/// The newest simulation version, which is a session's unless it asks for another. The library has
/// every version from 1 up to it. Peers should compare `boxlock_get_simulation_version`.
BOXLOCK_API uint32_t BOXLOCK_CALL boxlock_simulation_version(void);

/// The newest simulation version and the engines' commits, in the form of `BOXLOCK_BUILD_ID`.
/// An engine whose source differs from the pin is `unpinned`. The string is static.
BOXLOCK_API const char *BOXLOCK_CALL boxlock_build_id(void);

/// The name of a status, such as `unknown_entity`. The string is static.
BOXLOCK_API const char *BOXLOCK_CALL boxlock_status_name(boxlock_status status);

/// Gives `BOXLOCK_MISMATCH`, and a message that names the first difference, unless the library
/// suits the host. `boxlock_create` does this too, but a host that declares the records itself
/// should call this before any function that takes or returns one.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_check_host(const boxlock_host *host);

// ---- The engines' laws

/// Measures the engines' laws in this library, as `boxlock parity` does, and compares them with the
/// `size` bytes of a record, or with the pinned engines' if `record` is NULL. `*hold` and `*differ`
/// count the laws, and both pointers may be NULL. If any law differs the status is
/// `BOXLOCK_MISMATCH`, and the thread's message has a line for each, with both sets of values.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_parity_check(
    const void *record, uint32_t size, uint32_t *hold, uint32_t *differ);

/// Measures the laws, and copies them as the JSON record that `boxlock parity --record` writes and
/// `boxlock_parity_check` reads. Each call measures them again.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_parity_write(
    char *text, uint32_t capacity, uint32_t *count);

// ---- Records to start from, and rotations

/// The default settings for dimension 2 or 3.
BOXLOCK_API boxlock_config BOXLOCK_CALL boxlock_default_config(uint32_t dimension);

/// A body of a `BOXLOCK_KIND_*`, at rest at the origin.
BOXLOCK_API boxlock_body BOXLOCK_CALL boxlock_default_body(uint32_t kind);

/// A solid shape with the default material and filter, whose geometry is yet to be filled in.
BOXLOCK_API boxlock_shape BOXLOCK_CALL boxlock_default_shape(void);

/// The default shape, as a circle or sphere.
BOXLOCK_API boxlock_shape BOXLOCK_CALL boxlock_ball(float radius);

/// The default shape, as a rectangle or box. `half_z` is ignored in 2D.
BOXLOCK_API boxlock_shape BOXLOCK_CALL boxlock_box(float half_x, float half_y, float half_z);

/// The default shape, as a capsule around the segment from `a` to `b`.
BOXLOCK_API boxlock_shape BOXLOCK_CALL boxlock_capsule(
    boxlock_vec3 a, boxlock_vec3 b, float radius);

/// A joint of a `BOXLOCK_JOINT_*` between the origins of two bodies. A distance joint is 1 m long,
/// a wheel has a spring of 1 Hz with a damping ratio of 0.7, and a parallel joint has a critically
/// damped one of 1 Hz with no bound on its torque.
BOXLOCK_API boxlock_joint BOXLOCK_CALL boxlock_default_joint(
    uint32_t kind, uint64_t entity_a, uint64_t entity_b);

/// A move that goes nowhere yet, with y up and no snapping.
BOXLOCK_API boxlock_character_move BOXLOCK_CALL boxlock_default_character_move(void);

/// An explosion with no strength yet, which moves every category.
BOXLOCK_API boxlock_explosion BOXLOCK_CALL boxlock_default_explosion(void);

/// Still air, with full drag and no lift.
BOXLOCK_API boxlock_wind BOXLOCK_CALL boxlock_default_wind(void);

/// Every solid shape, now.
BOXLOCK_API boxlock_query_options BOXLOCK_CALL boxlock_default_query_options(void);

/// The counter-clockwise 2D rotation by an angle. Unlike the C library's `sinf` and `cosf`, it
/// gives the same bits on every machine.
BOXLOCK_API boxlock_rotation BOXLOCK_CALL boxlock_rotation_2d(float angle);

/// The angle of a 2D rotation, from -pi to pi, with the same bits on every machine.
BOXLOCK_API float BOXLOCK_CALL boxlock_angle_2d(boxlock_rotation rotation);

/// The right-handed 3D rotation about an axis of any length but zero, with the same bits on every
/// machine.
BOXLOCK_API boxlock_rotation BOXLOCK_CALL boxlock_rotation_3d(boxlock_vec3 axis, float angle);

// ---- Sessions

/// A physics world that gives the same bits for the same commands, on every machine.
typedef struct boxlock_session boxlock_session;

/// Checks the host as `boxlock_check_host` does, and makes an empty world at tick 0. After a
/// failure `*session` is NULL. The world has the simulation version in the host's `build_id`, or
/// else the newest.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create(
    const boxlock_host *host, const boxlock_config *config, boxlock_session **session);

/// As `boxlock_create`, with a simulation version from 1 to `boxlock_simulation_version()`. Each
/// version gives for ever the bits that it was released with.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_with_version(
    const boxlock_host *host, const boxlock_config *config, uint32_t simulation_version,
    boxlock_session **session);

/// As `boxlock_create`, with the dimension, settings and simulation version in the header of a
/// script or a replay file, whose other lines can then go to `boxlock_json`. `workers` is the
/// number of solver threads, counting the caller's.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_from_header(
    const boxlock_host *host, const char *header, uint32_t workers, boxlock_session **session);

/// Frees a session. NULL is allowed. Its snapshots stay usable.
BOXLOCK_API void BOXLOCK_CALL boxlock_destroy(boxlock_session *session);

/// Copies the message of the last call on this session that failed. With a NULL session it is that
/// of this thread's last failed call that had no session or rig, such as `boxlock_create` or
/// `boxlock_snapshot_read`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_last_error(
    const boxlock_session *session, char *text, uint32_t capacity, uint32_t *count);

/// Advances one tick. Its events can be copied, any number of times, until the next.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_step(boxlock_session *session);

/// Advances `count` sessions, of either dimension, across the processor's cores. Each takes its
/// number of `ticks`, so that one which has rolled back can catch up, or one tick if `ticks` is NULL.
/// A session that fails stops there and keeps its message, and the others go on. `statuses`, unless
/// it is NULL, gets the status of each, and the call gives the first that is not `BOXLOCK_OK`.
/// If any item is not a session, none is stepped, and the message is the thread's.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_step_all(
    boxlock_session *const *sessions, uint32_t count, const uint32_t *ticks,
    boxlock_status *statuses);

/// Carries out one line of a script, other than its header, and keeps the answer for
/// `boxlock_copy_answer`. A refused line gives the status of its error code, and has an answer too.
/// The session has one answer, which all threads share: a thread must keep the others from calling
/// this until it has copied its own.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_json(boxlock_session *session, const char *line);

/// Copies the answer to the session's last `boxlock_json`, from whichever thread: one line of JSON,
/// without a newline. It is empty for a blank line or a comment. This call leaves the last error as
/// it is.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_answer(
    const boxlock_session *session, char *text, uint32_t capacity, uint32_t *count);

// ---- Forms

/// Geometry with its extra materials, for any number of shapes in any number of sessions. They
/// share its points and the engine's search tree, which is built once. It never changes.
typedef struct boxlock_form boxlock_form;

// ---- Making forms. The message of a failure is the thread's

/// The triangles of a mesh also share the vertices that are at exactly one place, so that bodies
/// slide smoothly over the seams of a mesh that was made to be drawn.
#define BOXLOCK_FORM_WELDED 1

/// The material of the default shape.
BOXLOCK_API boxlock_material BOXLOCK_CALL boxlock_default_material(void);

/// Makes a form of any geometry, for sessions of dimension 2 or 3. `materials` may be NULL, and
/// `flags` are `BOXLOCK_FORM_*`. As in all calls that make one, `*form` is NULL after a failure.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_form_create(
    uint32_t dimension, const boxlock_geometry *geometry, const boxlock_materials *materials,
    uint32_t flags, boxlock_form **form);

/// Makes a 3D form of a height field. `materials` may be NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_form_create_height_field(
    const boxlock_height_field *height_field, const boxlock_materials *materials,
    boxlock_form **form);

/// Makes a 3D form in which balls, boxes, capsules, hulls, cylinders and meshes act as one shape of
/// a static body, with one material. A contact's `part` is the index of the child.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_form_create_compound(
    const boxlock_geometry *children, uint32_t child_count, boxlock_form **form);

/// Makes one welded mesh of several, each at its pose, so that bodies slide smoothly over the
/// seams. The tiles must meet vertex to vertex, to within 1 mm. A tile that is a form keeps its
/// material indices, which then name the `extras` of `materials`. That may be NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_form_join_meshes(
    const boxlock_geometry *tiles, const boxlock_pose *poses, uint32_t tile_count,
    const boxlock_materials *materials, boxlock_form **form);

/// The default shape, with a form as its geometry. The form must live through each call that is
/// given that geometry, and need not live longer.
BOXLOCK_API boxlock_shape BOXLOCK_CALL boxlock_form_shape(const boxlock_form *form);

/// Frees a form. NULL is allowed. The shapes that were made of it stay as they are.
BOXLOCK_API void BOXLOCK_CALL boxlock_form_destroy(boxlock_form *form);

// ---- Commands. Each acts at once, and wakes the bodies that it concerns

/// Creates a body under an id that no other has. Each shape's index is its place in `shapes`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_spawn(
    boxlock_session *session, uint64_t entity, const boxlock_body *body,
    const boxlock_shape *shapes, uint32_t shape_count);

/// Removes a body and its joints.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove(boxlock_session *session, uint64_t entity);

/// Puts a body somewhere else, keeping its velocity. One of the two may be NULL, to leave it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_teleport(
    boxlock_session *session, uint64_t entity, const boxlock_vec3 *position,
    const boxlock_rotation *rotation);

/// Sets a body's velocity. One of the two may be NULL, to leave it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_velocity(
    boxlock_session *session, uint64_t entity, const boxlock_vec3 *linear,
    const boxlock_vec3 *angular);

/// Gives a kinematic body the velocity that takes it to a pose in the next step, where it stops.
/// One of the two may be NULL, to leave it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_target(
    boxlock_session *session, uint64_t entity, const boxlock_vec3 *position,
    const boxlock_rotation *rotation);

/// Changes a body's settings.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_configure(
    boxlock_session *session, uint64_t entity, const boxlock_body_change *change);

/// Gives a body a mass that stands in for that of its shapes, however they change.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_mass(
    boxlock_session *session, uint64_t entity, const boxlock_mass *mass);

/// Returns a body to the mass of its shapes.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_reset_mass(
    boxlock_session *session, uint64_t entity);

/// Pushes a dynamic body during the next step, at a point in the world. NULL is its centre of mass.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_force(
    boxlock_session *session, uint64_t entity, boxlock_vec3 force, const boxlock_vec3 *point);

/// Changes a dynamic body's momentum at once, at a point in the world. NULL is its centre of mass.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_impulse(
    boxlock_session *session, uint64_t entity, boxlock_vec3 impulse, const boxlock_vec3 *point);

/// Turns a dynamic body during the next step.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_torque(
    boxlock_session *session, uint64_t entity, boxlock_vec3 torque);

/// Changes a dynamic body's angular momentum at once.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_angular_impulse(
    boxlock_session *session, uint64_t entity, boxlock_vec3 impulse);

/// Blows on a dynamic body's solid, convex shapes during the next step.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_wind(
    boxlock_session *session, uint64_t entity, const boxlock_wind *wind);

/// Adds a shape to a body, at the index after the highest that it has ever had. `shape_index` may
/// be NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_add_shape(
    boxlock_session *session, uint64_t entity, const boxlock_shape *shape, uint32_t *shape_index);

/// Removes a shape. The others keep their indices.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove_shape(
    boxlock_session *session, uint64_t entity, uint32_t shape_index);

/// Puts another shape at an index. The old one's contacts end.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_replace_shape(
    boxlock_session *session, uint64_t entity, uint32_t shape_index, const boxlock_shape *shape);

/// Changes a shape's density, material or filter.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_configure_shape(
    boxlock_session *session, uint64_t entity, uint32_t shape_index,
    const boxlock_shape_change *change);

/// Creates a joint under an id that no other has. Joints and entities are numbered apart.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_joint(
    boxlock_session *session, uint64_t joint, const boxlock_joint *definition);

/// The same with every setting: steering, a motor joint's drives, and further springs.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_full_joint(
    boxlock_session *session, uint64_t joint, const boxlock_full_joint *definition);

/// Replaces all of a joint's settings. Its kind must stay the same, and the two entities are not
/// read. To change only some, start from `boxlock_get_joint_definition`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_configure_joint(
    boxlock_session *session, uint64_t joint, const boxlock_full_joint *definition);

/// Turns on a joint's motor, with this speed and at most this force or torque. A `max` of 0 lets
/// the joint run free.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_joint_motor(
    boxlock_session *session, uint64_t joint, float speed, float max);

/// Removes a joint.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove_joint(
    boxlock_session *session, uint64_t joint);

/// Changes gravity, and wakes every body.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_gravity(
    boxlock_session *session, boxlock_vec3 gravity);

/// Sets off an explosion.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_explode(
    boxlock_session *session, const boxlock_explosion *explosion);

/// Creates a radial field, or replaces the one with this id.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_field(
    boxlock_session *session, uint64_t field, const boxlock_field *definition);

/// Removes a radial field.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove_field(
    boxlock_session *session, uint64_t field);

/// Carries out commands in order, and stops at the first that is refused. Those before it stay
/// done. `applied`, which may be NULL, gets their number.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply(
    boxlock_session *session, const boxlock_command *commands, uint32_t command_count,
    uint32_t *applied);

/// Carries out all of the commands or, if one is refused, none. It costs a snapshot of the world.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_apply_all(
    boxlock_session *session, const boxlock_command *commands, uint32_t command_count);

// ---- Commands for later ticks

/// Has a command carried out as the step from `tick` begins, after those scheduled before it. The
/// tick is the present one or a later. Going back to before this call undoes it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_schedule(
    boxlock_session *session, uint64_t tick, const boxlock_command *command);

/// Cancels all that is scheduled for this tick or a later one.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_unschedule(
    boxlock_session *session, uint64_t from_tick);

/// What is scheduled and not yet done, in the order that it will act.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_scheduled(
    const boxlock_session *session, boxlock_scheduled *commands, uint32_t capacity,
    uint32_t *count);

/// The commands that fell due in the last step and were refused. They do not make the step fail.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_skipped(
    const boxlock_session *session, boxlock_scheduled *commands, uint32_t capacity,
    uint32_t *count);

/// Why the command at an index of `boxlock_copy_skipped` was refused.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_skipped_message(
    const boxlock_session *session, uint32_t index, char *text, uint32_t capacity, uint32_t *count);

// ---- The present state

/// The number of steps completed.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_tick(
    const boxlock_session *session, uint64_t *tick);

/// Names the bits: sessions with the same version give the same results for the same commands.
/// Peers should compare it before they play.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_simulation_version(
    const boxlock_session *session, uint32_t *version);

/// A checksum of the tick and of every body's state, the same on every machine. Scripts write it as
/// 16 hexadecimal digits.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_digest(
    const boxlock_session *session, uint64_t *digest);

/// How many bodies there are, which is the capacity that `boxlock_copy_bodies` needs.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_body_count(
    const boxlock_session *session, uint32_t *count);

/// Where a body is and how it moves.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_body(
    const boxlock_session *session, uint64_t entity, boxlock_body_state *state);

/// A body's mass in kilograms. It is 0 unless the body is dynamic.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_mass(
    const boxlock_session *session, uint64_t entity, float *mass);

/// How a joint stands, and what it bore in the last step.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_joint(
    const boxlock_session *session, uint64_t joint, boxlock_joint_state *state);

/// Every body, sorted by entity. It is quickest straight after a step, before any command.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_bodies(
    const boxlock_session *session, boxlock_body_state *states, uint32_t capacity, uint32_t *count);

/// The bodies that were awake in the last step, as it left them. Their order is the same on every
/// machine, but is not sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_moved(
    const boxlock_session *session, boxlock_body_state *states, uint32_t capacity, uint32_t *count);

/// As `boxlock_copy_bodies`, with only the poses.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_poses(
    const boxlock_session *session, boxlock_body_pose *poses, uint32_t capacity, uint32_t *count);

/// As `boxlock_copy_moved`, with only the poses.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_moved_poses(
    const boxlock_session *session, boxlock_body_pose *poses, uint32_t capacity, uint32_t *count);

/// The events of the last step, sorted by pair and then in the order that they happened. Every
/// begin gets exactly one end, which names both sides even if one is gone.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_events(
    const boxlock_session *session, boxlock_event *events, uint32_t capacity, uint32_t *count);

/// The contacts that have had their begin event and not yet their end, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_contacts(
    const boxlock_session *session, boxlock_pair *pairs, uint32_t capacity, uint32_t *count);

/// The sensor overlaps that have had their begin event and not yet their end, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_sensor_overlaps(
    const boxlock_session *session, boxlock_pair *pairs, uint32_t capacity, uint32_t *count);

/// The points at which a body touches others, sorted by pair.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_contact_points(
    const boxlock_session *session, uint64_t entity, boxlock_contact_point *points,
    uint32_t capacity, uint32_t *count);

// ---- What a session is made of

/// A session's dimension and settings, with the gravity that holds now.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_config(
    const boxlock_session *session, boxlock_config *config);

/// The record that would spawn a body as it is now.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_body_definition(
    const boxlock_session *session, uint64_t entity, boxlock_body *body);

/// The mass, centre and inertia that a body is simulated with. All are 0 unless it is dynamic.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_mass_properties(
    const boxlock_session *session, uint64_t entity, boxlock_mass *mass);

/// The indices of a body's shapes, in order. Removals leave gaps in them.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_shape_indices(
    const boxlock_session *session, uint64_t entity, uint32_t *indices, uint32_t capacity,
    uint32_t *count);

/// The record that would make a shape as it is now. A hull, chain, mesh, height field or compound
/// comes as a new `*form`, which the record names and the caller destroys. Otherwise `*form` is
/// NULL. `form` itself may be NULL, and the record of such a shape then names none.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_shape_definition(
    const boxlock_session *session, uint64_t entity, uint32_t shape_index, boxlock_shape *shape,
    boxlock_form **form);

/// The id of every joint, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_joint_ids(
    const boxlock_session *session, uint64_t *joints, uint32_t capacity, uint32_t *count);

/// The record that would make a joint as it is now, to change and give to
/// `boxlock_configure_joint`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_joint_definition(
    const boxlock_session *session, uint64_t joint, boxlock_full_joint *definition);

/// The id of every radial field, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_field_ids(
    const boxlock_session *session, uint64_t *fields, uint32_t capacity, uint32_t *count);

/// A radial field.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_field_definition(
    const boxlock_session *session, uint64_t field, boxlock_field *definition);

/// The entity of every vehicle's chassis, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_vehicle_ids(
    const boxlock_session *session, uint64_t *entities, uint32_t capacity, uint32_t *count);

/// The record that would make a vehicle, which points at `wheels`. It is written only if they fit.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_vehicle_definition(
    const boxlock_session *session, uint64_t entity, boxlock_vehicle *vehicle,
    boxlock_wheel *wheels, uint32_t capacity, uint32_t *count);

// ---- Queries. They see every command so far. `options` may be NULL

/// The first shape along a ray. Equal fractions go to the lower entity and shape index. A ray that
/// starts inside a shape hits it at fraction 0.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_raycast(
    const boxlock_session *session, boxlock_vec3 origin, boxlock_vec3 end,
    const boxlock_query_options *options, boxlock_hit *hit);

/// Every shape along a ray, each once, nearest first.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_raycast_all(
    const boxlock_session *session, boxlock_vec3 origin, boxlock_vec3 end,
    const boxlock_query_options *options, boxlock_hit *hits, uint32_t capacity, uint32_t *count);

/// The first shape that a moving ball meets. As all casts do, it stops about 5 mm deep.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_sweep(
    const boxlock_session *session, boxlock_vec3 start, boxlock_vec3 end, float radius,
    const boxlock_query_options *options, boxlock_hit *hit);

/// The same, searching only as far as `max_fraction` of the segment, which is at most 1. 0 is all
/// of it. A hit's fraction is still along the whole segment.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_sweep_partway(
    const boxlock_session *session, boxlock_vec3 start, boxlock_vec3 end, float radius,
    float max_fraction, const boxlock_query_options *options, boxlock_hit *hit);

/// Every shape that a moving ball meets, each once, nearest first.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_sweep_all(
    const boxlock_session *session, boxlock_vec3 start, boxlock_vec3 end, float radius,
    const boxlock_query_options *options, boxlock_hit *hits, uint32_t capacity, uint32_t *count);

/// The same, as far as `max_fraction`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_sweep_all_partway(
    const boxlock_session *session, boxlock_vec3 start, boxlock_vec3 end, float radius,
    float max_fraction, const boxlock_query_options *options, boxlock_hit *hits, uint32_t capacity,
    uint32_t *count);

/// The first shape that a convex form meets as it moves from a pose. NULL is the origin.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_cast_shape(
    const boxlock_session *session, const boxlock_geometry *geometry, const boxlock_pose *pose,
    boxlock_vec3 translation, const boxlock_query_options *options, boxlock_hit *hit);

/// Every shape that a moving convex form meets, each once, nearest first.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_cast_shape_all(
    const boxlock_session *session, const boxlock_geometry *geometry, const boxlock_pose *pose,
    boxlock_vec3 translation, const boxlock_query_options *options, boxlock_hit *hits,
    uint32_t capacity, uint32_t *count);

/// The shapes that overlap an axis-aligned box, sorted. As in all overlaps, it tests the shapes
/// themselves, and a gap of up to 0.5 mm counts.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_overlap_aabb(
    const boxlock_session *session, boxlock_vec3 min, boxlock_vec3 max,
    const boxlock_query_options *options, boxlock_shape_ref *hits, uint32_t capacity,
    uint32_t *count);

/// The shapes that hold a point, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_overlap_point(
    const boxlock_session *session, boxlock_vec3 point, const boxlock_query_options *options,
    boxlock_shape_ref *hits, uint32_t capacity, uint32_t *count);

/// The shapes that overlap a convex form at a pose, sorted. NULL is the origin.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_overlap_shape(
    const boxlock_session *session, const boxlock_geometry *geometry, const boxlock_pose *pose,
    const boxlock_query_options *options, boxlock_shape_ref *hits, uint32_t capacity,
    uint32_t *count);

/// The shapes that overlap a capsule, nearest to its start first.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_overlap_capsule(
    const boxlock_session *session, boxlock_vec3 start, boxlock_vec3 end, float radius,
    const boxlock_query_options *options, boxlock_capsule_hit *hits, uint32_t capacity,
    uint32_t *count);

/// Writes 1 if a character has room where it is for another capsule or, in 2D, box, as when it
/// stands up. With NULL options it meets what its own shape's filter meets.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_character_fits(
    const boxlock_session *session, uint64_t entity, const boxlock_geometry *geometry,
    const boxlock_query_options *options, uint32_t *fits);

// ---- Two convex forms, with no session

/// Whether two convex forms overlap, as 1 or 0. A NULL pose is the origin.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_pair_overlap(
    uint32_t dimension, const boxlock_geometry *a, const boxlock_pose *a_pose,
    const boxlock_geometry *b, const boxlock_pose *b_pose, uint32_t *overlap);

/// How far apart two convex forms are, and their nearest points.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_pair_distance(
    uint32_t dimension, const boxlock_geometry *a, const boxlock_pose *a_pose,
    const boxlock_geometry *b, const boxlock_pose *b_pose, boxlock_separation *separation);

/// Where a convex form that moves in a straight line first meets one that stands still. The hit's
/// entity and shape index are 0.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_pair_cast(
    uint32_t dimension, const boxlock_geometry *moving, const boxlock_pose *moving_pose,
    boxlock_vec3 translation, const boxlock_geometry *fixed, const boxlock_pose *fixed_pose,
    boxlock_hit *hit);

// ---- Snapshots and history

/// All of a session at one moment, pending forces and end events included.
typedef struct boxlock_snapshot boxlock_snapshot;

/// Saves this very moment in a new snapshot. It needs no history.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_save(
    boxlock_session *session, boxlock_snapshot **snapshot);

/// Saves this very moment over an old snapshot, reusing its memory.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_save_into(
    boxlock_session *session, boxlock_snapshot *snapshot);

/// Saves the world as it was at a tick of the history, without what was scheduled, in a new
/// snapshot. The present is not disturbed. Restore it into a second session to read anything of
/// that tick.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_save_at(
    boxlock_session *session, uint64_t tick, boxlock_snapshot **snapshot);

/// Returns to a saved moment, and forgets all that came later. A snapshot restores any number of
/// times, into any session with the same dimension and solver settings.
///
/// While a replay file is being written, a snapshot that no replay could lead to gives
/// `BOXLOCK_INVALID`: one from another session, from bytes or from `boxlock_save_at`, one of a
/// branch that was dropped and, with history off, one from before `boxlock_record`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_restore(
    boxlock_session *session, const boxlock_snapshot *snapshot);

/// Frees a snapshot. NULL is allowed.
BOXLOCK_API void BOXLOCK_CALL boxlock_snapshot_destroy(boxlock_snapshot *snapshot);

/// Ends the setup: the scene as it stands is tick 0, and later commands can be rolled back. Without
/// this call, the first step makes it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_start(boxlock_session *session);

/// Returns to the state just after step `tick`, before any command given at that tick, and forgets
/// all that came later. It needs `history_ticks` in the settings.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rewind(boxlock_session *session, uint64_t tick);

/// Moves back or forward to a tick, and keeps the recorded future for `boxlock_step` to replay. The
/// first new command drops that future.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_seek(boxlock_session *session, uint64_t tick);

/// The oldest and newest ticks that can be reached. If there are none, `first` is above `last`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_history(
    const boxlock_session *session, uint64_t *first, uint64_t *last);

/// The digest that was recorded for a tick of the history.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_digest_at(
    const boxlock_session *session, uint64_t tick, uint64_t *digest);

/// A body as it was at a tick of the history. The present is not disturbed.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_body_at(
    const boxlock_session *session, uint64_t tick, uint64_t entity, boxlock_body_state *state);

// ---- Portable snapshots: save games, late joins and restarts

/// Reads the definitions, poses and velocities alone, which a library with other engines can too.
/// The world is then close to the one that was saved, but does not have the same bits.
#define BOXLOCK_READ_SCENE_ONLY 1

/// Writes a snapshot as bytes that give the same world on any machine. With a capacity of 0 it gives
/// the size alone, at the cost of a whole write. `base` may be NULL. With one, the bytes hold only
/// what differs from it, and the reader needs the same base.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_snapshot_write(
    const boxlock_snapshot *snapshot, const boxlock_snapshot *base, void *bytes, uint32_t capacity,
    uint32_t *count);

/// Makes a snapshot from `size` bytes, for `boxlock_restore` or `boxlock_create_from_snapshot`. Any
/// bytes are safe to read. `base` may be NULL unless they were written against one. Bytes that would
/// unpack to more than `max_bytes` give `BOXLOCK_LIMIT` first; 0 stands for 2,000,000,000, or 128 MB
/// where pointers have 32 bits. `flags` are `BOXLOCK_READ_*`. After a failure `*snapshot` is NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_snapshot_read(
    const void *bytes, uint32_t size, const boxlock_snapshot *base, uint32_t max_bytes,
    uint32_t flags, boxlock_snapshot **snapshot);

/// As `boxlock_create`, with the dimension, settings, simulation version and world of a snapshot.
/// `workers` is the number of solver threads, counting the caller's.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_from_snapshot(
    const boxlock_host *host, const boxlock_snapshot *snapshot, uint32_t workers,
    boxlock_session **session);

// ---- Replay files

/// Each step of the replay file also has the state of every body.
#define BOXLOCK_RECORD_STATES 1

/// Writes a replay file for `boxlock verify`, `diff` and `view` from now on. After the first command
/// or step, the file begins with a snapshot. The path is UTF-8, and `flags` are `BOXLOCK_RECORD_*`.
/// Until the recording stops, `boxlock_restore` refuses a snapshot that comes from elsewhere.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_record(
    boxlock_session *session, const char *path, uint32_t flags);

/// Closes the replay file. An error in writing stops the recording and not the session, and is
/// reported here.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_stop_recording(boxlock_session *session);

/// Copies the last `seconds` up to this moment as a replay file, or as much of them as the history
/// holds. It needs `history_ticks` in the settings, but no recording. Each call plays those ticks
/// again in a second world. `flags` are `BOXLOCK_RECORD_*`. No NUL is added.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_replay(
    const boxlock_session *session, float seconds, uint32_t flags, void *bytes, uint32_t capacity,
    uint32_t *count);

/// Plays the `size` bytes of a replay file, and checks every step against its digest. `*tick` is
/// the last tick played, which after `BOXLOCK_DIVERGED` is the first that differs, and `*digest` is
/// the digest at the end, or 0 after a failure. Both pointers may be NULL. A file that a crash cut
/// off is played up to its last whole line.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_verify(
    const void *bytes, uint32_t size, uint32_t workers, uint64_t *tick, uint64_t *digest);

/// As `boxlock_create`, with the world at the first tick of a replay file, for `boxlock_play` to go
/// on with. The `size` bytes are copied. `workers` is the number of solver threads.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_create_from_replay(
    const boxlock_host *host, const void *bytes, uint32_t size, uint32_t workers,
    boxlock_session **session);

/// Plays the next tick of the session's replay file, and checks its digest. `*stepped` is 1 if the
/// tick has advanced, as it has after `BOXLOCK_DIVERGED`, and 0 at the end of the file. After a
/// failure the next call goes on with the next line. After a `boxlock_seek` it goes on from there.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_play(boxlock_session *session, uint32_t *stepped);

// ---- Characters

/// A move that goes nowhere yet, with y up and nothing else set.
BOXLOCK_API boxlock_character_walk BOXLOCK_CALL boxlock_default_character_walk(void);

/// Walks a character: a kinematic body with a solid capsule or, in 2D, a solid box, which slides
/// along what it meets. The body is where it ends up at once. `state` may be NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_move_character(
    boxlock_session *session, uint64_t entity, const boxlock_character_move *motion,
    boxlock_character_state *state);

/// The same with every setting: steps, a mass, being carried and a filter. `report` may be NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_walk_character(
    boxlock_session *session, uint64_t entity, const boxlock_character_walk *walk,
    boxlock_character_report *report);

/// Where a character's last move took it, and onto what ground.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_character(
    const boxlock_session *session, uint64_t entity, boxlock_character_state *state);

/// All that a character's last move came to.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_character_report(
    const boxlock_session *session, uint64_t entity, boxlock_character_report *report);

/// What a character's last move ran into or was pushed by, in the order that it met them.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_character_hits(
    const boxlock_session *session, uint64_t entity, boxlock_character_hit *hits, uint32_t capacity,
    uint32_t *count);

// ---- Vehicles, in 3D

/// A wheel that is driven and braked, and does not steer.
BOXLOCK_API boxlock_wheel BOXLOCK_CALL boxlock_default_wheel(boxlock_vec3 position, float radius);

/// The default settings, for a vehicle on these wheels. The record points at them.
BOXLOCK_API boxlock_vehicle BOXLOCK_CALL boxlock_default_vehicle(
    const boxlock_wheel *wheels, uint32_t wheel_count);

/// A car that faces +z, on wheels that hang from the height of the chassis's origin. It fills in
/// `wheels`, which must have room for four, and the record points at them: front left, front right,
/// rear left and rear right.
BOXLOCK_API boxlock_vehicle BOXLOCK_CALL boxlock_car(
    float track, float wheelbase, float radius, boxlock_wheel *wheels);

/// Puts wheels under a 3D body. A vehicle that it has already is changed, and keeps its controls
/// and the motion of its wheels.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_vehicle(
    boxlock_session *session, uint64_t entity, const boxlock_vehicle *vehicle);

/// Takes a vehicle's wheels away, and leaves its chassis.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove_vehicle(
    boxlock_session *session, uint64_t entity);

/// Sets a vehicle's controls, which hold until they are set again. Only a change wakes it.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_drive(
    boxlock_session *session, uint64_t entity, const boxlock_vehicle_controls *controls);

/// How a vehicle is being driven.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_get_vehicle(
    const boxlock_session *session, uint64_t entity, boxlock_vehicle_state *state);

/// A vehicle's wheels, in the order of its definition.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_wheels(
    const boxlock_session *session, uint64_t entity, boxlock_wheel_state *wheels, uint32_t capacity,
    uint32_t *count);

// ---- Drawing. None of it changes a session

/// Says where to draw each body in a frame. It only reads a session, and may outlive it. The
/// message of a failed call that takes no session is the thread's.
typedef struct boxlock_smoother boxlock_smoother;

/// Every outline and joint, in the world.
BOXLOCK_API boxlock_draw_options BOXLOCK_CALL boxlock_default_draw_options(void);

/// The lines and triangles of what really collides, body by body. `options` may be NULL for the
/// default. If either buffer is short, both counts say what is needed.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_draw(
    const boxlock_session *session, const boxlock_draw_options *options, boxlock_line *lines,
    uint32_t line_capacity, uint32_t *line_count, boxlock_triangle *triangles,
    uint32_t triangle_capacity, uint32_t *triangle_count);

/// Makes a smoother for sessions of this one's dimension. It has no bodies until its first frame.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_smoother_create(
    const boxlock_session *session, boxlock_smoother **smoother);

/// Does nothing with NULL.
BOXLOCK_API void BOXLOCK_CALL boxlock_smoother_destroy(boxlock_smoother *smoother);

/// A frame with the default blending of corrections.
BOXLOCK_API boxlock_frame BOXLOCK_CALL boxlock_default_frame(float alpha, float seconds);

/// Works out where to draw each body in a frame: between its last two ticks, and with a rollback's
/// correction spread over the frames that follow. Call it once for each frame, after that frame's
/// steps and rollbacks. After the first call, its cost follows the bodies that move.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_smooth(
    const boxlock_session *session, boxlock_smoother *smoother, const boxlock_frame *frame);

/// The bodies that are new in this frame, or are drawn elsewhere than in the last for any reason,
/// sorted by entity.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_smoother_copy_changed(
    const boxlock_smoother *smoother, boxlock_drawn_body *bodies, uint32_t capacity,
    uint32_t *count);

/// The bodies that the last frame had and this one has not, sorted.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_smoother_copy_removed(
    const boxlock_smoother *smoother, uint64_t *entities, uint32_t capacity, uint32_t *count);

/// Where to draw a body in this frame.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_smoother_get_pose(
    const boxlock_smoother *smoother, uint64_t entity, boxlock_pose *pose);

// ---- The planar world

/// The default 3D settings without gravity, for a flat game whose point (x, y) is (x, 0, y).
BOXLOCK_API boxlock_config BOXLOCK_CALL boxlock_planar_config(void);

/// A body of a `BOXLOCK_KIND_*` at a point of the plane, facing along a heading and locked into the
/// plane.
BOXLOCK_API boxlock_body BOXLOCK_CALL boxlock_planar_body(
    uint32_t kind, boxlock_vec2 position, boxlock_vec2 heading);

/// A planar point or direction in space.
BOXLOCK_API boxlock_vec3 BOXLOCK_CALL boxlock_planar_lift(boxlock_vec2 flat);

/// The rotation about +y that faces along a heading, with the same bits on every machine.
BOXLOCK_API boxlock_rotation BOXLOCK_CALL boxlock_planar_rotation(boxlock_vec2 heading);

/// Every body of a 3D session as seen in the plane, sorted by entity.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_planar_bodies(
    const boxlock_session *session, boxlock_planar_state *states, uint32_t capacity,
    uint32_t *count);

// ---- Rigs

/// Also reads a rig as editors save it: byte-order marks, any line ends and spacing, `1.0` for `1`.
#define BOXLOCK_RIG_LENIENT 1

/// A tree of bones, each on a revolute joint. It never changes.
typedef struct boxlock_rig boxlock_rig;

/// Makes a rig of bones, under a name of one word. Their numbers must be finite, but it need not
/// pass `boxlock_rig_check`. After a failure `*rig` is NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_create(
    const char *name, const boxlock_bone *bones, uint32_t bone_count, boxlock_rig **rig);

/// Reads the `size` bytes of a rig file, which need no NUL. `flags` are `BOXLOCK_RIG_*`. After a
/// failure `*rig` is NULL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_read(
    const char *text, uint32_t size, uint32_t flags, boxlock_rig **rig);

/// Copies the text of the rig's file, which is its one spelling. The file is without the NUL.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_write(
    const boxlock_rig *rig, char *text, uint32_t capacity, uint32_t *count);

/// Gives `BOXLOCK_INVALID`, with the first reason, unless the rig can be posed: bone 0 is its one
/// root, every parent comes before its child, no limits are reversed and no axis is zero.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_check(const boxlock_rig *rig);

/// Frees a rig. NULL is allowed.
BOXLOCK_API void BOXLOCK_CALL boxlock_rig_destroy(boxlock_rig *rig);

/// As `boxlock_last_error`, for a rig.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_last_error(
    const boxlock_rig *rig, char *text, uint32_t capacity, uint32_t *count);

/// The name of the rig.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_copy_name(
    const boxlock_rig *rig, char *text, uint32_t capacity, uint32_t *count);

/// The bones, in order.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_copy_bones(
    const boxlock_rig *rig, boxlock_bone *bones, uint32_t capacity, uint32_t *count);

/// Where every bone lies, with the same bits on every machine. `values[i]` is the joint value of
/// bone `i`, in turns. A missing value is 0, and none is clamped to its limits.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_pose(
    const boxlock_rig *rig, const double *values, uint32_t value_count, boxlock_bone_pose *poses,
    uint32_t capacity, uint32_t *count);

/// The box around each bone of a planar rig in a pose, where a bone is a capsule of `radius`. In a
/// planar rig every offset has z = 0, and every axis is (0, 0, 1).
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_copy_boxes(
    const boxlock_rig *rig, const double *values, uint32_t value_count, double radius,
    boxlock_bone_box *boxes, uint32_t capacity, uint32_t *count);

// ---- A rig's joints, boxes and wheels. The message of a failure is the thread's

/// A bone that turns about z, half a turn each way. The root's parent is -1.
BOXLOCK_API boxlock_bone BOXLOCK_CALL boxlock_default_bone(
    int32_t parent, boxlock_dvec3 offset, double length);

/// What a bone's limits make of a joint value, in turns. They do not wrap.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_bone_offer(
    const boxlock_bone *bone, double value, boxlock_offer *offer);

/// The distance from a point to a posed bone. The capsule around the bone holds the point if this
/// is at most its radius.
BOXLOCK_API double BOXLOCK_CALL boxlock_bone_distance(boxlock_bone_pose bone, boxlock_dvec3 point);

/// 1 if a point is in a bone's box or on its edge, as every point of the bone's capsule is.
BOXLOCK_API uint32_t BOXLOCK_CALL boxlock_bone_box_contains(
    boxlock_bone_box bone_box, boxlock_dvec2 point);

/// The joint value in turns of a rig's wheel that has gone `travel`, so that no error builds up
/// over steps. A `slip` of 0 rolls, 0.1 spins a tenth too far, and -1 slides with the wheel locked.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_wheel_value(
    double radius, double travel, double slip, double *value);

/// How far the rim of a rig's wheel has slid over the ground, at a joint value after `travel`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_rig_wheel_skid(
    double radius, double value, double travel, double *skid);

// ---- Ragdolls and hit boxes

/// A rig with a body for each bone, and the ids that they have. It never changes, so a rollback has
/// nothing of it to restore. Each call that changes a session is a `boxlock_apply_all` of ordinary
/// commands. A `placement` is where the root is, and NULL is the origin. `values` are as
/// `boxlock_rig_pose` takes them.
typedef struct boxlock_skeleton boxlock_skeleton;

/// Makes a skeleton, which keeps its own copy of the rig. After a failure `*skeleton` is NULL, and
/// the message is the thread's.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_skeleton_create(
    const boxlock_rig *rig, const boxlock_skeleton_options *options, boxlock_skeleton **skeleton);

/// Frees a skeleton, and leaves its bodies where they are. NULL is allowed.
BOXLOCK_API void BOXLOCK_CALL boxlock_skeleton_destroy(boxlock_skeleton *skeleton);

/// Creates a ragdoll in a pose: a dynamic body for each bone, and a joint for each but the root.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_spawn_ragdoll(
    boxlock_session *session, const boxlock_skeleton *skeleton, const boxlock_pose *placement,
    const double *values, uint32_t value_count);

/// Creates hit boxes in a pose: a kinematic body for each bone, and no joints.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_spawn_hit_boxes(
    boxlock_session *session, const boxlock_skeleton *skeleton, const boxlock_pose *placement,
    const double *values, uint32_t value_count);

/// Moves hit boxes to a pose during the next step, pushing what they meet.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_set_skeleton_target(
    boxlock_session *session, const boxlock_skeleton *skeleton, const boxlock_pose *placement,
    const double *values, uint32_t value_count);

/// Puts hit boxes or a ragdoll in a pose at once, keeping their velocities.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_teleport_skeleton(
    boxlock_session *session, const boxlock_skeleton *skeleton, const boxlock_pose *placement,
    const double *values, uint32_t value_count);

/// Turns hit boxes into a ragdoll, which goes on moving as they were.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_release_skeleton(
    boxlock_session *session, const boxlock_skeleton *skeleton);

/// Joins a ragdoll's root to another body by the root's own joint. `placement` is in that body's
/// frame.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_mount_skeleton(
    boxlock_session *session, const boxlock_skeleton *skeleton, uint64_t entity,
    const boxlock_pose *placement);

/// Drives a ragdoll's joints toward a pose, or to the limit nearest to it. There is one drive for
/// all of the bones, or one for each.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_drive_skeleton(
    boxlock_session *session, const boxlock_skeleton *skeleton, const double *values,
    uint32_t value_count, const boxlock_joint_drive *drives, uint32_t drive_count);

/// Removes every bone's body, and with them the joints.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_remove_skeleton(
    boxlock_session *session, const boxlock_skeleton *skeleton);

/// Each bone's joint value in turns, measured from where the bodies are. That of a root which is
/// not mounted is 0.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_skeleton_values(
    const boxlock_session *session, const boxlock_skeleton *skeleton, double *values,
    uint32_t capacity, uint32_t *count);

// ---- Ground support

/// The most contacts that one body has with the ground.
#define BOXLOCK_MAX_GROUND_CONTACTS 4

/// Takes a cylinder for a round one, whose supports slide smoothly along its rims, and not for the
/// prism that the engine simulates.
#define BOXLOCK_GROUND_ROUND_CYLINDERS 1

/// The deepest points by which a body made of colliders meets the ground, deepest first, with the
/// same bits on every machine. A NULL pose is the origin.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_ground_contacts(
    const boxlock_ground *ground, const boxlock_dpose *pose, const boxlock_collider *colliders,
    uint32_t collider_count, boxlock_ground_contact *contacts, uint32_t capacity, uint32_t *count);

/// The same for the solid shapes of a body in a 3D session, which must have no height field or
/// compound. `flags` are `BOXLOCK_GROUND_*`.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_copy_ground_contacts(
    const boxlock_session *session, uint64_t entity, const boxlock_ground *ground, uint32_t flags,
    boxlock_ground_contact *contacts, uint32_t capacity, uint32_t *count);

/// Follows a contact's support point to another pose of its body. A NULL pose is the origin.
BOXLOCK_API boxlock_status BOXLOCK_CALL boxlock_ground_follow(
    const boxlock_ground_contact *contact, const boxlock_dpose *pose, boxlock_support *support);

/// The pose of a 3D body, as the calls above take it.
BOXLOCK_API boxlock_dpose BOXLOCK_CALL boxlock_dpose_of(
    boxlock_vec3 position, boxlock_rotation rotation);

#ifdef __cplusplus
}
#endif

// ---- This host

#ifdef __cplusplus
#define BOXLOCK_ROW_(T) {#T, nullptr, alignof(T), sizeof(T)}
#define BOXLOCK_FIELD_(T, f) {#T, #f, offsetof(T, f), sizeof(T::f)}
#else
#define BOXLOCK_ROW_(T) {#T, NULL, _Alignof(T), sizeof(T)}
#define BOXLOCK_FIELD_(T, f) {#T, #f, offsetof(T, f), sizeof(((T *)0)->f)}
#endif

/// This header's version and records as the caller's compiler lays them out, for `boxlock_create`.
/// To demand a build as well, copy the result and set its `build_id`.
static inline const boxlock_host *boxlock_this_host(void) {
    static const boxlock_layout rows[] = {
        BOXLOCK_ROW_(boxlock_layout), BOXLOCK_FIELD_(boxlock_layout, record),
        BOXLOCK_FIELD_(boxlock_layout, field), BOXLOCK_FIELD_(boxlock_layout, offset),
        BOXLOCK_FIELD_(boxlock_layout, size),
        BOXLOCK_ROW_(boxlock_host), BOXLOCK_FIELD_(boxlock_host, abi_version),
        BOXLOCK_FIELD_(boxlock_host, layout_count), BOXLOCK_FIELD_(boxlock_host, layout),
        BOXLOCK_FIELD_(boxlock_host, build_id),
        BOXLOCK_ROW_(boxlock_vec2), BOXLOCK_FIELD_(boxlock_vec2, x),
        BOXLOCK_FIELD_(boxlock_vec2, y),
        BOXLOCK_ROW_(boxlock_vec3), BOXLOCK_FIELD_(boxlock_vec3, x),
        BOXLOCK_FIELD_(boxlock_vec3, y), BOXLOCK_FIELD_(boxlock_vec3, z),
        BOXLOCK_ROW_(boxlock_rotation), BOXLOCK_FIELD_(boxlock_rotation, x),
        BOXLOCK_FIELD_(boxlock_rotation, y), BOXLOCK_FIELD_(boxlock_rotation, z),
        BOXLOCK_FIELD_(boxlock_rotation, w),
        BOXLOCK_ROW_(boxlock_pose), BOXLOCK_FIELD_(boxlock_pose, position),
        BOXLOCK_FIELD_(boxlock_pose, rotation),
        BOXLOCK_ROW_(boxlock_config), BOXLOCK_FIELD_(boxlock_config, dimension),
        BOXLOCK_FIELD_(boxlock_config, flags), BOXLOCK_FIELD_(boxlock_config, gravity),
        BOXLOCK_FIELD_(boxlock_config, tick_rate), BOXLOCK_FIELD_(boxlock_config, sub_steps),
        BOXLOCK_FIELD_(boxlock_config, workers), BOXLOCK_FIELD_(boxlock_config, hit_speed),
        BOXLOCK_FIELD_(boxlock_config, restitution_speed),
        BOXLOCK_FIELD_(boxlock_config, max_speed), BOXLOCK_FIELD_(boxlock_config, contact_hertz),
        BOXLOCK_FIELD_(boxlock_config, contact_damping_ratio),
        BOXLOCK_FIELD_(boxlock_config, contact_speed),
        BOXLOCK_FIELD_(boxlock_config, history_ticks),
        BOXLOCK_FIELD_(boxlock_config, history_bytes),
        BOXLOCK_ROW_(boxlock_query_options), BOXLOCK_FIELD_(boxlock_query_options, category_bits),
        BOXLOCK_FIELD_(boxlock_query_options, mask_bits),
        BOXLOCK_FIELD_(boxlock_query_options, tick), BOXLOCK_FIELD_(boxlock_query_options, flags),
        BOXLOCK_FIELD_(boxlock_query_options, exclude_count),
        BOXLOCK_FIELD_(boxlock_query_options, exclude),
        BOXLOCK_FIELD_(boxlock_query_options, reserved),
        BOXLOCK_ROW_(boxlock_geometry), BOXLOCK_FIELD_(boxlock_geometry, kind),
        BOXLOCK_FIELD_(boxlock_geometry, radius), BOXLOCK_FIELD_(boxlock_geometry, center),
        BOXLOCK_FIELD_(boxlock_geometry, rotation), BOXLOCK_FIELD_(boxlock_geometry, half_extents),
        BOXLOCK_FIELD_(boxlock_geometry, a), BOXLOCK_FIELD_(boxlock_geometry, b),
        BOXLOCK_FIELD_(boxlock_geometry, half_height), BOXLOCK_FIELD_(boxlock_geometry, sides),
        BOXLOCK_FIELD_(boxlock_geometry, point_count),
        BOXLOCK_FIELD_(boxlock_geometry, triangle_count), BOXLOCK_FIELD_(boxlock_geometry, points),
        BOXLOCK_FIELD_(boxlock_geometry, triangles),
        BOXLOCK_ROW_(boxlock_shape), BOXLOCK_FIELD_(boxlock_shape, geometry),
        BOXLOCK_FIELD_(boxlock_shape, flags), BOXLOCK_FIELD_(boxlock_shape, density),
        BOXLOCK_FIELD_(boxlock_shape, friction), BOXLOCK_FIELD_(boxlock_shape, restitution),
        BOXLOCK_FIELD_(boxlock_shape, rolling_resistance),
        BOXLOCK_FIELD_(boxlock_shape, surface_velocity), BOXLOCK_FIELD_(boxlock_shape, one_way),
        BOXLOCK_FIELD_(boxlock_shape, group), BOXLOCK_FIELD_(boxlock_shape, category_bits),
        BOXLOCK_FIELD_(boxlock_shape, mask_bits), BOXLOCK_FIELD_(boxlock_shape, material_id),
        BOXLOCK_ROW_(boxlock_body), BOXLOCK_FIELD_(boxlock_body, kind),
        BOXLOCK_FIELD_(boxlock_body, flags), BOXLOCK_FIELD_(boxlock_body, locks),
        BOXLOCK_FIELD_(boxlock_body, position), BOXLOCK_FIELD_(boxlock_body, rotation),
        BOXLOCK_FIELD_(boxlock_body, linear_velocity),
        BOXLOCK_FIELD_(boxlock_body, angular_velocity), BOXLOCK_FIELD_(boxlock_body, gravity_scale),
        BOXLOCK_FIELD_(boxlock_body, linear_damping), BOXLOCK_FIELD_(boxlock_body, angular_damping),
        BOXLOCK_FIELD_(boxlock_body, sleep_speed),
        BOXLOCK_ROW_(boxlock_mass), BOXLOCK_FIELD_(boxlock_mass, mass),
        BOXLOCK_FIELD_(boxlock_mass, center), BOXLOCK_FIELD_(boxlock_mass, inertia_x),
        BOXLOCK_FIELD_(boxlock_mass, inertia_y), BOXLOCK_FIELD_(boxlock_mass, inertia_z),
        BOXLOCK_ROW_(boxlock_body_change), BOXLOCK_FIELD_(boxlock_body_change, changes),
        BOXLOCK_FIELD_(boxlock_body_change, set_flags),
        BOXLOCK_FIELD_(boxlock_body_change, clear_flags), BOXLOCK_FIELD_(boxlock_body_change, kind),
        BOXLOCK_FIELD_(boxlock_body_change, locks),
        BOXLOCK_FIELD_(boxlock_body_change, gravity_scale),
        BOXLOCK_FIELD_(boxlock_body_change, linear_damping),
        BOXLOCK_FIELD_(boxlock_body_change, angular_damping),
        BOXLOCK_FIELD_(boxlock_body_change, sleep_speed),
        BOXLOCK_ROW_(boxlock_joint), BOXLOCK_FIELD_(boxlock_joint, kind),
        BOXLOCK_FIELD_(boxlock_joint, flags), BOXLOCK_FIELD_(boxlock_joint, entity_a),
        BOXLOCK_FIELD_(boxlock_joint, entity_b), BOXLOCK_FIELD_(boxlock_joint, frame_a),
        BOXLOCK_FIELD_(boxlock_joint, frame_b), BOXLOCK_FIELD_(boxlock_joint, target),
        BOXLOCK_FIELD_(boxlock_joint, lower), BOXLOCK_FIELD_(boxlock_joint, upper),
        BOXLOCK_FIELD_(boxlock_joint, cone_limit), BOXLOCK_FIELD_(boxlock_joint, hertz),
        BOXLOCK_FIELD_(boxlock_joint, damping_ratio), BOXLOCK_FIELD_(boxlock_joint, motor_speed),
        BOXLOCK_FIELD_(boxlock_joint, motor_max), BOXLOCK_FIELD_(boxlock_joint, constraint_hertz),
        BOXLOCK_FIELD_(boxlock_joint, constraint_damping_ratio),
        BOXLOCK_FIELD_(boxlock_joint, force_threshold),
        BOXLOCK_FIELD_(boxlock_joint, torque_threshold),
        BOXLOCK_ROW_(boxlock_character_move), BOXLOCK_FIELD_(boxlock_character_move, translation),
        BOXLOCK_FIELD_(boxlock_character_move, up),
        BOXLOCK_FIELD_(boxlock_character_move, max_slope),
        BOXLOCK_FIELD_(boxlock_character_move, snap),
        BOXLOCK_ROW_(boxlock_field), BOXLOCK_FIELD_(boxlock_field, center),
        BOXLOCK_FIELD_(boxlock_field, strength), BOXLOCK_FIELD_(boxlock_field, radius),
        BOXLOCK_ROW_(boxlock_explosion), BOXLOCK_FIELD_(boxlock_explosion, center),
        BOXLOCK_FIELD_(boxlock_explosion, impulse), BOXLOCK_FIELD_(boxlock_explosion, radius),
        BOXLOCK_FIELD_(boxlock_explosion, falloff), BOXLOCK_FIELD_(boxlock_explosion, mask_bits),
        BOXLOCK_ROW_(boxlock_wind), BOXLOCK_FIELD_(boxlock_wind, velocity),
        BOXLOCK_FIELD_(boxlock_wind, drag), BOXLOCK_FIELD_(boxlock_wind, lift),
        BOXLOCK_FIELD_(boxlock_wind, max_speed),
        BOXLOCK_ROW_(boxlock_command), BOXLOCK_FIELD_(boxlock_command, kind),
        BOXLOCK_FIELD_(boxlock_command, given), BOXLOCK_FIELD_(boxlock_command, id),
        BOXLOCK_FIELD_(boxlock_command, position), BOXLOCK_FIELD_(boxlock_command, rotation),
        BOXLOCK_FIELD_(boxlock_command, linear), BOXLOCK_FIELD_(boxlock_command, angular),
        BOXLOCK_FIELD_(boxlock_command, shape_index), BOXLOCK_FIELD_(boxlock_command, shape_count),
        BOXLOCK_FIELD_(boxlock_command, reserved), BOXLOCK_FIELD_(boxlock_command, shapes),
        BOXLOCK_FIELD_(boxlock_command, data),
        BOXLOCK_ROW_(boxlock_scheduled), BOXLOCK_FIELD_(boxlock_scheduled, tick),
        BOXLOCK_FIELD_(boxlock_scheduled, id), BOXLOCK_FIELD_(boxlock_scheduled, kind),
        BOXLOCK_FIELD_(boxlock_scheduled, status),
        BOXLOCK_ROW_(boxlock_material), BOXLOCK_FIELD_(boxlock_material, friction),
        BOXLOCK_FIELD_(boxlock_material, restitution),
        BOXLOCK_FIELD_(boxlock_material, rolling_resistance),
        BOXLOCK_FIELD_(boxlock_material, surface_velocity),
        BOXLOCK_FIELD_(boxlock_material, material_id),
        BOXLOCK_ROW_(boxlock_materials), BOXLOCK_FIELD_(boxlock_materials, extra_count),
        BOXLOCK_FIELD_(boxlock_materials, index_count), BOXLOCK_FIELD_(boxlock_materials, extras),
        BOXLOCK_FIELD_(boxlock_materials, indices),
        BOXLOCK_ROW_(boxlock_height_field), BOXLOCK_FIELD_(boxlock_height_field, columns),
        BOXLOCK_FIELD_(boxlock_height_field, height_count),
        BOXLOCK_FIELD_(boxlock_height_field, hole_count),
        BOXLOCK_FIELD_(boxlock_height_field, scale), BOXLOCK_FIELD_(boxlock_height_field, lowest),
        BOXLOCK_FIELD_(boxlock_height_field, highest),
        BOXLOCK_FIELD_(boxlock_height_field, heights), BOXLOCK_FIELD_(boxlock_height_field, holes),
        BOXLOCK_ROW_(boxlock_shape_change), BOXLOCK_FIELD_(boxlock_shape_change, changes),
        BOXLOCK_FIELD_(boxlock_shape_change, material_index),
        BOXLOCK_FIELD_(boxlock_shape_change, material),
        BOXLOCK_FIELD_(boxlock_shape_change, density), BOXLOCK_FIELD_(boxlock_shape_change, group),
        BOXLOCK_FIELD_(boxlock_shape_change, category_bits),
        BOXLOCK_FIELD_(boxlock_shape_change, mask_bits),
        BOXLOCK_ROW_(boxlock_full_joint), BOXLOCK_FIELD_(boxlock_full_joint, joint),
        BOXLOCK_FIELD_(boxlock_full_joint, extras),
        BOXLOCK_FIELD_(boxlock_full_joint, lower_spring_force),
        BOXLOCK_FIELD_(boxlock_full_joint, upper_spring_force),
        BOXLOCK_FIELD_(boxlock_full_joint, angular_hertz),
        BOXLOCK_FIELD_(boxlock_full_joint, angular_damping_ratio),
        BOXLOCK_FIELD_(boxlock_full_joint, target_rotation),
        BOXLOCK_FIELD_(boxlock_full_joint, linear_velocity),
        BOXLOCK_FIELD_(boxlock_full_joint, angular_velocity),
        BOXLOCK_FIELD_(boxlock_full_joint, max_force),
        BOXLOCK_FIELD_(boxlock_full_joint, max_torque),
        BOXLOCK_FIELD_(boxlock_full_joint, max_spring_force),
        BOXLOCK_FIELD_(boxlock_full_joint, max_spring_torque),
        BOXLOCK_FIELD_(boxlock_full_joint, steering_angle),
        BOXLOCK_FIELD_(boxlock_full_joint, steering_hertz),
        BOXLOCK_FIELD_(boxlock_full_joint, steering_damping_ratio),
        BOXLOCK_FIELD_(boxlock_full_joint, max_steering_torque),
        BOXLOCK_FIELD_(boxlock_full_joint, lower_steering),
        BOXLOCK_FIELD_(boxlock_full_joint, upper_steering),
        BOXLOCK_FIELD_(boxlock_full_joint, reserved),
        BOXLOCK_ROW_(boxlock_shape_ref), BOXLOCK_FIELD_(boxlock_shape_ref, entity),
        BOXLOCK_FIELD_(boxlock_shape_ref, shape_index), BOXLOCK_FIELD_(boxlock_shape_ref, part),
        BOXLOCK_ROW_(boxlock_body_state), BOXLOCK_FIELD_(boxlock_body_state, entity),
        BOXLOCK_FIELD_(boxlock_body_state, kind), BOXLOCK_FIELD_(boxlock_body_state, awake),
        BOXLOCK_FIELD_(boxlock_body_state, position), BOXLOCK_FIELD_(boxlock_body_state, rotation),
        BOXLOCK_FIELD_(boxlock_body_state, linear_velocity),
        BOXLOCK_FIELD_(boxlock_body_state, angular_velocity),
        BOXLOCK_FIELD_(boxlock_body_state, reserved),
        BOXLOCK_ROW_(boxlock_body_pose), BOXLOCK_FIELD_(boxlock_body_pose, entity),
        BOXLOCK_FIELD_(boxlock_body_pose, position), BOXLOCK_FIELD_(boxlock_body_pose, rotation),
        BOXLOCK_FIELD_(boxlock_body_pose, reserved),
        BOXLOCK_ROW_(boxlock_planar_state), BOXLOCK_FIELD_(boxlock_planar_state, entity),
        BOXLOCK_FIELD_(boxlock_planar_state, position),
        BOXLOCK_FIELD_(boxlock_planar_state, heading),
        BOXLOCK_FIELD_(boxlock_planar_state, velocity),
        BOXLOCK_FIELD_(boxlock_planar_state, angular_velocity),
        BOXLOCK_FIELD_(boxlock_planar_state, awake),
        BOXLOCK_ROW_(boxlock_event), BOXLOCK_FIELD_(boxlock_event, tick),
        BOXLOCK_FIELD_(boxlock_event, a), BOXLOCK_FIELD_(boxlock_event, b),
        BOXLOCK_FIELD_(boxlock_event, joint), BOXLOCK_FIELD_(boxlock_event, kind),
        BOXLOCK_FIELD_(boxlock_event, point), BOXLOCK_FIELD_(boxlock_event, normal),
        BOXLOCK_FIELD_(boxlock_event, penetration), BOXLOCK_FIELD_(boxlock_event, speed),
        BOXLOCK_FIELD_(boxlock_event, reserved),
        BOXLOCK_ROW_(boxlock_pair), BOXLOCK_FIELD_(boxlock_pair, a),
        BOXLOCK_FIELD_(boxlock_pair, b),
        BOXLOCK_ROW_(boxlock_contact_point), BOXLOCK_FIELD_(boxlock_contact_point, a),
        BOXLOCK_FIELD_(boxlock_contact_point, b), BOXLOCK_FIELD_(boxlock_contact_point, point),
        BOXLOCK_FIELD_(boxlock_contact_point, normal),
        BOXLOCK_FIELD_(boxlock_contact_point, penetration),
        BOXLOCK_FIELD_(boxlock_contact_point, impulse),
        BOXLOCK_ROW_(boxlock_character_state), BOXLOCK_FIELD_(boxlock_character_state, ground),
        BOXLOCK_FIELD_(boxlock_character_state, translation),
        BOXLOCK_FIELD_(boxlock_character_state, ground_normal),
        BOXLOCK_FIELD_(boxlock_character_state, grounded),
        BOXLOCK_FIELD_(boxlock_character_state, reserved),
        BOXLOCK_ROW_(boxlock_joint_state), BOXLOCK_FIELD_(boxlock_joint_state, force),
        BOXLOCK_FIELD_(boxlock_joint_state, torque), BOXLOCK_FIELD_(boxlock_joint_state, angle),
        BOXLOCK_FIELD_(boxlock_joint_state, translation),
        BOXLOCK_ROW_(boxlock_hit), BOXLOCK_FIELD_(boxlock_hit, entity),
        BOXLOCK_FIELD_(boxlock_hit, shape_index), BOXLOCK_FIELD_(boxlock_hit, hit),
        BOXLOCK_FIELD_(boxlock_hit, point), BOXLOCK_FIELD_(boxlock_hit, normal),
        BOXLOCK_FIELD_(boxlock_hit, fraction), BOXLOCK_FIELD_(boxlock_hit, reserved),
        BOXLOCK_FIELD_(boxlock_hit, material_id),
        BOXLOCK_ROW_(boxlock_capsule_hit), BOXLOCK_FIELD_(boxlock_capsule_hit, entity),
        BOXLOCK_FIELD_(boxlock_capsule_hit, shape_index),
        BOXLOCK_FIELD_(boxlock_capsule_hit, distance),
        BOXLOCK_ROW_(boxlock_separation), BOXLOCK_FIELD_(boxlock_separation, distance),
        BOXLOCK_FIELD_(boxlock_separation, point_a), BOXLOCK_FIELD_(boxlock_separation, point_b),
        BOXLOCK_FIELD_(boxlock_separation, normal),
        BOXLOCK_ROW_(boxlock_dvec3), BOXLOCK_FIELD_(boxlock_dvec3, x),
        BOXLOCK_FIELD_(boxlock_dvec3, y), BOXLOCK_FIELD_(boxlock_dvec3, z),
        BOXLOCK_ROW_(boxlock_bone), BOXLOCK_FIELD_(boxlock_bone, parent),
        BOXLOCK_FIELD_(boxlock_bone, reserved), BOXLOCK_FIELD_(boxlock_bone, offset),
        BOXLOCK_FIELD_(boxlock_bone, length), BOXLOCK_FIELD_(boxlock_bone, axis),
        BOXLOCK_FIELD_(boxlock_bone, lower), BOXLOCK_FIELD_(boxlock_bone, upper),
        BOXLOCK_ROW_(boxlock_bone_pose), BOXLOCK_FIELD_(boxlock_bone_pose, base),
        BOXLOCK_FIELD_(boxlock_bone_pose, tip), BOXLOCK_FIELD_(boxlock_bone_pose, x_axis),
        BOXLOCK_FIELD_(boxlock_bone_pose, y_axis), BOXLOCK_FIELD_(boxlock_bone_pose, z_axis),
        BOXLOCK_ROW_(boxlock_character_walk), BOXLOCK_FIELD_(boxlock_character_walk, motion),
        BOXLOCK_FIELD_(boxlock_character_walk, flags),
        BOXLOCK_FIELD_(boxlock_character_walk, step_height),
        BOXLOCK_FIELD_(boxlock_character_walk, mass),
        BOXLOCK_FIELD_(boxlock_character_walk, strength),
        BOXLOCK_FIELD_(boxlock_character_walk, exclude_count),
        BOXLOCK_FIELD_(boxlock_character_walk, reserved),
        BOXLOCK_FIELD_(boxlock_character_walk, category_bits),
        BOXLOCK_FIELD_(boxlock_character_walk, mask_bits),
        BOXLOCK_FIELD_(boxlock_character_walk, exclude),
        BOXLOCK_FIELD_(boxlock_character_walk, reserved_pointer),
        BOXLOCK_ROW_(boxlock_character_report), BOXLOCK_FIELD_(boxlock_character_report, state),
        BOXLOCK_FIELD_(boxlock_character_report, ground_velocity),
        BOXLOCK_FIELD_(boxlock_character_report, velocity),
        BOXLOCK_FIELD_(boxlock_character_report, crushed),
        BOXLOCK_FIELD_(boxlock_character_report, hit_count),
        BOXLOCK_ROW_(boxlock_character_hit), BOXLOCK_FIELD_(boxlock_character_hit, shape),
        BOXLOCK_FIELD_(boxlock_character_hit, point), BOXLOCK_FIELD_(boxlock_character_hit, normal),
        BOXLOCK_ROW_(boxlock_wheel), BOXLOCK_FIELD_(boxlock_wheel, flags),
        BOXLOCK_FIELD_(boxlock_wheel, position), BOXLOCK_FIELD_(boxlock_wheel, radius),
        BOXLOCK_FIELD_(boxlock_wheel, width), BOXLOCK_FIELD_(boxlock_wheel, travel),
        BOXLOCK_FIELD_(boxlock_wheel, hertz), BOXLOCK_FIELD_(boxlock_wheel, damping_ratio),
        BOXLOCK_FIELD_(boxlock_wheel, steering), BOXLOCK_FIELD_(boxlock_wheel, drive),
        BOXLOCK_FIELD_(boxlock_wheel, brake), BOXLOCK_FIELD_(boxlock_wheel, friction),
        BOXLOCK_FIELD_(boxlock_wheel, stiffness),
        BOXLOCK_ROW_(boxlock_vehicle), BOXLOCK_FIELD_(boxlock_vehicle, flags),
        BOXLOCK_FIELD_(boxlock_vehicle, forward), BOXLOCK_FIELD_(boxlock_vehicle, up),
        BOXLOCK_FIELD_(boxlock_vehicle, acceleration), BOXLOCK_FIELD_(boxlock_vehicle, power),
        BOXLOCK_FIELD_(boxlock_vehicle, top_speed), BOXLOCK_FIELD_(boxlock_vehicle, reverse_speed),
        BOXLOCK_FIELD_(boxlock_vehicle, braking), BOXLOCK_FIELD_(boxlock_vehicle, coasting),
        BOXLOCK_FIELD_(boxlock_vehicle, drag), BOXLOCK_FIELD_(boxlock_vehicle, downforce),
        BOXLOCK_FIELD_(boxlock_vehicle, steering_speed), BOXLOCK_FIELD_(boxlock_vehicle, anti_roll),
        BOXLOCK_FIELD_(boxlock_vehicle, roll_center), BOXLOCK_FIELD_(boxlock_vehicle, air_damping),
        BOXLOCK_FIELD_(boxlock_vehicle, group), BOXLOCK_FIELD_(boxlock_vehicle, wheel_count),
        BOXLOCK_FIELD_(boxlock_vehicle, reserved), BOXLOCK_FIELD_(boxlock_vehicle, category_bits),
        BOXLOCK_FIELD_(boxlock_vehicle, mask_bits), BOXLOCK_FIELD_(boxlock_vehicle, wheels),
        BOXLOCK_FIELD_(boxlock_vehicle, reserved_pointer),
        BOXLOCK_ROW_(boxlock_vehicle_controls), BOXLOCK_FIELD_(boxlock_vehicle_controls, throttle),
        BOXLOCK_FIELD_(boxlock_vehicle_controls, steering),
        BOXLOCK_FIELD_(boxlock_vehicle_controls, brake),
        BOXLOCK_FIELD_(boxlock_vehicle_controls, flags),
        BOXLOCK_ROW_(boxlock_vehicle_state), BOXLOCK_FIELD_(boxlock_vehicle_state, controls),
        BOXLOCK_FIELD_(boxlock_vehicle_state, steering),
        BOXLOCK_FIELD_(boxlock_vehicle_state, speed),
        BOXLOCK_FIELD_(boxlock_vehicle_state, grounded),
        BOXLOCK_FIELD_(boxlock_vehicle_state, wheel_count),
        BOXLOCK_ROW_(boxlock_wheel_state), BOXLOCK_FIELD_(boxlock_wheel_state, position),
        BOXLOCK_FIELD_(boxlock_wheel_state, rotation),
        BOXLOCK_FIELD_(boxlock_wheel_state, extension),
        BOXLOCK_FIELD_(boxlock_wheel_state, steering_angle),
        BOXLOCK_FIELD_(boxlock_wheel_state, spin), BOXLOCK_FIELD_(boxlock_wheel_state, grounded),
        BOXLOCK_FIELD_(boxlock_wheel_state, shape_index),
        BOXLOCK_FIELD_(boxlock_wheel_state, entity),
        BOXLOCK_FIELD_(boxlock_wheel_state, material_id),
        BOXLOCK_FIELD_(boxlock_wheel_state, point), BOXLOCK_FIELD_(boxlock_wheel_state, normal),
        BOXLOCK_FIELD_(boxlock_wheel_state, force), BOXLOCK_FIELD_(boxlock_wheel_state, load),
        BOXLOCK_FIELD_(boxlock_wheel_state, forward_slip),
        BOXLOCK_FIELD_(boxlock_wheel_state, side_slip),
        BOXLOCK_FIELD_(boxlock_wheel_state, skidding),
        BOXLOCK_FIELD_(boxlock_wheel_state, reserved),
        BOXLOCK_ROW_(boxlock_draw_options), BOXLOCK_FIELD_(boxlock_draw_options, flags),
        BOXLOCK_FIELD_(boxlock_draw_options, mark_size), BOXLOCK_FIELD_(boxlock_draw_options, min),
        BOXLOCK_FIELD_(boxlock_draw_options, max),
        BOXLOCK_FIELD_(boxlock_draw_options, entity_count),
        BOXLOCK_FIELD_(boxlock_draw_options, reserved),
        BOXLOCK_FIELD_(boxlock_draw_options, entities),
        BOXLOCK_FIELD_(boxlock_draw_options, reserved_pointer),
        BOXLOCK_ROW_(boxlock_line), BOXLOCK_FIELD_(boxlock_line, entity),
        BOXLOCK_FIELD_(boxlock_line, style), BOXLOCK_FIELD_(boxlock_line, color),
        BOXLOCK_FIELD_(boxlock_line, a), BOXLOCK_FIELD_(boxlock_line, b),
        BOXLOCK_ROW_(boxlock_triangle), BOXLOCK_FIELD_(boxlock_triangle, entity),
        BOXLOCK_FIELD_(boxlock_triangle, style), BOXLOCK_FIELD_(boxlock_triangle, color),
        BOXLOCK_FIELD_(boxlock_triangle, a), BOXLOCK_FIELD_(boxlock_triangle, b),
        BOXLOCK_FIELD_(boxlock_triangle, c), BOXLOCK_FIELD_(boxlock_triangle, reserved),
        BOXLOCK_ROW_(boxlock_frame), BOXLOCK_FIELD_(boxlock_frame, alpha),
        BOXLOCK_FIELD_(boxlock_frame, seconds), BOXLOCK_FIELD_(boxlock_frame, half_life),
        BOXLOCK_FIELD_(boxlock_frame, max_correction),
        BOXLOCK_ROW_(boxlock_drawn_body), BOXLOCK_FIELD_(boxlock_drawn_body, entity),
        BOXLOCK_FIELD_(boxlock_drawn_body, pose), BOXLOCK_FIELD_(boxlock_drawn_body, reserved),
        BOXLOCK_ROW_(boxlock_dvec2), BOXLOCK_FIELD_(boxlock_dvec2, x),
        BOXLOCK_FIELD_(boxlock_dvec2, y),
        BOXLOCK_ROW_(boxlock_offer), BOXLOCK_FIELD_(boxlock_offer, value),
        BOXLOCK_FIELD_(boxlock_offer, residual), BOXLOCK_FIELD_(boxlock_offer, fits),
        BOXLOCK_FIELD_(boxlock_offer, reserved),
        BOXLOCK_ROW_(boxlock_bone_box), BOXLOCK_FIELD_(boxlock_bone_box, center),
        BOXLOCK_FIELD_(boxlock_bone_box, axis), BOXLOCK_FIELD_(boxlock_bone_box, half_length),
        BOXLOCK_FIELD_(boxlock_bone_box, half_width),
        BOXLOCK_ROW_(boxlock_ball_joint), BOXLOCK_FIELD_(boxlock_ball_joint, bone),
        BOXLOCK_FIELD_(boxlock_ball_joint, reserved), BOXLOCK_FIELD_(boxlock_ball_joint, cone),
        BOXLOCK_FIELD_(boxlock_ball_joint, lower_twist),
        BOXLOCK_FIELD_(boxlock_ball_joint, upper_twist), BOXLOCK_FIELD_(boxlock_ball_joint, toward),
        BOXLOCK_ROW_(boxlock_skeleton_options), BOXLOCK_FIELD_(boxlock_skeleton_options, dimension),
        BOXLOCK_FIELD_(boxlock_skeleton_options, flags),
        BOXLOCK_FIELD_(boxlock_skeleton_options, first_id),
        BOXLOCK_FIELD_(boxlock_skeleton_options, radius),
        BOXLOCK_FIELD_(boxlock_skeleton_options, shape_count),
        BOXLOCK_FIELD_(boxlock_skeleton_options, ball_joint_count),
        BOXLOCK_FIELD_(boxlock_skeleton_options, reserved),
        BOXLOCK_FIELD_(boxlock_skeleton_options, shapes),
        BOXLOCK_FIELD_(boxlock_skeleton_options, ball_joints),
        BOXLOCK_ROW_(boxlock_joint_drive), BOXLOCK_FIELD_(boxlock_joint_drive, kind),
        BOXLOCK_FIELD_(boxlock_joint_drive, max_torque),
        BOXLOCK_FIELD_(boxlock_joint_drive, seconds), BOXLOCK_FIELD_(boxlock_joint_drive, hertz),
        BOXLOCK_FIELD_(boxlock_joint_drive, damping_ratio),
        BOXLOCK_ROW_(boxlock_dpose), BOXLOCK_FIELD_(boxlock_dpose, position),
        BOXLOCK_FIELD_(boxlock_dpose, x_axis), BOXLOCK_FIELD_(boxlock_dpose, y_axis),
        BOXLOCK_FIELD_(boxlock_dpose, z_axis),
        BOXLOCK_ROW_(boxlock_ground), BOXLOCK_FIELD_(boxlock_ground, up),
        BOXLOCK_FIELD_(boxlock_ground, height), BOXLOCK_FIELD_(boxlock_ground, margin),
        BOXLOCK_ROW_(boxlock_collider), BOXLOCK_FIELD_(boxlock_collider, kind),
        BOXLOCK_FIELD_(boxlock_collider, vertex_count), BOXLOCK_FIELD_(boxlock_collider, radius),
        BOXLOCK_FIELD_(boxlock_collider, length), BOXLOCK_FIELD_(boxlock_collider, half_extents),
        BOXLOCK_FIELD_(boxlock_collider, pose), BOXLOCK_FIELD_(boxlock_collider, vertices),
        BOXLOCK_FIELD_(boxlock_collider, reserved_pointer),
        BOXLOCK_ROW_(boxlock_ground_contact), BOXLOCK_FIELD_(boxlock_ground_contact, collider),
        BOXLOCK_FIELD_(boxlock_ground_contact, support),
        BOXLOCK_FIELD_(boxlock_ground_contact, point),
        BOXLOCK_FIELD_(boxlock_ground_contact, normal),
        BOXLOCK_FIELD_(boxlock_ground_contact, depth),
        BOXLOCK_FIELD_(boxlock_ground_contact, support_point),
        BOXLOCK_FIELD_(boxlock_ground_contact, material_point),
        BOXLOCK_FIELD_(boxlock_ground_contact, offset),
        BOXLOCK_FIELD_(boxlock_ground_contact, body_axis),
        BOXLOCK_FIELD_(boxlock_ground_contact, axis),
        BOXLOCK_FIELD_(boxlock_ground_contact, radius),
        BOXLOCK_FIELD_(boxlock_ground_contact, quarter_turns),
        BOXLOCK_FIELD_(boxlock_ground_contact, reserved),
        BOXLOCK_ROW_(boxlock_support), BOXLOCK_FIELD_(boxlock_support, point),
        BOXLOCK_FIELD_(boxlock_support, about_x), BOXLOCK_FIELD_(boxlock_support, about_y),
        BOXLOCK_FIELD_(boxlock_support, about_z),
    };
    static const boxlock_host host = {BOXLOCK_ABI_VERSION, sizeof rows / sizeof *rows, rows, NULL};
    return &host;
}

#undef BOXLOCK_ROW_
#undef BOXLOCK_FIELD_

#endif
