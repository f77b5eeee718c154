// The laws of the engine, each measured by a probe. docs/laws.md says how to add one.

#include "stage.h"

// In this order, since later probes use scenes of earlier ones.
#include "queries.inl"

#include "contacts.inl"

#include "bodies.inl"

#include "worlds.inl"

#include "faults.inl"

// clang-format off
static const Law* const LAWS[] = {
    &overlap_slop, &capsule_overlap, &cast_slop, &cast_from_contact, &callback_order,
    &queries_see_sensors, &ray_from_inside, &enlarged_bounds, &one_sided_ground, &short_capsule,
    &approximate_trigonometry, &shape_defaults,
    &begin_after_step, &restitution, &hit_speed, &group_filter, &end_lifetime,
    &end_of_removed_shape, &filter_change, &joint_over_contact, &joint_removal, &recycled_contact,
    &generation_wrap, &pair_capacity, &bullet_event, &fleeing_target, &continuous_collision,
    &move_event_pose, &mass_by_hand, &joint_reaction, &total_impulse,
    &torque_lifetime, &torque_while_static, &off_center_shape, &massless_body, &speed_limit,
    &finite_input_overflows, &denormal_velocity, &revolute_limits, &slow_kinematic_body,
    &teleported_sleeper, &kind_change, &gravity_change, &static_into_sleeper, &teleported_anchor,
    &replay, &restore_is_exact, &restore_and_queued_ends, &restore_and_ids, &world_ownership,
    &tree_height,
    &fault_locked_axis, &fault_bounce_height, &fault_ghost_bump, &fault_sunken_capsule,
    &fault_thin_plank, &fault_creeping_ball, &fault_fast_wheel,
#if BL_DIMENSION == 2
    &degenerate_hull, &chain_events,
#else
    &borrowed_geometry, &first_pairs_of_compound, &rounded_heights, &kind_change_locks_world,
    &fault_spinning_top,
#endif
};
// clang-format on

// No probe needs more than two worlds at once.
static bool has_room(void) {
    bool bl_reserve_worlds(void);
    if (!bl_reserve_worlds()) {
        return false;
    }
    B(WorldDef) def = B(DefaultWorldDef)();
    B(WorldId) first = B(CreateWorld)(&def);
    if (!B(World_IsValid)(first)) {
        return false;
    }
    world = B(CreateWorld)(&def);
    bool room = B(World_IsValid)(world);
    close_world();
    B(DestroyWorld)(first);
    return room;
}

int bl_probe(uint32_t index, bl_finding* out) {
    if (index >= sizeof LAWS / sizeof *LAWS) {
        return BL_NO_MORE_LAWS;
    }
    if (!has_room()) {
        return BL_NO_ROOM;
    }
    const Law* law = LAWS[index];
    *out =
        (bl_finding){.name = law->name, .statement = law->statement, .workaround = law->workaround};
    finding = out;
    law->probe();
    close_world();
    return BL_FOUND;
}
