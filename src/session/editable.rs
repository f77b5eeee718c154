//! One trait for all that takes commands.

use super::{Session, edit_methods};
use crate::math::Dimension;
use crate::model::{Command, Result};

pub(super) mod sealed {
    pub trait Sealed {}
}

/// A [`Session`], a [`Timeline`](crate::Timeline) or an [`Editor`](crate::Editor). Each has these
/// methods of its own too, so the trait is needed only by code that is to serve them all.
///
/// ```
/// use boxlock::{Body, Config, D2, Editable, Session2, Shape, Timeline2};
///
/// fn add_ball(world: &mut impl Editable<D2>) -> boxlock::Result<()> {
///     let entity = world.session().body_count() as u64;
///     world.spawn(entity, Body::dynamic().shape(Shape::ball(0.5)))?;
///     world.apply_impulse(entity, [1.0, 0.0])
/// }
///
/// let mut session = Session2::new(Config::default())?;
/// let mut timeline = Timeline2::new(Config::default())?;
/// add_ball(&mut session)?;
/// add_ball(&mut timeline)?;
/// assert!(session.contains(0) && session.digest() == timeline.digest());
/// # Ok::<(), boxlock::Error>(())
/// ```
pub trait Editable<D: Dimension>: sealed::Sealed + Sized {
    /// The world as it is now, to read and to query.
    fn session(&self) -> &Session<D>;

    /// Carries out a command, or refuses it and changes nothing.
    fn apply(&mut self, command: Command<D>) -> Result<()>;

    /// Carries out all of the commands or, if one is refused, none.
    fn apply_all(&mut self, commands: impl IntoIterator<Item = Command<D>>) -> Result<()>;

    edit_methods!(,);
}

/// Implements [`Editable`] by a type's own methods.
macro_rules! editable {
    ($type:ty $(, $game:ident)?) => {
        impl<D: Dimension $(, $game: Game<D>)?> $crate::session::Sealed for $type {}

        impl<D: Dimension $(, $game: Game<D>)?> $crate::Editable<D> for $type {
            fn session(&self) -> &Session<D> {
                self
            }

            fn apply(&mut self, command: Command<D>) -> Result<()> {
                Self::apply(self, command)
            }

            fn apply_all(&mut self, commands: impl IntoIterator<Item = Command<D>>) -> Result<()> {
                Self::apply_all(self, commands)
            }
        }
    };
}
pub(crate) use editable;

editable!(Session<D>);
