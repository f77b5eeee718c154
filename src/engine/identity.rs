//! What this build is made of.

use serde::Serialize;

use super::table;
use crate::model::SIMULATION_VERSION;

/// What this build of boxlock simulates with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Identity {
    /// The newest that it has: [`SIMULATION_VERSION`].
    pub simulation_version: u32,
    /// The build that [`Simd::Auto`](crate::Simd::Auto) runs here: `avx2` or `baseline`.
    pub simd: &'static str,
    /// Box2D, then Box3D.
    pub engines: [EngineIdentity; 2],
}

/// The source that an engine was compiled from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EngineIdentity {
    /// `box2d` or `box3d`.
    pub name: &'static str,
    /// Upstream's commit, or `unpinned` if the source differs from it or flags were added.
    pub commit: &'static str,
    /// The SHA-256 of its sources.
    pub digest: &'static str,
}

/// What this build of boxlock simulates with.
pub fn identity() -> Identity {
    Identity {
        simulation_version: SIMULATION_VERSION,
        simd: if table::runs_avx2() { "avx2" } else { "baseline" },
        engines: [
            EngineIdentity {
                name: "box2d",
                commit: env!("BOXLOCK_BOX2D_COMMIT"),
                digest: env!("BOXLOCK_BOX2D_DIGEST"),
            },
            EngineIdentity {
                name: "box3d",
                commit: env!("BOXLOCK_BOX3D_COMMIT"),
                digest: env!("BOXLOCK_BOX3D_DIGEST"),
            },
        ],
    }
}
