//! Bytes as their differences from other bytes: runs that are new, between runs that are copied.
//!
//! Two worlds that differ by a few bodies differ by a few short runs, at places that shift. The
//! search is for that case alone. It is exact whatever it finds, and takes linear time.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// The base is looked up by this many bytes, at every multiple of the stride.
const WINDOW: usize = 32;
const STRIDE: usize = 16;
/// A shorter run costs more to name than to repeat.
const LEAST_RUN: usize = 8;

#[derive(Serialize, Deserialize)]
struct Run<'a> {
    new: &'a [u8],
    /// Where the copy starts in the base, from where it would if `new` had replaced as many bytes.
    jump: i64,
    copied: u64,
}

/// For keys that are hashes already.
#[derive(Default)]
struct Unhashed(u64);

impl Hasher for Unhashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash << 8 | u64::from(byte));
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

fn shared_start<'a>(a: impl Iterator<Item = &'a u8>, b: impl Iterator<Item = &'a u8>) -> usize {
    a.zip(b).take_while(|(a, b)| a == b).count()
}

pub(super) fn encode(base: &[u8], bytes: &[u8]) -> postcard::Result<Vec<u8>> {
    let mut places = HashMap::<u64, usize, BuildHasherDefault<Unhashed>>::default();
    for (place, window) in base.windows(WINDOW).enumerate().step_by(STRIDE) {
        places.entry(xxh3_64(window)).or_insert(place);
    }
    let run_at = |at: usize, from: usize| {
        (shared_start(bytes[at..].iter(), base.get(from..).unwrap_or_default().iter()), from)
    };

    // All before `done` has been written, and the last copy ended at `base_done`.
    let (mut out, mut done, mut base_done, mut at) = (Vec::new(), 0, 0, 0);
    while at < bytes.len() {
        let in_step = base_done + (at - done);
        let found = bytes[at..].get(..WINDOW).and_then(|window| places.get(&xxh3_64(window)));
        let elsewhere = found.filter(|&&from| from != in_step).map(|&from| run_at(at, from));
        let in_step = run_at(at, in_step);
        let (length, from) = elsewhere.filter(|run| run.0 > in_step.0).unwrap_or(in_step);
        if length < LEAST_RUN {
            at += 1;
            continue;
        }
        let back = shared_start(bytes[done..at].iter().rev(), base[..from].iter().rev());
        let new = &bytes[done..at - back];
        let jump = (from - back) as i64 - (base_done + new.len()) as i64;
        out = postcard::to_extend(&Run { new, jump, copied: (back + length) as u64 }, out)?;
        at += length;
        (done, base_done) = (at, from + length);
    }
    postcard::to_extend(&Run { new: &bytes[done..], jump: 0, copied: 0 }, out)
}

/// `None` unless the differences fit the base and come to exactly `size` bytes.
pub(super) fn decode(base: &[u8], mut differences: &[u8], size: usize) -> Option<Vec<u8>> {
    let (mut bytes, mut base_done) = (Vec::new(), 0_usize);
    while !differences.is_empty() {
        let run: Run<'_>;
        (run, differences) = postcard::take_from_bytes(differences).ok()?;
        let from =
            base_done.checked_add(run.new.len())?.checked_add_signed(run.jump.try_into().ok()?)?;
        base_done = from.checked_add(run.copied.try_into().ok()?)?;
        let copied = if run.copied == 0 { &[] } else { base.get(from..base_done)? };
        (run.new.len() + copied.len() <= size - bytes.len()).then_some(())?;
        bytes.extend_from_slice(run.new);
        bytes.extend_from_slice(copied);
    }
    (bytes.len() == size).then_some(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noise(seed: u64, length: u64) -> Vec<u8> {
        (0..length).map(|index| xxh3_64(&(seed << 32 | index).to_le_bytes()) as u8).collect()
    }

    #[test]
    fn edits_anywhere_come_back_and_cost_about_their_own_size() {
        let base = noise(0, 20_000);
        for seed in 1..60 {
            let (mut bytes, places) = (base.clone(), noise(seed, 6));
            for place in &places {
                let at = usize::from(*place) * 70;
                bytes.splice(
                    at..at + usize::from(place % 50),
                    noise(seed + 99, u64::from(place % 7)),
                );
            }
            let differences = encode(&base, &bytes).unwrap();
            assert!(differences.len() < 300, "{} bytes", differences.len());
            assert_eq!(decode(&base, &differences, bytes.len()).as_ref(), Some(&bytes));
            assert_eq!(decode(&base, &differences, bytes.len() - 1), None);
            assert_eq!(decode(&base[..10_000], &differences, bytes.len()), None);
        }
    }

    #[test]
    fn bytes_with_nothing_in_common_come_back() {
        for (base, bytes) in [(0, 0), (0, 100), (100, 0), (5, 5), (300, 200)] {
            let (base, bytes) = (noise(1, base), noise(2, bytes));
            assert_eq!(decode(&base, &encode(&base, &bytes).unwrap(), bytes.len()), Some(bytes));
        }
    }
}
