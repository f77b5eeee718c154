//! What the library writes for the host.

use super::{boxlock_rotation, boxlock_vec2, boxlock_vec3};

/// A shape, by its body's id and its index on that body.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_shape_ref {
    pub entity: u64,
    /// It stays the same when other shapes are removed.
    pub shape_index: u32,
    /// In a contact, the segment of a chain or the child of a compound. Otherwise 0.
    pub part: u32,
}

/// Where a body is and how it moves: the state that the digest covers.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_body_state {
    pub entity: u64,
    /// `BOXLOCK_KIND_*`.
    pub kind: u32,
    /// 0 for a sleeping, static or disabled body, and otherwise 1.
    pub awake: u32,
    pub position: boxlock_vec3,
    pub rotation: boxlock_rotation,
    /// That of its centre of mass.
    pub linear_velocity: boxlock_vec3,
    pub angular_velocity: boxlock_vec3,
    pub reserved: u32,
}

/// Where a body is: all that a renderer needs, in 40 bytes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_body_pose {
    pub entity: u64,
    pub position: boxlock_vec3,
    pub rotation: boxlock_rotation,
    pub reserved: u32,
}

/// A body of a planar world, as seen in its plane.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_planar_state {
    pub entity: u64,
    pub position: boxlock_vec2,
    /// The unit direction that it faces.
    pub heading: boxlock_vec2,
    pub velocity: boxlock_vec2,
    /// About +y in space.
    pub angular_velocity: f32,
    pub awake: u32,
}

/// Two solid shapes began to touch: `point`, `normal`, `penetration`, `speed`.
pub const BOXLOCK_EVENT_BEGIN: u32 = 1;
/// They struck each other faster than the hit speed: `point`, `normal`, `speed`.
pub const BOXLOCK_EVENT_HIT: u32 = 2;
/// They no longer touch. An end that a command caused comes with the next step.
pub const BOXLOCK_EVENT_END: u32 = 3;
/// `b` entered the sensor `a`.
pub const BOXLOCK_EVENT_SENSOR_BEGIN: u32 = 4;
/// `b` left the sensor `a`.
pub const BOXLOCK_EVENT_SENSOR_END: u32 = 5;
/// `joint` bore its threshold force or torque. The sides are its bodies.
pub const BOXLOCK_EVENT_JOINT_THRESHOLD: u32 = 6;

/// Something that the engine reported in a step. Fields that its kind does not name are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_event {
    /// The step that reported it. The first is 1.
    pub tick: u64,
    /// The sensor in a sensor event, and otherwise the lower side.
    pub a: boxlock_shape_ref,
    pub b: boxlock_shape_ref,
    pub joint: u64,
    /// `BOXLOCK_EVENT_*`. Pass over a kind that you do not know.
    pub kind: u32,
    pub point: boxlock_vec3,
    /// From `a` toward `b`.
    pub normal: boxlock_vec3,
    /// Negative for a gap.
    pub penetration: f32,
    /// How fast they were closing.
    pub speed: f32,
    pub reserved: u32,
}

/// Two shapes whose contact, or sensor overlap, has begun and not yet ended.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_pair {
    /// The sensor in a sensor overlap, and otherwise the lower side.
    pub a: boxlock_shape_ref,
    pub b: boxlock_shape_ref,
}

/// One point at which two shapes touch, as the last step solved it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_contact_point {
    /// The shape of the body that was asked about.
    pub a: boxlock_shape_ref,
    pub b: boxlock_shape_ref,
    pub point: boxlock_vec3,
    /// From `a` toward `b`.
    pub normal: boxlock_vec3,
    /// Negative for a gap.
    pub penetration: f32,
    /// Along the normal, over one step.
    pub impulse: f32,
}

/// What a character's last move came to.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_character_state {
    /// The shape that it stands on, if `grounded`.
    pub ground: boxlock_shape_ref,
    /// How far it really went.
    pub translation: boxlock_vec3,
    pub ground_normal: boxlock_vec3,
    /// 1 if it ended on ground that is not too steep. A rising move never does.
    pub grounded: u32,
    pub reserved: u32,
}

/// How a joint stands, and what it bore in the last step.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_joint_state {
    pub force: boxlock_vec3,
    pub torque: boxlock_vec3,
    /// A revolute joint's angle, a spherical one's twist or a 3D wheel's steering.
    pub angle: f32,
    /// A prismatic joint's travel or a distance joint's length.
    pub translation: f32,
}

/// Where a ray or a moving form meets a shape. All zero for a miss.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct boxlock_hit {
    pub entity: u64,
    pub shape_index: u32,
    /// 1 for a hit.
    pub hit: u32,
    pub point: boxlock_vec3,
    /// Out of the shape, or zero if the cast began inside it.
    pub normal: boxlock_vec3,
    /// How far along the whole segment, from 0 to 1.
    pub fraction: f32,
    pub reserved: u32,
    /// That of the surface there.
    pub material_id: u64,
}

/// A shape inside a capsule.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_capsule_hit {
    pub entity: u64,
    pub shape_index: u32,
    /// From the capsule's start to the nearest point of the shape.
    pub distance: f32,
}

/// How far apart two forms are.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_separation {
    /// 0 if they overlap.
    pub distance: f32,
    /// The first form's nearest point.
    pub point_a: boxlock_vec3,
    /// The second form's nearest point.
    pub point_b: boxlock_vec3,
    /// From the first toward the second. Not meaningful if they overlap.
    pub normal: boxlock_vec3,
}

/// A point or direction of a rig.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_dvec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A bone of a rig, and the revolute joint at its base. It extends along its own x.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_bone {
    /// The index of its parent, or -1 for the root.
    pub parent: i32,
    pub reserved: u32,
    /// From the parent's base to this bone's, in the parent's frame.
    pub offset: boxlock_dvec3,
    pub length: f64,
    /// The joint's axis, in the parent's frame.
    pub axis: boxlock_dvec3,
    /// The joint's lower limit, in turns.
    pub lower: f64,
    /// The joint's upper limit, in turns.
    pub upper: f64,
}

/// Where a posed bone lies. The axes are the columns of its rotation matrix.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct boxlock_bone_pose {
    pub base: boxlock_dvec3,
    pub tip: boxlock_dvec3,
    pub x_axis: boxlock_dvec3,
    pub y_axis: boxlock_dvec3,
    pub z_axis: boxlock_dvec3,
}
