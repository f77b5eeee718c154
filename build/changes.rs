//! Everything that is compiled otherwise than upstream compiles it. No upstream file is edited.

use std::path::{Path, PathBuf};

use super::compiler::Variant;
use super::env::{Result, cargo_var};
use super::files;
use super::pins::Engine;
use super::sources::Tree;

/// World slots per engine and variant: one for each session that `limits::MAX_SESSIONS` allows, as
/// many again for scratch worlds, and a few for probes.
fn max_worlds() -> u32 {
    let sessions = if cargo_var("CARGO_CFG_TARGET_POINTER_WIDTH") == "64" { 4096 } else { 1024 };
    2 * sessions + 64
}

/// Vector instructions for which files of ours stand in for upstream's. Such a file knows upstream's
/// closely, so only the pinned tree gets it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lanes {
    Avx2,
    Neon,
    /// WebAssembly's, for Box3D alone.
    Simd128,
}

impl Lanes {
    pub(crate) fn of(tree: &Tree, variant: Variant) -> Option<Self> {
        match variant {
            _ if !tree.matches_pin() => None,
            Variant::Avx2 => Some(Self::Avx2),
            Variant::Baseline => match (&*cargo_var("CARGO_CFG_TARGET_ARCH"), tree.engine) {
                ("aarch64", _) => Some(Self::Neon),
                ("wasm32", Engine::Box3d) => Some(Self::Simd128),
                _ => None,
            },
        }
    }

    pub(crate) fn stand_ins(self, engine: Engine, native: &Path) -> Result<Vec<PathBuf>> {
        let speed = native.join("speed");
        Ok(match self {
            Self::Avx2 => {
                let own = speed.join(format!("{}d", engine.dimension()));
                [files::c_files(&speed)?, files::c_files(&own)?].concat()
            }
            Self::Neon => files::c_files(&native.join("guards/neon"))?,
            Self::Simd128 => vec![speed.join("3d/contact_solver.c")],
        })
    }
}

/// Upstream's recorder and its own snapshots, which only boxlock's tests use.
pub(crate) const UNUSED: [&str; 3] = ["recording.c", "recording_replay.c", "world_snapshot.c"];

/// The upstream files that a file of ours includes, and so is compiled in place of.
pub(crate) fn included_sources(file: &Path) -> Result<Vec<String>> {
    let text = files::read(file)?;
    let names =
        text.lines().filter_map(|line| line.trim().strip_prefix("#include <")?.strip_suffix('>'));
    Ok(names.filter(|name| name.ends_with(".c")).map(str::to_owned).collect())
}

/// In one upstream file, an engine function has another name. Where the file only calls it, the calls
/// go to a function of ours. Where the file defines it, ours takes its name and every outside call.
#[derive(Clone, Copy)]
pub(crate) struct Redirect {
    pub(crate) file: &'static str,
    /// Without its `b2` or `b3`.
    pub(crate) from: &'static str,
    pub(crate) to: &'static str,
}

const fn redirect(file: &'static str, from: &'static str, to: &'static str) -> Redirect {
    Redirect { file, from, to }
}

const BOTH: &[Redirect] = &[
    // A snapshot must know what has changed, and a tree must not grow too deep within one call.
    redirect("id_pool.c", "AllocId", "bl_upstream_AllocId"),
    redirect("id_pool.c", "FreeId", "bl_upstream_FreeId"),
    redirect("contact.c", "DestroyContact", "bl_upstream_DestroyContact"),
    redirect("solver_set.c", "WakeSolverSet", "bl_upstream_WakeSolverSet"),
    redirect("solver_set.c", "TrySleepIsland", "bl_upstream_TrySleepIsland"),
    redirect("solver_set.c", "TransferBody", "bl_upstream_TransferBody"),
    redirect("solver_set.c", "TransferJoint", "bl_upstream_TransferJoint"),
    redirect("broad_phase.c", "CreateContact", "bl_create_contact"),
    redirect("broad_phase.c", "DynamicTree_CreateProxy", "bl_tree_insert"),
    redirect("broad_phase.c", "DynamicTree_DestroyProxy", "bl_tree_remove"),
    redirect("broad_phase.c", "DynamicTree_MoveProxy", "bl_tree_move"),
    redirect("broad_phase.c", "DynamicTree_Rebuild", "bl_tree_rebuild"),
    // Sensors that have flown into one heap must not exhaust memory.
    redirect("physics_world.c", "OverlapSensors", "bl_overlap_sensors"),
    // Only the sensors near what has moved are updated.
    redirect("sensor.c", "ParallelFor", "bl_sensors_for"),
];

const BOX3D: &[Redirect] = &[
    redirect("compound.c", "DynamicTree_CreateProxy", "bl_tree_insert"),
    // Snapshots point at hulls, so a world must not free them.
    redirect("shape.c", "AddHullToDatabase", "bl_take_hull"),
    redirect("shape.c", "RemoveHullFromDatabase", "bl_release_hull"),
    // Clipping two faces of many corners must not overrun a buffer.
    redirect("convex_manifold.c", "ClipPolygon", "bl_bounded_clip"),
    redirect("triangle_manifold.c", "ClipPolygon", "bl_bounded_clip"),
    // A wide form must not visit the cells beyond a height field's edge.
    redirect("mesh_contact.c", "QueryHeightField", "bl_grid_query"),
    redirect("shape.c", "QueryHeightField", "bl_grid_query"),
    redirect("shape.c", "OverlapHeightField", "bl_grid_overlap"),
    redirect("shape.c", "ShapeCastHeightField", "bl_grid_cast"),
    redirect("shape.c", "CollideMoverAndHeightField", "bl_grid_mover"),
    // An overlap must find a compound wherever its body is.
    redirect("shape.c", "OverlapCompound", "bl_compound_overlap"),
];

/// Which new pairs a crowded world drops must not depend on thread timing. With AVX2,
/// native/speed/broad_phase.c sees to that.
const BOX3D_SERIAL: &[Redirect] = &[redirect("broad_phase.c", "ParallelFor", "bl_serial_for")];

/// For native/speed/clock.c.
const NO_CLOCK: &[Redirect] = &[
    redirect("timer.c", "GetTicks", "bl_upstream_GetTicks"),
    redirect("timer.c", "GetMilliseconds", "bl_upstream_GetMilliseconds"),
    redirect("timer.c", "GetMillisecondsAndReset", "bl_upstream_GetMillisecondsAndReset"),
];

/// The way into native/speed/3d/contact_solver.c.
const BOX3D_WIDE: &[Redirect] = &[
    redirect("solver.c", "GetWideContactConstraintByteCount", "bl_wide_slot_size"),
    redirect("solver.c", "StackAlloc", "bl_wide_stack_alloc"),
    redirect("solver.c", "PrepareContacts_Convex", "bl_wide_prepare"),
    redirect("solver.c", "WarmStartContacts_Convex", "bl_wide_warm_start"),
    redirect("solver.c", "SolveContacts_Convex", "bl_wide_solve"),
    redirect("solver.c", "ApplyRestitution_Convex", "bl_wide_restitution"),
    redirect("solver.c", "StoreImpulses_Convex", "bl_wide_store"),
];

pub(crate) fn redirects(engine: Engine, lanes: Option<Lanes>) -> Vec<Redirect> {
    match (engine, lanes) {
        (Engine::Box2d, Some(Lanes::Avx2)) => [BOTH, NO_CLOCK].concat(),
        (Engine::Box2d, _) => BOTH.to_vec(),
        (Engine::Box3d, Some(Lanes::Avx2)) => [BOTH, BOX3D, BOX3D_WIDE, NO_CLOCK].concat(),
        (Engine::Box3d, Some(Lanes::Simd128)) => [BOTH, BOX3D, BOX3D_WIDE, BOX3D_SERIAL].concat(),
        (Engine::Box3d, _) => [BOTH, BOX3D, BOX3D_SERIAL].concat(),
    }
}

/// Macros for every file of a library.
pub(crate) fn defines(engine: Engine, lanes: Option<Lanes>) -> Vec<String> {
    let worlds = format!("-DB{}_MAX_WORLDS={}", engine.dimension(), max_worlds());
    let mut defines = vec!["-DNDEBUG".to_owned(), worlds];
    // Without our stand-in, Box2D's 8-lane solver does not give the bits of its 4-lane one.
    if (engine, lanes) == (Engine::Box2d, Some(Lanes::Avx2)) {
        defines.push("-DBOX2D_AVX2".to_owned());
    }
    defines
}
