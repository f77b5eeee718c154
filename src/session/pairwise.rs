//! The engines' tests between two convex forms, with no session.
//!
//! Each refuses a form that is not convex or is outside the [limits](crate::limits).
//!
//! ```
//! use boxlock::{D2, Geometry, Placed, pairwise};
//!
//! let ball = |x| Placed::<D2>::new(Geometry::ball(0.5), [x, 0.0]);
//! assert!(pairwise::overlap(&ball(0.0), &ball(1.0))?);
//! assert_eq!(pairwise::distance(&ball(0.0), &ball(3.0))?.distance, 2.0);
//! # Ok::<(), boxlock::Error>(())
//! ```

use crate::engine::{self, Convex, FloatMode};
use crate::math::Dimension;
use crate::model::check::{Locate, point};
use crate::model::{Impact, Placed, Result, Separation, Subject};

fn convex<D: Dimension>(
    operation: &'static str,
    field: &str,
    form: &Placed<D>,
) -> Result<Convex<D>> {
    form.check().within(field).of(Subject::Named(operation)).map(|()| Convex::of(form))
}

/// Whether two forms overlap. A gap of up to 0.5 mm counts, so forms that just touch do.
pub fn overlap<D: Dimension>(a: &Placed<D>, b: &Placed<D>) -> Result<bool> {
    let _mode = FloatMode::enter();
    Ok(engine::pair_distance(&convex("overlap", "a", a)?, &convex("overlap", "b", b)?)?.1)
}

/// How far apart two forms are, and their nearest points.
pub fn distance<D: Dimension>(a: &Placed<D>, b: &Placed<D>) -> Result<Separation<D>> {
    let _mode = FloatMode::enter();
    Ok(engine::pair_distance(&convex("distance", "a", a)?, &convex("distance", "b", b)?)?.0)
}

/// Where a form that moves in a straight line first meets one that stands still. As all casts do,
/// it stops about 5 mm deep.
pub fn cast<D: Dimension>(
    moving: &Placed<D>,
    translation: impl Into<D::Vector>,
    fixed: &Placed<D>,
) -> Result<Option<Impact<D>>> {
    let _mode = FloatMode::enter();
    let translation = translation.into();
    point("translation", translation).of(Subject::Named("cast"))?;
    engine::pair_cast(
        &convex("cast", "moving", moving)?,
        translation,
        &convex("cast", "fixed", fixed)?,
    )
}
