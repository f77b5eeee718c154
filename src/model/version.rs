//! What differs between simulation versions.
//!
//! A released version keeps its bits for ever, so a correction that changes any goes in the next
//! one. It gets a name here, and other code asks for it by that name and never compares numbers.

/// The newest simulation version, which is the default of
/// [`Config::simulation_version`](field@crate::Config::simulation_version). This build has every
/// version from 1 up to it.
///
/// It rises only with a new engine or a corrected wrong result.
pub const SIMULATION_VERSION: u32 = 2;

/// The oldest simulation version.
pub(crate) const FIRST_VERSION: u32 = 1;

/// Which wrong results a session corrects. The facade has a copy, `bl_corrections`, of those that
/// it needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corrections {
    /// No ray or cast passes between two segments or triangles that meet.
    pub(crate) closed_seams: bool,
    /// A cast that ends on a flat face has the normal of that face.
    pub(crate) face_normals: bool,
    /// A body's reach, which decides whether it sleeps or is swept, is from its centre of mass.
    pub(crate) true_extents: bool,
    /// A body with locked axes turns about the others with the inertia that it has about them.
    pub(crate) locked_inertia: bool,
    /// A body that is locked along every axis, and has no joints, stops whatever hits it.
    pub(crate) pinned_mass: bool,
    /// A character is stopped only by what is in its way, and is never squeezed through anything.
    pub(crate) firm_characters: bool,
}

impl Corrections {
    pub(crate) fn of(version: u32) -> Self {
        let since = |first| version >= first;
        Self {
            closed_seams: since(2),
            face_normals: since(2),
            true_extents: since(2),
            locked_inertia: since(2),
            pinned_mass: since(2),
            firm_characters: since(2),
        }
    }
}
