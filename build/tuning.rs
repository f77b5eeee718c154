//! Everything that is compiled otherwise than upstream compiles it. No upstream file is edited.

use super::compiler::Variant;
use super::env::cargo_var;
use super::pins::Engine;
use super::sources::Tree;

/// World slots per engine and variant: one for each of 1,024 sessions, as many again for scratch
/// worlds, and a few for probes. An unused slot is untouched zero pages.
const MAX_WORLDS: u32 = 2 * 1024 + 64;

/// Vector instructions that native/tuning has folders for. A file in one stands in for upstream's of
/// the same name, which it includes. It knows that file line by line, so only the pinned tree gets it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lanes {
    Avx2,
    Neon,
}

impl Lanes {
    pub(crate) fn of(tree: &Tree, variant: Variant) -> Option<Self> {
        match variant {
            _ if !tree.matches_pin() => None,
            Variant::Avx2 => Some(Self::Avx2),
            Variant::Baseline => {
                (cargo_var("CARGO_CFG_TARGET_ARCH") == "aarch64").then_some(Self::Neon)
            }
        }
    }

    /// Relative to native/tuning.
    pub(crate) fn folder(self, engine: Engine) -> String {
        match self {
            Self::Avx2 => format!("{}d/avx2", engine.dimension()),
            Self::Neon => "neon".to_owned(),
        }
    }
}

/// In one upstream file, calls to an engine function go to a function of ours instead.
#[derive(Clone, Copy)]
pub(crate) struct Redirect {
    pub(crate) file: &'static str,
    pub(crate) from: &'static str,
    pub(crate) to: &'static str,
}

const fn redirect(file: &'static str, from: &'static str, to: &'static str) -> Redirect {
    Redirect { file, from, to }
}

const BOX2D: &[Redirect] = &[
    // A tree must not grow too deep within one call.
    redirect("broad_phase.c", "b2DynamicTree_CreateProxy", "bl_shallow_insert"),
    // Sensors that have flown into one heap must not exhaust memory.
    redirect("physics_world.c", "b2OverlapSensors", "bl_overlap_sensors"),
    // The size of a snapshot must not overflow.
    redirect("world_snapshot.c", "b2RecBufAppend", "bl_image_append"),
];

const BOX3D: &[Redirect] = &[
    // A tree must not grow too deep within one call.
    redirect("broad_phase.c", "b3DynamicTree_CreateProxy", "bl_shallow_insert"),
    redirect("compound.c", "b3DynamicTree_CreateProxy", "bl_shallow_insert"),
    // Sensors that have flown into one heap must not exhaust memory.
    redirect("physics_world.c", "b3OverlapSensors", "bl_overlap_sensors"),
    // The size of a snapshot must not overflow.
    redirect("world_snapshot.c", "b3RecBufAppend", "bl_image_append"),
    // Which new pairs a crowded world drops must not depend on thread timing.
    redirect("broad_phase.c", "b3ParallelFor", "bl_serial_for"),
    // A snapshot refers to shared geometry instead of copying and hashing it.
    redirect("world_snapshot.c", "b3RecInternHull", "bl_intern_hull"),
    redirect("world_snapshot.c", "b3RecInternMesh", "bl_intern_mesh"),
    redirect("world_snapshot.c", "b3RecInternHeightField", "bl_intern_height_field"),
    redirect("world_snapshot.c", "b3RecInternCompound", "bl_intern_compound"),
    // Clipping two faces of many corners must not overrun a buffer.
    redirect("convex_manifold.c", "b3ClipPolygon", "bl_bounded_clip"),
    redirect("triangle_manifold.c", "b3ClipPolygon", "bl_bounded_clip"),
    // A wide form must not visit the cells beyond a height field's edge.
    redirect("mesh_contact.c", "b3QueryHeightField", "bl_grid_query"),
    redirect("shape.c", "b3QueryHeightField", "bl_grid_query"),
    redirect("shape.c", "b3OverlapHeightField", "bl_grid_overlap"),
    redirect("shape.c", "b3ShapeCastHeightField", "bl_grid_cast"),
    redirect("shape.c", "b3CollideMoverAndHeightField", "bl_grid_mover"),
    // An overlap must find a compound wherever its body is.
    redirect("shape.c", "b3OverlapCompound", "bl_compound_overlap"),
];

/// The way into native/tuning/3d/avx2/contact_solver.c.
const BOX3D_WIDE: &[Redirect] = &[
    redirect("solver.c", "b3GetWideContactConstraintByteCount", "bl_wide_slot_size"),
    redirect("solver.c", "b3StackAlloc", "bl_wide_stack_alloc"),
    redirect("solver.c", "b3PrepareContacts_Convex", "bl_wide_prepare"),
    redirect("solver.c", "b3WarmStartContacts_Convex", "bl_wide_warm_start"),
    redirect("solver.c", "b3SolveContacts_Convex", "bl_wide_solve"),
    redirect("solver.c", "b3ApplyRestitution_Convex", "bl_wide_restitution"),
    redirect("solver.c", "b3StoreImpulses_Convex", "bl_wide_store"),
];

pub(crate) fn redirects(engine: Engine, lanes: Option<Lanes>) -> Vec<Redirect> {
    match (engine, lanes) {
        (Engine::Box2d, _) => BOX2D.to_vec(),
        (Engine::Box3d, Some(Lanes::Avx2)) => [BOX3D, BOX3D_WIDE].concat(),
        (Engine::Box3d, _) => BOX3D.to_vec(),
    }
}

/// Macros for every file of a library.
pub(crate) fn defines(engine: Engine, lanes: Option<Lanes>) -> Vec<String> {
    let mut defines =
        vec!["-DNDEBUG".to_owned(), format!("-DB{}_MAX_WORLDS={MAX_WORLDS}", engine.dimension())];
    // Without our stand-in, Box2D's 8-lane solver does not give the bits of its 4-lane one.
    if (engine, lanes) == (Engine::Box2d, Some(Lanes::Avx2)) {
        defines.push("-DBOX2D_AVX2".to_owned());
    }
    defines
}
