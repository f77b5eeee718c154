//! Why a rig could not be built, posed or written.

/// Why a rig could not be built, posed or written.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// The rig may be stored but not posed.
    #[error(transparent)]
    Inadmissible(#[from] Inadmissible),
    /// A number of a bone is infinite or NaN.
    #[error("bone {bone}: {field} is {value}, must be finite")]
    NotFinite {
        /// The index that the bone would have had.
        bone: usize,
        /// The field of [`Bone`](super::Bone), such as `offset.x`.
        field: &'static str,
        /// The number given.
        value: f64,
    },
    /// A planar operation was asked of a rig that leaves the plane.
    #[error("bone {bone} is not planar: its offset must have z = 0 and its axis be (0, 0, 1)")]
    NotPlanar {
        /// The first spatial bone.
        bone: usize,
    },
    /// A bone index lies past the end of the rig.
    #[error("there is no bone {bone}: the rig has {count}")]
    UnknownBone {
        /// The index given.
        bone: usize,
        /// The number of bones.
        count: usize,
    },
    /// A joint value is infinite or NaN.
    #[error("bone {bone}: the joint value is {value}, must be finite")]
    BadValue {
        /// The bone that the value is for.
        bone: usize,
        /// The value given.
        value: f64,
    },
    /// There are more joint values than bones.
    #[error("{values} joint values were given, must be at most {count}, one for each bone")]
    TooManyValues {
        /// The number of values.
        values: usize,
        /// The number of bones.
        count: usize,
    },
    /// The buffer for a pose is shorter than the rig.
    #[error("the buffer holds {capacity} frames, must hold {count}")]
    BufferTooSmall {
        /// The length of the buffer.
        capacity: usize,
        /// The number of bones.
        count: usize,
    },
    /// A posed bone lies beyond the range of `f64`.
    #[error("bone {bone}: its posed position is too large for a 64-bit float")]
    Overflow {
        /// The first such bone.
        bone: usize,
    },
    /// An argument lies outside its range.
    #[error("{name} is {value}, must be {requirement}")]
    Argument {
        /// The argument.
        name: &'static str,
        /// The number given.
        value: f64,
        /// Its range, in words.
        requirement: &'static str,
    },
    /// A name could not be read back.
    #[error("the name {0:?} must be one word, without spaces or control characters")]
    BadName(String),
}

impl RigError {
    /// Passes `value` if it is finite and `holds`.
    pub(super) fn require(
        name: &'static str,
        value: f64,
        holds: bool,
        requirement: &'static str,
    ) -> Result<(), Self> {
        if value.is_finite() && holds {
            return Ok(());
        }
        Err(Self::Argument { name, value, requirement })
    }
}

/// Why a rig may not be posed. See [`Rig::check`](super::Rig::check).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Inadmissible {
    /// The rig has no bones.
    #[error("the rig is empty, must have at least one bone")]
    Empty,
    /// Bone 0 has a parent.
    #[error("bone 0: parent is {parent}, but the first bone is the root and must have none (-1)")]
    RootHasParent {
        /// The parent given.
        parent: usize,
    },
    /// A later bone has no parent.
    #[error("bone {bone}: has no parent, but only bone 0 may be a root")]
    SecondRoot {
        /// The bone.
        bone: usize,
    },
    /// A bone's parent is itself, a later bone or no bone at all.
    #[error("bone {bone}: parent is {parent}, must be an earlier bone")]
    ParentNotEarlier {
        /// The bone.
        bone: usize,
        /// The parent given.
        parent: usize,
    },
    /// A bone's limits are the wrong way round.
    #[error("bone {bone}: the lower limit {lower} is above the upper limit {upper}")]
    LimitsReversed {
        /// The bone.
        bone: usize,
        /// The lower limit, in turns.
        lower: f64,
        /// The upper limit, in turns.
        upper: f64,
    },
    /// A bone's axis has no direction.
    #[error("bone {bone}: the axis is zero, must have a direction")]
    ZeroAxis {
        /// The bone.
        bone: usize,
    },
}

impl Inadmissible {
    /// The bone at fault, or `None` for an empty rig.
    pub fn bone(&self) -> Option<usize> {
        match *self {
            Self::Empty => None,
            Self::RootHasParent { .. } => Some(0),
            Self::SecondRoot { bone }
            | Self::ParentNotEarlier { bone, .. }
            | Self::LimitsReversed { bone, .. }
            | Self::ZeroAxis { bone } => Some(bone),
        }
    }
}
