//! The header, the compression and the checksums around a snapshot's parts.

use std::io::{self, Read, Write};

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::{FORMAT_VERSION, Header, delta};
use crate::engine::World;
use crate::math::Dimension;
use crate::model::{Error, Result};
use crate::session::{Parts, refusal};

/// The last byte stops a text editor, and shows a transfer that has changed line ends.
const MAGIC: [u8; 8] = *b"boxlock\n";
/// The fastest. Higher levels save little on floats, and take several times as long.
const LEVEL: u8 = 1;

/// The scene, the timeline's part, and the solver's two.
const SECTIONS: usize = 4;
/// The one that is not compressed.
const MANTISSAS: usize = 3;

/// What a file holds once it has been unpacked.
pub(super) struct Contents {
    pub(super) header: Header,
    pub(super) parts: Parts,
    /// Empty for a snapshot that is not a checkpoint.
    pub(super) timeline: Vec<u8>,
}

/// Bytes of a section: as it is, as its differences from the base's, and as it is stored.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Sizes {
    whole: u32,
    differences: u32,
    stored: u32,
}

/// What follows the magic bytes, the format version and its own length, in postcard.
#[derive(Serialize, Deserialize)]
struct Front {
    dimension: u8,
    simulation_version: u32,
    tick: u64,
    has_game: bool,
    /// The start of the digest of the engine's source.
    engine: [u8; 16],
    /// The checksums of the base's scene and of its solver's part.
    base: Option<[u64; 2]>,
    sizes: [Sizes; SECTIONS],
}

fn sections<'a>(parts: &'a Parts, timeline: &'a [u8]) -> [&'a [u8]; SECTIONS] {
    [&parts.scene, timeline, &parts.solver[0], &parts.solver[1]]
}

fn checksums(parts: &Parts) -> [u64; 2] {
    [xxh3_64(&parts.scene), xxh3_64(&parts.solver[0]).rotate_left(1) ^ xxh3_64(&parts.solver[1])]
}

fn engine_of<D: Dimension>() -> [u8; 16] {
    World::<D>::source_digest().as_bytes().first_chunk().copied().unwrap_or_default()
}

fn too_large(max_bytes: usize) -> Error {
    Error::Limit { what: "bytes in a snapshot", limit: max_bytes as u64 }
}

pub(super) fn write<D: Dimension>(
    mut to: impl Write,
    Contents { header, parts, timeline }: &Contents,
    base: Option<&Parts>,
    max_bytes: usize,
) -> Result<()> {
    let whole = sections(parts, timeline);
    if whole.iter().map(|bytes| bytes.len() as u64).sum::<u64>() > max_bytes as u64 {
        return Err(too_large(max_bytes));
    }
    let unencoded = |error| refusal(format!("cannot be encoded: {error}"));
    let (mut sizes, mut body) = ([Sizes::default(); SECTIONS], Vec::new());
    for (index, whole) in whole.into_iter().enumerate() {
        let differences = base.map(|base| delta::encode(sections(base, &[])[index], whole));
        let differences = differences.transpose().map_err(unencoded)?;
        let (bytes, start) = (differences.as_deref().unwrap_or(whole), body.len());
        match index {
            MANTISSAS => body.extend_from_slice(bytes),
            _ => body.append(&mut compress_to_vec(bytes, LEVEL)),
        }
        let [whole, differences, stored] =
            [whole.len(), bytes.len(), body.len() - start].map(|size| size as u32);
        sizes[index] = Sizes { whole, differences, stored };
    }

    let Header { dimension, simulation_version, tick, has_game, .. } = *header;
    let (engine, base) = (engine_of::<D>(), base.map(checksums));
    let front = Front { dimension, simulation_version, tick, has_game, engine, base, sizes };
    let front = postcard::to_stdvec(&front).map_err(unencoded)?;
    let mut head =
        [&MAGIC[..], &FORMAT_VERSION.to_le_bytes(), &[front.len() as u8], &front].concat();
    head.extend(xxh3_64(&head).to_le_bytes());
    let written = [&head[..], &body, &xxh3_64(&body).to_le_bytes()];
    written
        .iter()
        .try_for_each(|bytes| to.write_all(bytes))
        .and_then(|()| to.flush())
        .map_err(Error::io)
}

/// Reads no further than it is asked to, and keeps a checksum of what it has read.
struct Source<R> {
    stream: R,
    hash: Xxh3Default,
}

impl<R: Read> Source<R> {
    /// Memory is taken as the bytes come, and not for what a file says that it has.
    fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream.by_ref().take(count as u64).read_to_end(&mut bytes).map_err(Error::io)?;
        self.hash.update(&bytes);
        if bytes.len() < count { Err(refusal("is cut short")) } else { Ok(bytes) }
    }

    fn check(&mut self, what: &str) -> Result<()> {
        let expected = self.hash.digest().to_le_bytes();
        let found = self.bytes(expected.len())?;
        self.hash.reset();
        if found == expected {
            return Ok(());
        }
        Err(refusal(format!("is damaged: the checksum of its {what} is wrong")))
    }

    fn front(&mut self) -> Result<Front> {
        let mut magic = Vec::new();
        let start = self.stream.by_ref().take(MAGIC.len() as u64);
        io::copy(&mut { start }, &mut magic).map_err(Error::io)?;
        self.hash.update(&magic);
        if magic.is_empty() {
            return Err(refusal("is empty"));
        } else if !MAGIC.starts_with(&magic) {
            return Err(refusal("is not a boxlock snapshot, or has been changed as text is"));
        }
        let start = self.bytes(3)?;
        let version = u16::from_le_bytes([start[0], start[1]]);
        if version != FORMAT_VERSION {
            let known = format!("this build reads version {FORMAT_VERSION}");
            return Err(refusal(format!("is in format version {version}, and {known}")));
        }
        let front = self.bytes(start[2].into())?;
        self.check("header")?;
        postcard::from_bytes(&front).map_err(|error| refusal(format!("has a bad header: {error}")))
    }
}

impl Front {
    fn header(&self) -> Header {
        let Self { dimension, simulation_version, tick, has_game, .. } = *self;
        Header { dimension, simulation_version, tick, has_game, has_base: self.base.is_some() }
    }
}

pub(super) fn read_header(from: impl Read) -> Result<Header> {
    Source { stream: from, hash: Xxh3Default::new() }.front().map(|front| front.header())
}

/// Unless it is to be `exact`, the solver's part is left empty. `base` is asked for if it is needed.
pub(super) fn read<'a, D: Dimension>(
    from: impl Read,
    exact: bool,
    max_bytes: usize,
    base: impl FnOnce() -> Result<Option<&'a Parts>>,
) -> Result<Contents> {
    let mut source = Source { stream: from, hash: Xxh3Default::new() };
    let front = source.front()?;
    let total =
        |size: fn(&Sizes) -> u32| front.sizes.iter().map(|s| u64::from(size(s))).sum::<u64>();
    // Bytes that do not shrink grow a little when they are packed.
    let packed = max_bytes as u64 + max_bytes as u64 / 16 + 256;
    if total(|s| s.whole) > max_bytes as u64 || total(|s| s.differences.max(s.stored)) > packed {
        return Err(too_large(max_bytes));
    }
    let stored = front.sizes.iter().map(|sizes| source.bytes(sizes.stored as usize));
    let stored = stored.collect::<Result<Vec<_>>>()?;
    source.check("contents")?;

    if usize::from(front.dimension) != D::N {
        return Err(refusal(format!("is of a {}D world, must be {}D", front.dimension, D::N)));
    }
    if exact && front.engine != engine_of::<D>() {
        let reason = "was written with another source of the engine, so only its scene can be read";
        return Err(refusal(reason));
    }
    let compared = if exact { 2 } else { 1 };
    let base = match front.base {
        Some(wanted) => {
            let fits = |base: &&Parts| checksums(base)[..compared] == wanted[..compared];
            Some(base()?.filter(fits).ok_or(Error::WrongBase)?)
        }
        None => None,
    };

    let mut unpacked = <[Vec<u8>; SECTIONS]>::default();
    for (index, stored) in stored.into_iter().enumerate().take(2 * compared) {
        let base = base.map(|base| sections(base, &[])[index]);
        let bytes = unpack(stored, index != MANTISSAS, front.sizes[index], base);
        unpacked[index] =
            bytes.ok_or_else(|| refusal("does not unpack to the size that it states"))?;
    }
    let [scene, timeline, structure, mantissas] = unpacked;
    let parts = Parts { scene, solver: [structure, mantissas] };
    Ok(Contents { header: front.header(), parts, timeline })
}

fn unpack(
    stored: Vec<u8>,
    is_compressed: bool,
    sizes: Sizes,
    base: Option<&[u8]>,
) -> Option<Vec<u8>> {
    let bytes = match is_compressed {
        true => decompress_to_vec_with_limit(&stored, sizes.differences as usize).ok()?,
        false => stored,
    };
    match base {
        Some(base) => delta::decode(base, &bytes, sizes.whole as usize),
        None => (bytes.len() == sizes.whole as usize).then_some(bytes),
    }
}
