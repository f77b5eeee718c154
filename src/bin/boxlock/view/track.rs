//! Values that change over a run, and their bytes in the page. `page/tracks.js` reads them back.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};

/// A value as 32-bit words, floats by their bits. No words mean that the thing does not exist.
pub(super) type Words = Vec<u32>;

/// The ticks at which one value changed, and what it changed to.
#[derive(Default)]
struct Track(Vec<(u64, Words)>);

impl Track {
    /// Sets the value from a tick on, which is not before any that was set.
    fn set(&mut self, tick: u64, words: Words) {
        self.0.pop_if(|last| last.0 == tick);
        if self.0.last().map_or(&[][..], |last| &last.1) != words {
            self.0.push((tick, words));
        }
    }

    /// Each word is stored as its XOR with the one before it in time, without the leading zero
    /// bytes. That is lossless, and saves the bytes that a float keeps from tick to tick.
    fn encode(&self, out: &mut Vec<u8>) {
        /// The bytes that follow for each two-bit code.
        const LENGTHS: [usize; 4] = [0, 2, 3, 4];

        varint(out, self.0.len() as u64);
        let (mut last_tick, mut last): (u64, &[u32]) = (0, &[]);
        for (tick, words) in &self.0 {
            varint(out, tick - last_tick);
            varint(out, words.len() as u64);
            let codes = out.len();
            out.resize(codes + words.len().div_ceil(4), 0);
            for (index, word) in words.iter().enumerate() {
                let change = word ^ last.get(index).unwrap_or(&0);
                let code =
                    u8::from(change > 0) + u8::from(change >> 16 > 0) + u8::from(change >> 24 > 0);
                out[codes + index / 4] |= code << (index % 4 * 2);
                out.extend_from_slice(&change.to_le_bytes()[..LENGTHS[usize::from(code)]]);
            }
            (last_tick, last) = (*tick, words);
        }
    }
}

pub(super) fn varint(out: &mut Vec<u8>, mut value: u64) {
    while value >= 0x80 {
        out.push(value as u8 | 0x80);
        value >>= 7;
    }
    out.push(value as u8);
}

/// The tracks of one kind of thing, by id.
#[derive(Default)]
pub(super) struct Layer {
    tracks: BTreeMap<u64, Track>,
    /// The ids that the last [`set`](Self::set) named.
    present: Vec<u64>,
    /// The words held, plus one for each change.
    weight: usize,
}

impl Layer {
    /// Sets all that exists from a tick on.
    pub(super) fn set(&mut self, tick: u64, mut values: BTreeMap<u64, Words>) {
        for id in std::mem::replace(&mut self.present, values.keys().copied().collect()) {
            values.entry(id).or_default();
        }
        for (id, words) in values {
            let track = self.tracks.entry(id).or_default();
            let (changes, weight) = (track.0.len(), words.len() + 1);
            track.set(tick, words);
            self.weight += if track.0.len() > changes { weight } else { 0 };
        }
    }

    /// Forgets all but the values at these ticks, the last of which is not before any change.
    pub(super) fn thin(&mut self, ticks: &[u64]) {
        self.tracks.retain(|_, track| {
            for (tick, words) in std::mem::take(&mut track.0) {
                track.set(ticks[ticks.partition_point(|&kept| kept < tick)], words);
            }
            !track.0.is_empty()
        });
        let changes = self.tracks.values().flat_map(|track| &track.0);
        self.weight = changes.map(|(_, words)| words.len() + 1).sum();
    }

    pub(super) fn weight(&self) -> usize {
        self.weight
    }

    pub(super) fn encode(&self) -> String {
        let mut bytes = Vec::new();
        for (id, track) in &self.tracks {
            bytes.extend(id.to_le_bytes());
            track.encode(&mut bytes);
        }
        BASE64_STANDARD.encode(bytes)
    }
}
