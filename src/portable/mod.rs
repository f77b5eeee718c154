//! Snapshots and checkpoints as files: for save games, late joins and restarts.
//!
//! A world that is read back goes on with the same bits as the one that was written, on any
//! machine. The same state always gives the same bytes, and any bytes are safe to read.
//!
//! ```
//! use boxlock::{Body, Config, Session2, Shape, Snapshot};
//!
//! let mut world = Session2::new(Config::default())?;
//! world.spawn(1, Body::dynamic().shape(Shape::ball(0.5)))?;
//! world.step()?;
//! let mut file = Vec::new();
//! world.snapshot().write_to(&mut file)?;
//!
//! let saved = Snapshot::read_from(file.as_slice())?;
//! let mut elsewhere = Session2::new(*saved.config())?;
//! elsewhere.restore(&saved)?;
//! world.step()?;
//! elsewhere.step()?;
//! assert_eq!(elsewhere.digest(), world.digest());
//! # Ok::<(), boxlock::Error>(())
//! ```

mod checkpoint;
mod delta;
mod file;

use std::io::{Read, Write};

pub use self::checkpoint::Input;
use self::file::Contents;
use crate::math::Dimension;
use crate::model::Result;
use crate::model::limits::MAX_SNAPSHOT_BYTES;
use crate::session::{Session, Snapshot, refusal};

/// The version of the files that this build writes. It reads every earlier one too.
pub const FORMAT_VERSION: u16 = 1;

/// What a file says of itself before anything is unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// 2 or 3.
    pub dimension: u8,
    /// That of its session's [`Config`](crate::Config).
    pub simulation_version: u32,
    /// The tick at which it was taken.
    pub tick: u64,
    /// Whether it is of a checkpoint whose [`Game`](crate::Game) has any state.
    pub has_game: bool,
    /// Whether it was written against a [base](Options::base).
    pub has_base: bool,
}

impl Header {
    /// Reads the start of a file, which is at most 300 bytes.
    pub fn read_from(from: impl Read) -> Result<Self> {
        file::read_header(from)
    }
}

/// How to write or read a file.
#[derive(Clone, Copy, Debug)]
pub struct Options<'a, D: Dimension> {
    base: Option<&'a Snapshot<D>>,
    max_bytes: usize,
    scene_only: bool,
}

impl<D: Dimension> Default for Options<'_, D> {
    fn default() -> Self {
        // The whole limit would not fit in a 32-bit address space.
        let max_bytes = MAX_SNAPSHOT_BYTES.min(usize::MAX / 32);
        Self { base: None, max_bytes, scene_only: false }
    }
}

impl<'a, D: Dimension> Options<'a, D> {
    /// Writes only what differs from a snapshot that the reader has too, such as that of the level
    /// at tick 0. The reader gives the same base, which it may have built or read for itself. A
    /// file that was written without one is read as it is.
    #[must_use]
    pub fn base(self, base: &'a Snapshot<D>) -> Self {
        Self { base: Some(base), ..self }
    }

    /// Refuses a file that unpacks to more bytes than this, before it is unpacked. The most is
    /// [`MAX_SNAPSHOT_BYTES`], which is the default but for 128 MB where pointers have 32 bits. Give
    /// a lower one for a stranger's file.
    #[must_use]
    pub fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes: max_bytes.min(MAX_SNAPSHOT_BYTES), ..self }
    }

    /// Reads the definitions, poses and velocities alone, which any engine can. The world is then
    /// as if each body had been spawned where it stood: close to the one that was saved but not the
    /// same, and with a new begin event for every contact.
    #[must_use]
    pub fn scene_only(self, scene_only: bool) -> Self {
        Self { scene_only, ..self }
    }

    fn write(self, to: impl Write, snapshot: &Snapshot<D>, timeline: Timeline) -> Result<()> {
        let header = Header {
            dimension: D::N as u8,
            simulation_version: snapshot.config().simulation_version,
            tick: snapshot.tick(),
            has_game: timeline.has_game,
            has_base: self.base.is_some(),
        };
        let base = self.base.map(Snapshot::parts_as_base).transpose()?;
        let contents = Contents { header, parts: snapshot.to_parts()?, timeline: timeline.bytes };
        file::write::<D>(to, &contents, base, self.max_bytes)
    }

    fn read(self, from: impl Read) -> Result<(Snapshot<D>, Timeline)> {
        let (exact, base) =
            (!self.scene_only, || self.base.map(Snapshot::parts_as_base).transpose());
        let Contents { header, parts, timeline } =
            file::read::<D>(from, exact, self.max_bytes, base)?;
        let session = Session::<D>::from_parts(&parts, exact, self.max_bytes)?;
        if (header.tick, header.simulation_version)
            != (session.tick(), session.config().simulation_version)
        {
            return Err(refusal("has a header that is not of its world"));
        }
        let snapshot = session.snapshot();
        // A later build, or a world made from the scene alone, might not write these bytes again.
        snapshot.keep_as_base(parts);
        Ok((snapshot, Timeline { bytes: timeline, has_game: header.has_game }))
    }
}

/// What a checkpoint adds to its snapshot.
#[derive(Default)]
struct Timeline {
    bytes: Vec<u8>,
    has_game: bool,
}

/// See the [`portable`](crate::portable) module.
impl<D: Dimension> Snapshot<D> {
    /// Writes it to a stream, and flushes that. Nothing is written unless all of it can be encoded.
    ///
    /// # Errors
    /// If the stream fails, a body is [not finite](crate::Error::Unstable), or the file would be
    /// over [`MAX_SNAPSHOT_BYTES`].
    pub fn write_to(&self, to: impl Write) -> Result<()> {
        self.write_with(to, Options::default())
    }

    /// The same, with options.
    pub fn write_with(&self, to: impl Write, options: Options<'_, D>) -> Result<()> {
        options.write(to, self, Timeline::default())
    }

    /// Reads one from a stream, and no byte past its end. Of a checkpoint's file it gives the
    /// session's part.
    ///
    /// # Errors
    /// If the stream fails, or the file is cut short, damaged, too large, of the other dimension or
    /// not a valid world. [`WrongBase`](crate::Error::WrongBase) if it needs a base.
    pub fn read_from(from: impl Read) -> Result<Self> {
        Self::read_with(from, Options::default())
    }

    /// The same, with options.
    pub fn read_with(from: impl Read, options: Options<'_, D>) -> Result<Self> {
        options.read(from).map(|(snapshot, _)| snapshot)
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../docs/portable.md")]
struct Manual;
