//! One line of output, built key by key.

use std::io::{self, Write};

use serde::Serialize;

use crate::model::Digest;

/// An answer longer than this goes out as it grows. Its tick, not yet known, then comes last.
const HELD_BYTES: usize = 16 << 20;

pub(super) struct Answer<'a> {
    /// `None` if nobody will read it.
    out: Option<&'a mut dyn Write>,
    /// Members, each with a comma before it.
    held: Vec<u8>,
    begun: bool,
    pub(super) digest: Option<Digest>,
}

/// Appends JSON. A `Vec` takes any bytes, and no type here has keys that are not strings.
pub(super) fn json(buffer: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    let written = serde_json::to_writer(buffer, value);
    debug_assert!(written.is_ok());
}

impl<'a> Answer<'a> {
    pub(super) fn new(out: Option<&'a mut dyn Write>) -> Self {
        Self { out, held: Vec::new(), begun: false, digest: None }
    }

    fn key(&mut self, key: &str) {
        [",\"", key, "\":"].iter().for_each(|part| self.held.extend(part.as_bytes()));
    }

    pub(super) fn put(&mut self, key: &str, value: impl Serialize) {
        if self.out.is_some() {
            self.key(key);
            json(&mut self.held, &value);
        }
    }

    /// Puts each field of a struct that has some.
    pub(super) fn merge(&mut self, fields: impl Serialize) {
        let brace = self.held.len();
        json(&mut self.held, &fields);
        self.held[brace] = b',';
        self.held.pop();
    }

    pub(super) fn put_all(&mut self, key: &str, items: impl IntoIterator<Item: Serialize>) {
        let mut list = self.list(key);
        items.into_iter().for_each(|item| list.push(item));
    }

    pub(super) fn list(&mut self, key: &str) -> List<'_, 'a> {
        self.key(key);
        self.held.push(b'[');
        List { answer: self, empty: true }
    }

    pub(super) fn finish(mut self, tick: u64) -> io::Result<()> {
        let Some(out) = self.out.take() else { return Ok(()) };
        let digest = self.digest.map(|digest| format!(",\"digest\":\"{digest}\""));
        let digest = digest.unwrap_or_default();
        if !self.begun {
            write!(out, "{{\"tick\":{tick}{digest}")?;
        }
        out.write_all(&self.held)?;
        if self.begun {
            write!(out, ",\"tick\":{tick}{digest}")?;
        }
        out.write_all(b"}\n")?;
        out.flush()
    }
}

/// An array in an answer. It closes when dropped.
pub(super) struct List<'l, 'a> {
    answer: &'l mut Answer<'a>,
    empty: bool,
}

impl List<'_, '_> {
    pub(super) fn push(&mut self, item: impl Serialize) {
        if self.answer.out.is_some() {
            if !std::mem::take(&mut self.empty) {
                self.answer.held.push(b',');
            }
            json(&mut self.answer.held, &item);
        }
    }

    /// Writes out what has piled up, if that is much.
    pub(super) fn relieve(&mut self) -> io::Result<()> {
        let Answer { out, held, begun, .. } = &mut *self.answer;
        if let Some(out) = out.as_mut().filter(|_| held.len() > HELD_BYTES) {
            if !std::mem::replace(begun, true) {
                held[0] = b'{';
            }
            out.write_all(held)?;
            held.clear();
        }
        Ok(())
    }
}

impl Drop for List<'_, '_> {
    fn drop(&mut self) {
        self.answer.held.push(b']');
    }
}
