//! The bytes of a glTF file's buffers: inside it, in a data URI, or in a file beside it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path};

use base64::prelude::{BASE64_STANDARD_NO_PAD, Engine};
use gltf::json::{Buffer, Root};
use percent_encoding::percent_decode_str;

use super::{MAX_BYTES, Outcome};

/// Each is read when it is first needed, so one that holds only animations may be missing.
pub(super) struct Buffers<'a> {
    root: &'a Root,
    /// The binary chunk of a .glb file.
    chunk: Option<&'a [u8]>,
    folder: &'a Path,
    loaded: Vec<OnceCell<Outcome<Cow<'a, [u8]>>>>,
    bytes_left: Cell<u64>,
}

impl<'a> Buffers<'a> {
    pub(super) fn new(root: &'a Root, chunk: Option<&'a [u8]>, folder: &'a Path) -> Self {
        let loaded = vec![OnceCell::new(); root.buffers.len()];
        Self { root, chunk, folder, loaded, bytes_left: MAX_BYTES.into() }
    }

    pub(super) fn get(&self, index: usize) -> Outcome<&[u8]> {
        let cell = self.loaded.get(index).ok_or_else(|| format!("there is no buffer {index}"))?;
        let bytes = cell.get_or_init(|| self.load(&self.root.buffers[index]));
        bytes.as_deref().map_err(|cause| format!("buffer {index}: {cause}"))
    }

    fn load(&self, Buffer { uri, byte_length, .. }: &Buffer) -> Outcome<Cow<'a, [u8]>> {
        let Some(uri) = uri else {
            return self.chunk.map(Cow::from).ok_or_else(|| "has no `uri` and no data".into());
        };
        if uri.starts_with("data:") {
            let (_, data) = uri.split_once(";base64,").ok_or("its data must be base64")?;
            let bytes = BASE64_STANDARD_NO_PAD.decode(data.trim_end_matches('='));
            return bytes.map(Cow::from).map_err(|error| format!("its base64 is damaged: {error}"));
        }
        let name = percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        // A model from a stranger must not be able to copy any file into the output.
        let stays = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if uri.contains(':') || !Path::new(&name).components().all(stays) {
            return Err(format!("`{uri:.200}` must be a file in the model's folder, or below it"));
        }
        let left = self.bytes_left.get().checked_sub(byte_length.0);
        self.bytes_left.set(left.ok_or(format!("the buffers have over {MAX_BYTES} bytes"))?);
        let path = self.folder.join(name);
        let bytes = read(&path, byte_length.0);
        bytes.map(Cow::from).map_err(|error| format!("cannot read {}: {error}", path.display()))
    }
}

fn read(path: &Path, length: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(length).read_to_end(&mut bytes).map(|_| bytes)
}
