//! A portable snapshot of either dimension, for a run to start from.

use std::any::Any;
use std::io::Read;

use super::lines::Lines;
use crate::math::{D2, D3, Dimension};
use crate::model::{Error, Result};
use crate::portable::{Header, Options};
use crate::session::refusal;
use crate::timeline::Checkpoint;

/// A [`Checkpoint`] of either dimension, with no game.
pub(crate) type Saved = Box<dyn Any + Send + Sync>;

/// Enough for a snapshot's header, and for the comments that a script may have before its own.
const START_BYTES: u64 = 16 << 10;

/// The [`Options`] for a file whose dimension is not known yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Loader<'a> {
    pub(crate) base: Option<&'a Saved>,
    pub(crate) max_bytes: Option<usize>,
    pub(crate) scene_only: bool,
}

impl Loader<'_> {
    pub(crate) fn read(self, mut from: impl Read) -> Result<Saved> {
        let mut start = Vec::new();
        from.by_ref().take(START_BYTES).read_to_end(&mut start).map_err(Error::io)?;
        let dimension = dimension_of(&start).map_err(|error| match is_script(&start) {
            true => refusal("is a script or a replay file; `boxlock run --save` makes a snapshot"),
            false => error,
        })?;
        let from = start.as_slice().chain(from);
        if dimension == 3 { self.read_as::<D3>(from) } else { self.read_as::<D2>(from) }
    }

    pub(super) fn read_as<D: Dimension>(self, from: impl Read) -> Result<Saved> {
        let options = Options::default().scene_only(self.scene_only);
        let options = self.max_bytes.map_or(options, |bytes| options.max_bytes(bytes));
        // One of the other dimension is as wrong as none.
        let base = self.base.and_then(|base| base.downcast_ref::<Checkpoint<D>>());
        let options = base.map_or(options, |base| options.base(base.snapshot()));
        Ok(Box::new(Checkpoint::<D>::read_with(from, options)?))
    }
}

/// That of a file which a run can start from.
pub(super) fn dimension_of(file: &[u8]) -> Result<usize> {
    let header = Header::read_from(file)?;
    if header.has_game {
        let advice = "write the checkpoint's snapshot alone to load it here";
        return Err(refusal(format!("holds a game's state, which only it can read: {advice}")));
    }
    Ok(header.dimension.into())
}

fn is_script(start: &[u8]) -> bool {
    let mut lines = Lines::new(start);
    let first = lines.next().ok().flatten().and_then(|line| line.text.ok());
    first.is_some_and(|text| text.trim_start().starts_with('{') && text.contains("\"boxlock\""))
}
