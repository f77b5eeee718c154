// The table through which Rust calls an engine, and the layouts as this compiler sees them.

#include "engine.h"

_Static_assert(sizeof(float) == 4 && FLT_EVAL_METHOD == 0, "floats must round to 32 bits");
_Static_assert(sizeof(B(Pos)) == sizeof(Vec), "the engine must be built in single precision");
_Static_assert((int)B(_staticBody) == BL_STATIC && (int)B(_kinematicBody) == BL_KINEMATIC &&
                   (int)B(_dynamicBody) == BL_DYNAMIC,
               "body kinds are passed as they are");
_Static_assert(B_CONST(NULL_INDEX) == NONE, "lists end at NONE");
_Static_assert(sizeof(bl_side) == 16 && sizeof(bl_pose) == 28, "records have no padding");
_Static_assert(offsetof(bl_body_state, body) == 64, "a body's digest covers 64 bytes");

// That solver is another simulation. build/target.rs says which targets get portable vectors.
#if (defined(B2_SIMD_NONE) && !defined(BOX2D_DISABLE_SIMD)) ||                                     \
    (defined(B3_SIMD_NONE) && !defined(BOX3D_DISABLE_SIMD))
#error "this target would get upstream's scalar solver"
#endif

#define RECORD(record) {#record, "", _Alignof(record), sizeof(record)},
#define FIELD(record, field)                                                                       \
    {#record, #field, offsetof(record, field), sizeof(((record*)0)->field)},

static const bl_layout layout[] = {
#include "records.h"
};

static const bl_table table = {
    .version = BL_FACADE_VERSION,
    .layout_count = sizeof layout / sizeof *layout,
    .layout = layout,
    .world_create = bl_world_create,
    .world_destroy = bl_world_destroy,
    .world_set_gravity = bl_world_set_gravity,
    .world_explode = bl_world_explode,
    .world_crowded = bl_world_crowded,
    .world_sleeping_groups = bl_world_sleeping_groups,
    .world_step = bl_world_step,
    .world_hashes = bl_world_hashes,
    .bytes_reserve = bl_bytes_reserve,
    .bytes_shrink = bl_bytes_shrink,
    .image_save = bl_image_save,
    .image_load = bl_image_load,
    .portable_write = bl_portable_write,
    .portable_read = bl_portable_read,
    .read_events = bl_read_events,
    .read_pairs = bl_read_pairs,
    .read_overlaps = bl_read_overlaps,
    .read_points = bl_read_points,
    .read_bodies = bl_read_bodies,
    .read_body = bl_read_body,
    .read_mass = bl_read_mass,
    .read_centers = bl_read_centers,
    .read_joint = bl_read_joint,
    .read_bounds = bl_read_bounds,
    .shape_pieces = bl_shape_pieces,
    .geometry_pieces = bl_geometry_pieces,
    .body_create = bl_body_create,
    .body_destroy = bl_body_destroy,
    .body_configure = bl_body_configure,
    .body_update_mass = bl_body_update_mass,
    .body_teleport = bl_body_teleport,
    .body_await_bullets = bl_body_await_bullets,
    .body_set_velocity = bl_body_set_velocity,
    .body_set_target = bl_body_set_target,
    .body_push = bl_body_push,
    .body_set_awake = bl_body_set_awake,
    .body_wake_neighbours = bl_body_wake_neighbours,
    .built_create = bl_built_create,
    .built_destroy = bl_built_destroy,
    .shape_create = bl_shape_create,
    .shape_destroy = bl_shape_destroy,
    .shape_configure = bl_shape_configure,
    .shape_apply_wind = bl_shape_apply_wind,
    .joint_create = bl_joint_create,
    .joint_destroy = bl_joint_destroy,
    .joint_configure = bl_joint_configure,
    .cast = bl_cast,
    .overlap = bl_overlap,
    .pair_cast = bl_pair_cast,
    .pair_distance = bl_pair_distance,
    .wheel_cast = bl_wheel_cast,
    .read_response = bl_read_response,
    .walker_touches = bl_walker_touches,
    .walker_sweep = bl_walker_sweep,
    .read_mobility = bl_read_mobility,
    .read_loads = bl_read_loads,
    .body_keep_apart = bl_body_keep_apart,
    .mover_planes = bl_mover_planes,
    .mover_cast = bl_mover_cast,
    .mover_solve = bl_mover_solve,
};

const bl_table* bl_api(void);

const bl_table* bl_api(void) {
    return &table;
}
