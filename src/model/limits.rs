//! The bounds on what a session accepts. A value outside them is refused and not clamped, but
//! for a 3D hull, which is trimmed to [`MAX_HULL_CORNERS`] and loses its finest detail.
//!
//! A bound on a vector holds for each component. Later releases may widen a bound.

/// Sessions of one dimension alive at once, in one process. It is 4,096, and 1,024 on a 32-bit target.
pub const MAX_SESSIONS: usize = if cfg!(target_pointer_width = "64") { 4096 } else { 1024 };
/// Bodies in a session.
pub const MAX_BODIES: usize = 250_000;
/// Shapes in a session, counting each segment of a chain.
pub const MAX_SHAPES: usize = 1_000_000;
/// Shapes on one body.
pub const MAX_BODY_SHAPES: usize = 65_536;
/// Joints in a session.
pub const MAX_JOINTS: usize = 250_000;
/// Radial fields in a session.
pub const MAX_FIELDS: usize = 1024;
/// Commands that a timeline holds for later ticks.
pub const MAX_SCHEDULED: usize = 250_000;
/// Pairs of shapes whose bounds overlap. A step that would start with more is refused.
pub const MAX_PAIRS: usize = 2_000_000;
/// Bytes that a [portable](crate::portable) snapshot unpacks to.
pub const MAX_SNAPSHOT_BYTES: usize = 2_000_000_000;

/// Solver threads.
pub const MAX_WORKERS: u32 = 32;
/// Solver sub-steps in a tick.
pub const MAX_SUB_STEPS: u32 = 256;
/// The lowest tick rate, in hertz.
pub const MIN_TICK_RATE: f32 = 1.0;
/// The highest tick rate, and the stiffest spring, in hertz.
pub const MAX_HERTZ: f32 = 1e4;

/// Coordinates and sizes, in metres.
pub const MAX_LENGTH: f32 = 1e6;
/// The smallest radius or half extent of a shape, in metres.
pub const MIN_LENGTH: f32 = 1e-4;
/// The length that a segment, or a link of a chain, must exceed, in metres.
pub const MIN_SEGMENT: f32 = 0.005;
/// Coordinates in a mesh, and lengths of a joint, in metres: Box3D's idea of huge.
pub const MAX_SPAN: f32 = 1e5;
/// Speeds in m/s or rad/s, and accelerations in m/s².
pub const MAX_SPEED: f32 = 1e5;
/// Forces, torques and impulses that are applied to a body, in SI units.
pub const MAX_FORCE: f32 = 1e12;
/// Factors without a unit, and damping rates: friction, restitution, gravity scale and the like.
pub const MAX_FACTOR: f32 = 1e4;
/// The smallest density or mass other than zero.
pub const MIN_MASS: f32 = 1e-6;
/// The largest density or mass.
pub const MAX_MASS: f32 = 1e12;
/// The widest angular limit of a joint, in radians: the engines stop at 0.99π.
pub const MAX_JOINT_ANGLE: f32 = 0.99 * std::f32::consts::PI;

/// Points given for a hull.
pub const MAX_HULL_POINTS: usize = 65_536;
/// Corners of a 2D hull. One with more is refused.
pub const MAX_POLYGON_CORNERS: usize = 8;
/// Corners of a 3D hull. One with more keeps those that stand out farthest.
pub const MAX_HULL_CORNERS: usize = 44;
/// The thickness of a 3D hull or cylinder, as a share of its extent.
pub const MIN_HULL_THICKNESS: f32 = 0.01;
/// How far a corner of a 3D hull must stand out to be kept, as a share of the hull's extent.
pub(crate) const MIN_HULL_DETAIL: f32 = 2e-4;
/// Sides of a cylinder.
pub const MAX_CYLINDER_SIDES: u32 = 32;
/// Vertices or triangles of a mesh, and heights of a height field.
pub const MAX_MESH_ELEMENTS: usize = 4_500_000;
/// Children of a compound.
pub const MAX_COMPOUND_CHILDREN: usize = 65_536;
/// Materials of a shape, its own included.
pub const MAX_MATERIALS: usize = 255;

/// Entities that one move of a character ignores.
pub const MAX_CHARACTER_EXCLUSIONS: usize = 16;
/// Surfaces that one move of a character reports. It leaves out any that it meets after these.
pub const MAX_CHARACTER_HITS: usize = 8;

/// Wheels of a vehicle.
pub const MAX_WHEELS: usize = 32;
/// The position, the size and the travel of a wheel, in metres.
pub const MAX_WHEEL_LENGTH: f32 = 1e3;
/// How far a wheel steers, in radians.
pub const MAX_STEERING: f32 = 1.5;
