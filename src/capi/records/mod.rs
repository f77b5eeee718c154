//! The header's structs and constants. None may change once released: see `docs/c-abi.md`.
//!
//! Pointers come in pairs, so that a record has no padding on a 32-bit target either. Kinds count
//! from 1, so that a record that was only zeroed is refused, and no flag is set by default.

mod base;
mod bodies;
mod characters;
mod commands;
mod draw;
mod forms;
mod ground;
mod joints;
mod results;
mod rigs;
mod vehicles;

use std::borrow::Cow;

pub(super) use self::{
    base::*, bodies::*, characters::*, commands::*, draw::*, forms::*, ground::*, joints::*,
    results::*, rigs::*, vehicles::*,
};
use super::layout::{Field, Record, size_of_field, table};

table! {
    boxlock_layout { record field offset size }
    boxlock_host { abi_version layout_count layout build_id }
    boxlock_vec2 { x y }
    boxlock_vec3 { x y z }
    boxlock_rotation { x y z w }
    boxlock_pose { position rotation }
    boxlock_config {
        dimension flags gravity tick_rate sub_steps workers hit_speed restitution_speed max_speed
        contact_hertz contact_damping_ratio contact_speed history_ticks history_bytes
    }
    boxlock_query_options { category_bits mask_bits tick flags exclude_count exclude reserved }
    boxlock_geometry {
        kind radius center rotation half_extents a b half_height sides point_count triangle_count
        points triangles
    }
    boxlock_shape {
        geometry flags density friction restitution rolling_resistance surface_velocity one_way
        group category_bits mask_bits material_id
    }
    boxlock_body {
        kind flags locks position rotation linear_velocity angular_velocity gravity_scale
        linear_damping angular_damping sleep_speed
    }
    boxlock_body_change {
        changes set_flags clear_flags kind locks gravity_scale linear_damping angular_damping
        sleep_speed
    }
    boxlock_joint {
        kind flags entity_a entity_b frame_a frame_b target lower upper cone_limit hertz
        damping_ratio motor_speed motor_max constraint_hertz constraint_damping_ratio
        force_threshold torque_threshold
    }
    boxlock_character_move { translation up max_slope snap }
    boxlock_field { center strength radius }
    boxlock_explosion { center impulse radius falloff mask_bits }
    boxlock_wind { velocity drag lift max_speed }
    boxlock_command {
        kind given id position rotation linear angular shape_index shape_count reserved shapes data
    }
    boxlock_shape_ref { entity shape_index part }
    boxlock_body_state {
        entity kind awake position rotation linear_velocity angular_velocity reserved
    }
    boxlock_body_pose { entity position rotation reserved }
    boxlock_planar_state { entity position heading velocity angular_velocity awake }
    boxlock_event { tick a b joint kind point normal penetration speed reserved }
    boxlock_pair { a b }
    boxlock_contact_point { a b point normal penetration impulse }
    boxlock_character_state { ground translation ground_normal grounded reserved }
    boxlock_joint_state { force torque angle translation }
    boxlock_hit { entity shape_index hit point normal fraction reserved material_id }
    boxlock_capsule_hit { entity shape_index distance }
    boxlock_separation { distance point_a point_b normal }
    boxlock_draw_options { flags mark_size min max entity_count reserved entities reserved_pointer }
    boxlock_line { entity style color a b }
    boxlock_triangle { entity style color a b c reserved }
    boxlock_frame { alpha seconds half_life max_correction }
    boxlock_drawn_body { entity pose reserved }
    boxlock_dvec3 { x y z }
    boxlock_bone { parent reserved offset length axis lower upper }
    boxlock_bone_pose { base tip x_axis y_axis z_axis }
    boxlock_character_walk {
        motion flags step_height mass strength exclude_count reserved category_bits mask_bits exclude
        reserved_pointer
    }
    boxlock_character_report { state ground_velocity velocity crushed hit_count }
    boxlock_character_hit { shape point normal }
    boxlock_wheel {
        flags position radius width travel hertz damping_ratio steering drive brake friction
        stiffness
    }
    boxlock_vehicle {
        flags forward up acceleration power top_speed reverse_speed braking coasting drag downforce
        steering_speed anti_roll roll_center air_damping group wheel_count reserved category_bits
        mask_bits wheels reserved_pointer
    }
    boxlock_vehicle_controls { throttle steering brake flags }
    boxlock_vehicle_state { controls steering speed grounded wheel_count }
    boxlock_wheel_state {
        position rotation extension steering_angle spin grounded shape_index entity material_id
        point normal force load forward_slip side_slip skidding reserved
    }
    boxlock_mass { mass center inertia_x inertia_y inertia_z }
    boxlock_material { friction restitution rolling_resistance surface_velocity material_id }
    boxlock_materials { extra_count index_count extras indices }
    boxlock_height_field { columns height_count hole_count scale lowest highest heights holes }
    boxlock_shape_change { changes material_index material density group category_bits mask_bits }
    boxlock_full_joint {
        joint extras lower_spring_force upper_spring_force angular_hertz angular_damping_ratio
        target_rotation linear_velocity angular_velocity max_force max_torque max_spring_force
        max_spring_torque steering_angle steering_hertz steering_damping_ratio max_steering_torque
        lower_steering upper_steering reserved
    }
    boxlock_scheduled { tick id kind status }
    boxlock_dvec2 { x y }
    boxlock_offer { value residual fits reserved }
    boxlock_bone_box { center axis half_length half_width }
    boxlock_ball_joint { bone reserved cone lower_twist upper_twist toward }
    boxlock_skeleton_options {
        dimension flags first_id radius shape_count ball_joint_count reserved shapes ball_joints
    }
    boxlock_joint_drive { kind max_torque seconds hertz damping_ratio }
    boxlock_dpose { position x_axis y_axis z_axis }
    boxlock_ground { up height margin }
    boxlock_collider { kind vertex_count radius length half_extents pose vertices reserved_pointer }
    boxlock_ground_contact {
        collider support point normal depth support_point material_point offset body_axis axis
        radius quarter_turns reserved
    }
    boxlock_support { point about_x about_y about_z }
}
