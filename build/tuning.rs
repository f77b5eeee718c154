//! Everything that is compiled otherwise than upstream compiles it. No upstream file is edited.

use super::compiler::Variant;
use super::pins::Engine;

/// World slots per engine and variant: one for each of 1,024 sessions, as many again for scratch
/// worlds, and a few for probes. An unused slot is untouched zero pages.
const MAX_WORLDS: u32 = 2 * 1024 + 64;

/// In one upstream file, calls to an engine function go to a function of ours instead.
pub(crate) struct Redirect {
    pub(crate) engine: Engine,
    pub(crate) file: &'static str,
    pub(crate) from: &'static str,
    pub(crate) to: &'static str,
}

const fn box3d(file: &'static str, from: &'static str, to: &'static str) -> Redirect {
    Redirect { engine: Engine::Box3d, file, from, to }
}

pub(crate) const REDIRECTS: &[Redirect] = &[
    // Which new pairs a crowded world drops must not depend on thread timing.
    box3d("broad_phase.c", "b3ParallelFor", "bl_serial_for"),
    // A snapshot refers to shared geometry instead of copying and hashing it.
    box3d("world_snapshot.c", "b3RecInternHull", "bl_intern_hull"),
    box3d("world_snapshot.c", "b3RecInternMesh", "bl_intern_mesh"),
    box3d("world_snapshot.c", "b3RecInternHeightField", "bl_intern_height_field"),
    box3d("world_snapshot.c", "b3RecInternCompound", "bl_intern_compound"),
];

/// Macros for every file of a library.
pub(crate) fn defines(engine: Engine, variant: Variant) -> Vec<String> {
    let mut defines =
        vec!["-DNDEBUG".to_owned(), format!("-DB{}_MAX_WORLDS={MAX_WORLDS}", engine.dimension())];
    if (engine, variant) == (Engine::Box2d, Variant::Avx2) {
        defines.push("-DBOX2D_AVX2".to_owned());
    }
    defines
}

/// Settings of gcc's optimiser that were measured to help. None changes a result.
pub(crate) fn gcc_flags(engine: Engine, variant: Variant) -> &'static [&'static str] {
    match (engine, variant) {
        (Engine::Box3d, Variant::Avx2) => &["-fno-tree-slp-vectorize"],
        _ => &[],
    }
}
