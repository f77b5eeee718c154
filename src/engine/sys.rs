//! Generated from native/facade/facade.h by .ci/bindings. Do not edit.

pub const BL_FACADE_VERSION: u32 = 1;
pub const BL_STATIC: _bindgen_ty_1 = 0;
pub const BL_KINEMATIC: _bindgen_ty_1 = 1;
pub const BL_DYNAMIC: _bindgen_ty_1 = 2;
pub type _bindgen_ty_1 = ::core::ffi::c_uint;
pub const BL_MOVED: _bindgen_ty_2 = -1;
pub const BL_AWAKE: _bindgen_ty_2 = -2;
pub const BL_LOADED: _bindgen_ty_2 = -3;
pub type _bindgen_ty_2 = ::core::ffi::c_int;
pub const BL_FORCE: _bindgen_ty_3 = 0;
pub const BL_IMPULSE: _bindgen_ty_3 = 1;
pub const BL_TORQUE: _bindgen_ty_3 = 2;
pub const BL_ANGULAR_IMPULSE: _bindgen_ty_3 = 3;
pub type _bindgen_ty_3 = ::core::ffi::c_uint;
pub const BL_END: _bindgen_ty_4 = 0;
pub const BL_SENSOR_END: _bindgen_ty_4 = 1;
pub const BL_BEGIN: _bindgen_ty_4 = 2;
pub const BL_SENSOR_BEGIN: _bindgen_ty_4 = 3;
pub const BL_HIT: _bindgen_ty_4 = 4;
pub const BL_JOINT_THRESHOLD: _bindgen_ty_4 = 5;
pub type _bindgen_ty_4 = ::core::ffi::c_uint;
pub const BL_BALL: _bindgen_ty_5 = 0;
pub const BL_BOX: _bindgen_ty_5 = 1;
pub const BL_CAPSULE: _bindgen_ty_5 = 2;
pub const BL_SEGMENT: _bindgen_ty_5 = 3;
pub const BL_CHAIN_SEGMENT: _bindgen_ty_5 = 4;
pub const BL_BUILT: _bindgen_ty_5 = 5;
pub type _bindgen_ty_5 = ::core::ffi::c_uint;
pub const BL_HULL: _bindgen_ty_6 = 0;
pub const BL_CYLINDER: _bindgen_ty_6 = 1;
pub const BL_MESH: _bindgen_ty_6 = 2;
pub const BL_HEIGHT_FIELD: _bindgen_ty_6 = 3;
pub const BL_COMPOUND: _bindgen_ty_6 = 4;
pub const BL_BOX_HULL: _bindgen_ty_6 = 5;
pub type _bindgen_ty_6 = ::core::ffi::c_uint;
pub const BL_DISTANCE: _bindgen_ty_7 = 0;
pub const BL_REVOLUTE: _bindgen_ty_7 = 1;
pub const BL_PRISMATIC: _bindgen_ty_7 = 2;
pub const BL_WELD: _bindgen_ty_7 = 3;
pub const BL_WHEEL: _bindgen_ty_7 = 4;
pub const BL_MOTOR: _bindgen_ty_7 = 5;
pub const BL_FILTER: _bindgen_ty_7 = 6;
pub const BL_SPHERICAL: _bindgen_ty_7 = 7;
pub const BL_PARALLEL: _bindgen_ty_7 = 8;
pub type _bindgen_ty_7 = ::core::ffi::c_uint;
pub const BL_ROUNDED: _bindgen_ty_8 = 0;
pub const BL_POLYHEDRON: _bindgen_ty_8 = 1;
pub const BL_TRIANGLE: _bindgen_ty_8 = 2;
pub type _bindgen_ty_8 = ::core::ffi::c_uint;
pub const BL_ROOMY: _bindgen_ty_9 = 0;
pub const BL_MANY_PAIRS: _bindgen_ty_9 = 1;
pub const BL_MANY_FILTERED: _bindgen_ty_9 = 2;
pub type _bindgen_ty_9 = ::core::ffi::c_uint;
#[repr(C)]
#[derive(Debug)]
pub struct bl_world {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Debug)]
pub struct bl_built {
    _unused: [u8; 0],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_bytes {
    pub data: *mut u8,
    pub size: usize,
    pub capacity: usize,
}
impl Default for bl_bytes {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type bl_keep_page = ::core::option::Option<
    unsafe extern "C" fn(table: *mut ::core::ffi::c_void, page: u32, bytes: *const u8, size: usize),
>;
pub type bl_find_page = ::core::option::Option<
    unsafe extern "C" fn(table: *const ::core::ffi::c_void, page: u32) -> *const u8,
>;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_order {
    pub bodies: *const i32,
    pub shapes: *const i32,
    pub joints: *const i32,
    pub body_count: i32,
    pub shape_count: i32,
    pub joint_count: i32,
}
impl Default for bl_order {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_limits {
    pub bodies: i32,
    pub shapes: i32,
    pub contacts: i32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_pose {
    pub position: [f32; 3usize],
    pub rotation: [f32; 4usize],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_side {
    pub entity: u64,
    pub shape_index: u32,
    pub part: u32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_corrections {
    pub closed_seams: u8,
    pub face_normals: u8,
    pub true_extents: u8,
    pub locked_inertia: u8,
    pub pinned_mass: u8,
    pub firm_characters: u8,
}
pub type bl_task = ::core::option::Option<unsafe extern "C" fn(argument: *mut ::core::ffi::c_void)>;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_crew {
    pub start: ::core::option::Option<
        unsafe extern "C" fn(
            task: bl_task,
            argument: *mut ::core::ffi::c_void,
            context: *mut ::core::ffi::c_void,
        ) -> *mut ::core::ffi::c_void,
    >,
    pub finish: ::core::option::Option<
        unsafe extern "C" fn(started: *mut ::core::ffi::c_void, context: *mut ::core::ffi::c_void),
    >,
    pub context: *mut ::core::ffi::c_void,
}
impl Default for bl_crew {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_world_def {
    pub crew: bl_crew,
    pub gravity: [f32; 3usize],
    pub hit_speed: f32,
    pub restitution_speed: f32,
    pub max_speed: f32,
    pub contact_hertz: f32,
    pub contact_damping_ratio: f32,
    pub contact_speed: f32,
    pub workers: i32,
    pub max_pairs: i32,
    pub sleep: u8,
    pub continuous: u8,
    pub warm_starting: u8,
    pub corrections: bl_corrections,
}
impl Default for bl_world_def {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_explosion {
    pub mask_bits: u64,
    pub center: [f32; 3usize],
    pub impulse: f32,
    pub radius: f32,
    pub falloff: f32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_wind {
    pub velocity: [f32; 3usize],
    pub drag: f32,
    pub lift: f32,
    pub max_speed: f32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_body_def {
    pub gravity_scale: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub sleep_speed: f32,
    pub kind: u8,
    pub bullet: u8,
    pub can_sleep: u8,
    pub enabled: u8,
    pub fast_rotation: u8,
    pub locks: [u8; 6usize],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_body_state {
    pub entity: u64,
    pub pose: bl_pose,
    pub linear_velocity: [f32; 3usize],
    pub angular_velocity: [f32; 3usize],
    pub kind: u16,
    pub awake: u16,
    pub body: i32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_mass {
    pub mass: f32,
    pub center: [f32; 3usize],
    pub inertia: [[f32; 3usize]; 3usize],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_center {
    pub entity: u64,
    pub point: [f32; 3usize],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_geometry {
    pub built: *const bl_built,
    pub pose: bl_pose,
    pub a: [f32; 3usize],
    pub b: [f32; 3usize],
    pub before: [f32; 3usize],
    pub after: [f32; 3usize],
    pub radius: f32,
    pub kind: u32,
}
impl Default for bl_geometry {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_recipe {
    pub items: *const ::core::ffi::c_void,
    pub indices: *const u32,
    pub materials: *const u8,
    pub item_count: i32,
    pub index_count: i32,
    pub columns: i32,
    pub kind: u32,
    pub size: [f32; 3usize],
    pub range: [f32; 2usize],
    pub pose: bl_pose,
    pub median_split: u8,
}
impl Default for bl_recipe {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_material {
    pub id: u64,
    pub friction: f32,
    pub restitution: f32,
    pub rolling_resistance: f32,
    pub surface_velocity: [f32; 3usize],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_shape_def {
    pub category_bits: u64,
    pub mask_bits: u64,
    pub material: bl_material,
    pub extra_materials: *const bl_material,
    pub extra_count: i32,
    pub group: i32,
    pub density: f32,
    pub one_way: [f32; 3usize],
    pub sensor: u8,
    pub contact_events: u8,
    pub hit_events: u8,
    pub sensor_events: u8,
}
impl Default for bl_shape_def {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_axis {
    pub lower: f32,
    pub upper: f32,
    pub hertz: f32,
    pub damping_ratio: f32,
    pub target: f32,
    pub max_spring: f32,
    pub speed: f32,
    pub max_motor: f32,
    pub limit: u8,
    pub spring: u8,
    pub motor: u8,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_joint_def {
    pub frame_a: bl_pose,
    pub frame_b: bl_pose,
    pub first: bl_axis,
    pub second: bl_axis,
    pub linear_velocity: [f32; 3usize],
    pub angular_velocity: [f32; 3usize],
    pub target_rotation: [f32; 4usize],
    pub constraint_hertz: f32,
    pub constraint_damping_ratio: f32,
    pub force_threshold: f32,
    pub torque_threshold: f32,
    pub kind: u8,
    pub collide_connected: u8,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_joint_state {
    pub force: [f32; 3usize],
    pub torque: [f32; 3usize],
    pub angle: f32,
    pub translation: f32,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_contact {
    pub a: bl_side,
    pub b: bl_side,
    pub key: u64,
    pub point: [f32; 3usize],
    pub normal: [f32; 3usize],
    pub penetration: f32,
    pub speed: f32,
    pub impulse: f32,
    pub kind: u32,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_convex {
    pub points: *const [f32; 3usize],
    pub count: i32,
    pub radius: f32,
    pub origin: [f32; 3usize],
}
impl Default for bl_convex {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_scope {
    pub category_bits: u64,
    pub mask_bits: u64,
    pub exclude: *const u64,
    pub exclude_count: usize,
    pub include_sensors: u8,
}
impl Default for bl_scope {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_hit {
    pub side: bl_side,
    pub point: [f32; 3usize],
    pub normal: [f32; 3usize],
    pub value: f32,
    pub material_id: u64,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_walker {
    pub form: bl_convex,
    pub scope: bl_scope,
    pub eye: [f32; 3usize],
    pub min_mass: f32,
    pub group: i32,
    pub body: i32,
    pub carrier: i32,
    pub ignores_one_way: u8,
    pub is_crossing: u8,
}
impl Default for bl_walker {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_touch {
    pub side: bl_side,
    pub point: [f32; 3usize],
    pub normal: [f32; 3usize],
    pub velocity: [f32; 3usize],
    pub belt: [f32; 3usize],
    pub gap: f32,
    pub mass: f32,
    pub kind: u8,
    pub is_one_way: u8,
    pub is_one_sided: u8,
    pub is_straddled: u8,
    pub is_face: u8,
    pub is_inside: u8,
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_wheel {
    pub tyre: bl_convex,
    pub category_bits: u64,
    pub mask_bits: u64,
    pub group: i32,
    pub chassis: i32,
    pub bottom: [f32; 3usize],
    pub translation: [f32; 3usize],
}
impl Default for bl_wheel {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_ground {
    pub hit: bl_hit,
    pub body: i32,
    pub friction: f32,
    pub surface_velocity: [f32; 3usize],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_response {
    pub center: [f32; 3usize],
    pub force: [f32; 3usize],
    pub torque: [f32; 3usize],
    pub inverse_inertia: [[f32; 3usize]; 3usize],
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_separation {
    pub point_a: [f32; 3usize],
    pub point_b: [f32; 3usize],
    pub normal: [f32; 3usize],
    pub distance: f32,
    pub overlap: u8,
}
#[repr(C)]
#[derive(Default, Copy, Clone)]
pub struct bl_box {
    pub min: [f32; 3usize],
    pub max: [f32; 3usize],
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_piece {
    pub points: *const f32,
    pub faces: *const i32,
    pub count: i32,
    pub faces_length: i32,
    pub radius: f32,
    pub kind: u32,
}
impl Default for bl_piece {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
pub type bl_take_piece = ::core::option::Option<
    unsafe extern "C" fn(sink: *mut ::core::ffi::c_void, piece: *const bl_piece),
>;
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_layout {
    pub record: *const ::core::ffi::c_char,
    pub field: *const ::core::ffi::c_char,
    pub position: usize,
    pub size: usize,
}
impl Default for bl_layout {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}
#[repr(C)]
#[derive(Copy, Clone)]
pub struct bl_table {
    pub version: u32,
    pub layout_count: u32,
    pub layout: *const bl_layout,
    pub world_create:
        ::core::option::Option<unsafe extern "C" fn(def: *const bl_world_def) -> *mut bl_world>,
    pub world_destroy: ::core::option::Option<unsafe extern "C" fn(world: *mut bl_world)>,
    pub world_set_gravity:
        ::core::option::Option<unsafe extern "C" fn(world: *mut bl_world, gravity: *const f32)>,
    pub world_explode: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, explosion: *const bl_explosion),
    >,
    pub world_crowded:
        ::core::option::Option<unsafe extern "C" fn(world: *const bl_world) -> ::core::ffi::c_int>,
    pub world_sleeping_groups:
        ::core::option::Option<unsafe extern "C" fn(world: *const bl_world) -> ::core::ffi::c_int>,
    pub world_step: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, seconds: f32, sub_steps: ::core::ffi::c_int),
    >,
    pub world_hashes: ::core::option::Option<
        unsafe extern "C" fn(world: *const bl_world, count: *mut ::core::ffi::c_int) -> *mut u64,
    >,
    pub bytes_reserve:
        ::core::option::Option<unsafe extern "C" fn(bytes: *mut bl_bytes, capacity: usize)>,
    pub bytes_shrink: ::core::option::Option<unsafe extern "C" fn(bytes: *mut bl_bytes)>,
    pub image_save: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            recent: *mut bl_bytes,
            keep: bl_keep_page,
            table: *mut ::core::ffi::c_void,
        ),
    >,
    pub image_load: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            recent: *const u8,
            different: *const u32,
            count: usize,
            find: bl_find_page,
            table: *const ::core::ffi::c_void,
        ),
    >,
    pub portable_write: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            order: *const bl_order,
            limits: *const bl_limits,
            structure: *mut bl_bytes,
            mantissas: *mut bl_bytes,
        ) -> *const ::core::ffi::c_char,
    >,
    pub portable_read: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            states: *const bl_body_state,
            enabled: *const u8,
            limits: *const bl_limits,
            structure: *const bl_bytes,
            mantissas: *const bl_bytes,
        ) -> *const ::core::ffi::c_char,
    >,
    pub read_events: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            stepped: ::core::ffi::c_int,
            out: *mut bl_contact,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_pairs: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            out: *mut bl_contact,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_overlaps: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            out: *mut bl_contact,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_points: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            body: ::core::ffi::c_int,
            out: *mut bl_contact,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_bodies: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            group: ::core::ffi::c_int,
            out: *mut bl_body_state,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_body: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            body: ::core::ffi::c_int,
            out: *mut bl_body_state,
        ),
    >,
    pub read_mass: ::core::option::Option<
        unsafe extern "C" fn(world: *const bl_world, body: ::core::ffi::c_int, out: *mut bl_mass),
    >,
    pub read_centers: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            point: *const f32,
            radius: f32,
            out: *mut bl_center,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub read_joint: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            joint: ::core::ffi::c_int,
            out: *mut bl_joint_state,
        ),
    >,
    pub read_bounds: ::core::option::Option<
        unsafe extern "C" fn(world: *const bl_world, shape: ::core::ffi::c_int, out: *mut bl_box),
    >,
    pub shape_pieces: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            shape: ::core::ffi::c_int,
            region: *const bl_box,
            take: bl_take_piece,
            sink: *mut ::core::ffi::c_void,
        ),
    >,
    pub geometry_pieces: ::core::option::Option<
        unsafe extern "C" fn(
            geometry: *const bl_geometry,
            take: bl_take_piece,
            sink: *mut ::core::ffi::c_void,
        ),
    >,
    pub body_create: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            entity: u64,
            def: *const bl_body_def,
            pose: *const bl_pose,
            awake: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub body_destroy: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, body: ::core::ffi::c_int),
    >,
    pub body_configure: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            def: *const bl_body_def,
        ),
    >,
    pub body_update_mass: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, body: ::core::ffi::c_int, mass: *const bl_mass),
    >,
    pub body_teleport: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, body: ::core::ffi::c_int, pose: *const bl_pose),
    >,
    pub body_await_bullets: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, body: ::core::ffi::c_int, position: *const f32),
    >,
    pub body_set_velocity: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            linear: *const f32,
            angular: *const f32,
        ),
    >,
    pub body_set_target: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            pose: *const bl_pose,
            seconds: f32,
        ),
    >,
    pub body_push: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            kind: ::core::ffi::c_int,
            value: *const f32,
            point: *const f32,
        ),
    >,
    pub body_set_awake: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            awake: ::core::ffi::c_int,
            restart_timer: ::core::ffi::c_int,
        ),
    >,
    pub body_wake_neighbours: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, body: ::core::ffi::c_int),
    >,
    pub built_create:
        ::core::option::Option<unsafe extern "C" fn(recipe: *const bl_recipe) -> *mut bl_built>,
    pub built_destroy: ::core::option::Option<unsafe extern "C" fn(built: *mut bl_built)>,
    pub shape_create: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            side: *const bl_side,
            def: *const bl_shape_def,
            geometry: *const bl_geometry,
        ) -> ::core::ffi::c_int,
    >,
    pub shape_destroy: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, shape: ::core::ffi::c_int),
    >,
    pub shape_configure: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            shape: ::core::ffi::c_int,
            def: *const bl_shape_def,
        ),
    >,
    pub shape_apply_wind: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, shape: ::core::ffi::c_int, wind: *const bl_wind),
    >,
    pub joint_create: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body_a: ::core::ffi::c_int,
            body_b: ::core::ffi::c_int,
            def: *const bl_joint_def,
        ) -> ::core::ffi::c_int,
    >,
    pub joint_destroy: ::core::option::Option<
        unsafe extern "C" fn(world: *mut bl_world, joint: ::core::ffi::c_int),
    >,
    pub joint_configure: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            joint: ::core::ffi::c_int,
            def: *const bl_joint_def,
        ),
    >,
    pub cast: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            convex: *const bl_convex,
            translation: *const f32,
            max_fraction: f32,
            scope: *const bl_scope,
            nearest: ::core::ffi::c_int,
            out: *mut bl_hit,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub overlap: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            convex: *const bl_convex,
            scope: *const bl_scope,
            measure: ::core::ffi::c_int,
            out: *mut bl_hit,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub pair_cast: ::core::option::Option<
        unsafe extern "C" fn(
            moving: *const bl_convex,
            translation: *const f32,
            fixed: *const bl_convex,
            out: *mut bl_hit,
        ) -> ::core::ffi::c_int,
    >,
    pub pair_distance: ::core::option::Option<
        unsafe extern "C" fn(a: *const bl_convex, b: *const bl_convex, out: *mut bl_separation),
    >,
    pub wheel_cast: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            wheel: *const bl_wheel,
            out: *mut bl_ground,
        ) -> ::core::ffi::c_int,
    >,
    pub read_response: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            body: ::core::ffi::c_int,
            out: *mut bl_response,
        ),
    >,
    pub walker_touches: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            walker: *const bl_walker,
            margin: f32,
            velocity: *const f32,
            seconds: f32,
            out: *mut bl_touch,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub walker_sweep: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            walker: *const bl_walker,
            translation: *const f32,
        ) -> f32,
    >,
    pub read_mobility: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            body: ::core::ffi::c_int,
            point: *const f32,
            direction: *const f32,
            velocity: *mut f32,
        ) -> f32,
    >,
    pub read_loads: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            body: ::core::ffi::c_int,
            out: *mut bl_contact,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub body_keep_apart: ::core::option::Option<
        unsafe extern "C" fn(
            world: *mut bl_world,
            body: ::core::ffi::c_int,
            other: ::core::ffi::c_int,
        ),
    >,
    pub mover_planes: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            mover: *const bl_convex,
            scope: *const bl_scope,
            footing: *const bl_side,
            out: *mut bl_hit,
            capacity: ::core::ffi::c_int,
        ) -> ::core::ffi::c_int,
    >,
    pub mover_cast: ::core::option::Option<
        unsafe extern "C" fn(
            world: *const bl_world,
            mover: *const bl_convex,
            translation: *const f32,
            scope: *const bl_scope,
        ) -> f32,
    >,
    pub mover_solve: ::core::option::Option<
        unsafe extern "C" fn(
            planes: *const bl_hit,
            count: ::core::ffi::c_int,
            translation: *mut f32,
        ),
    >,
}
impl Default for bl_table {
    fn default() -> Self {
        let mut s = ::core::mem::MaybeUninit::<Self>::uninit();
        unsafe {
            ::core::ptr::write_bytes(s.as_mut_ptr(), 0, 1);
            s.assume_init()
        }
    }
}

super::layout::records! {
    bl_bytes { data size capacity }
    bl_order { bodies shapes joints body_count shape_count joint_count }
    bl_limits { bodies shapes contacts }
    bl_pose { position rotation }
    bl_side { entity shape_index part }
    bl_corrections { closed_seams face_normals true_extents locked_inertia pinned_mass firm_characters }
    bl_crew { start finish context }
    bl_world_def { crew gravity hit_speed restitution_speed max_speed contact_hertz contact_damping_ratio contact_speed workers max_pairs sleep continuous warm_starting corrections }
    bl_explosion { mask_bits center impulse radius falloff }
    bl_wind { velocity drag lift max_speed }
    bl_body_def { gravity_scale linear_damping angular_damping sleep_speed kind bullet can_sleep enabled fast_rotation locks }
    bl_body_state { entity pose linear_velocity angular_velocity kind awake body }
    bl_mass { mass center inertia }
    bl_center { entity point }
    bl_geometry { built pose a b before after radius kind }
    bl_recipe { items indices materials item_count index_count columns kind size range pose median_split }
    bl_material { id friction restitution rolling_resistance surface_velocity }
    bl_shape_def { category_bits mask_bits material extra_materials extra_count group density one_way sensor contact_events hit_events sensor_events }
    bl_axis { lower upper hertz damping_ratio target max_spring speed max_motor limit spring motor }
    bl_joint_def { frame_a frame_b first second linear_velocity angular_velocity target_rotation constraint_hertz constraint_damping_ratio force_threshold torque_threshold kind collide_connected }
    bl_joint_state { force torque angle translation }
    bl_contact { a b key point normal penetration speed impulse kind }
    bl_convex { points count radius origin }
    bl_scope { category_bits mask_bits exclude exclude_count include_sensors }
    bl_hit { side point normal value material_id }
    bl_walker { form scope eye min_mass group body carrier ignores_one_way is_crossing }
    bl_touch { side point normal velocity belt gap mass kind is_one_way is_one_sided is_straddled is_face is_inside }
    bl_wheel { tyre category_bits mask_bits group chassis bottom translation }
    bl_ground { hit body friction surface_velocity }
    bl_response { center force torque inverse_inertia }
    bl_separation { point_a point_b normal distance overlap }
    bl_box { min max }
    bl_piece { points faces count faces_length radius kind }
    bl_layout { record field position size }
    bl_table { version layout_count layout world_create world_destroy world_set_gravity world_explode world_crowded world_sleeping_groups world_step world_hashes bytes_reserve bytes_shrink image_save image_load portable_write portable_read read_events read_pairs read_overlaps read_points read_bodies read_body read_mass read_centers read_joint read_bounds shape_pieces geometry_pieces body_create body_destroy body_configure body_update_mass body_teleport body_await_bullets body_set_velocity body_set_target body_push body_set_awake body_wake_neighbours built_create built_destroy shape_create shape_destroy shape_configure shape_apply_wind joint_create joint_destroy joint_configure cast overlap pair_cast pair_distance wheel_cast read_response walker_touches walker_sweep read_mobility read_loads body_keep_apart mover_planes mover_cast mover_solve }
}
