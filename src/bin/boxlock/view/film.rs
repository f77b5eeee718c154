//! The frames of one run, and how they are thinned to fit a page.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::catalog::Catalog;
use super::track::Layer;
use super::words::{COMMAND_MARK, MARKS, Mark};

/// With the page's own code, this stays under 10 MB.
const MAX_BYTES: usize = 9_850_000;
const MAX_FRAMES: usize = 40_000;
/// Bounds the memory while a run is filmed. So many words seldom fit in `MAX_BYTES`.
const MAX_WORDS: usize = 6_000_000;
/// The events, and the commands, that a frame names. It counts them all.
const MAX_LISTED: [usize; 2] = [64, 16];

/// What happened since the frame before.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) counts: [u32; MARKS.len()],
    /// The events, and the commands.
    listed: [Vec<Mark>; 2],
}

impl Marks {
    /// Counts a mark of this place in [`MARKS`], and makes it only if there is room to list it.
    pub(super) fn add(&mut self, place: usize, make: impl FnOnce() -> Mark) {
        self.counts[place] = self.counts[place].saturating_add(1);
        let list = usize::from(place == COMMAND_MARK);
        if self.listed[list].len() < MAX_LISTED[list] {
            self.listed[list].push(make());
        }
    }

    fn absorb(&mut self, later: Self) {
        for (count, more) in self.counts.iter_mut().zip(later.counts) {
            *count = count.saturating_add(more);
        }
        for ((listed, more), limit) in self.listed.iter_mut().zip(later.listed).zip(MAX_LISTED) {
            listed.extend(more.into_iter().take(limit - listed.len()));
        }
    }
}

#[derive(Default)]
pub(super) struct Film {
    pub(super) name: String,
    pub(super) dimension: usize,
    pub(super) tick_rate: f32,
    /// Why the run stopped before the end of its file.
    pub(super) error: Option<String>,
    /// What the page leaves out, and the player's warnings.
    pub(super) notes: BTreeSet<String>,
    pub(super) catalog: Catalog,
    pub(super) bodies: Layer,
    pub(super) wheels: Layer,
    pub(super) characters: Layer,
    pub(super) contacts: Layer,
    pub(super) joints: Layer,
    pub(super) fields: Layer,
    frames: BTreeMap<u64, Marks>,
    /// The frames are the first and last ticks, the pinned ones and the multiples of 2 to this.
    halvings: u32,
    pinned: Vec<u64>,
}

/// A film as the page reads it.
#[derive(Serialize)]
pub(super) struct Print<'a> {
    name: &'a str,
    dimension: usize,
    tick_rate: f32,
    error: Option<&'a str>,
    notes: Vec<String>,
    ticks: Vec<u64>,
    catalog: Vec<&'a str>,
    dot: u32,
    bodies: String,
    wheels: String,
    characters: String,
    contacts: String,
    joints: String,
    fields: String,
    marks: String,
}

impl Film {
    /// An empty film that keeps the `pinned` ticks however far it is thinned.
    pub(super) fn new(name: String, pinned: Vec<u64>) -> Self {
        Self { name, pinned, ..Self::default() }
    }

    pub(super) fn wants(&self, tick: u64) -> bool {
        self.is_empty() || tick.trailing_zeros() >= self.halvings || self.pinned.contains(&tick)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Closes the frame whose layers have just been set.
    pub(super) fn add_frame(&mut self, tick: u64, marks: Marks) {
        self.frames.entry(tick).or_default().absorb(marks);
        let words: usize = self.layers().iter().map(|layer| layer.weight()).sum();
        if (self.frames.len() > MAX_FRAMES || words > MAX_WORDS) && self.can_thin() {
            self.thin(self.halvings + 1);
        }
    }

    /// Thins finished films until each fits, and all show the same ticks.
    pub(super) fn fit(films: &mut [Self]) {
        let mut halvings = films.iter().map(|film| film.halvings).max().unwrap_or(0);
        loop {
            films.iter_mut().for_each(|film| film.thin(halvings));
            if films.iter().all(|film| film.size() <= MAX_BYTES || !film.can_thin()) {
                return;
            }
            halvings += 1;
        }
    }

    fn layers(&mut self) -> [&mut Layer; 6] {
        let Self { bodies, wheels, characters, contacts, joints, fields, .. } = self;
        [bodies, wheels, characters, contacts, joints, fields]
    }

    fn last_tick(&self) -> u64 {
        self.frames.last_key_value().map_or(0, |(tick, _)| *tick)
    }

    /// The steps from the first frame to the last.
    fn span(&self) -> u64 {
        self.frames.first_key_value().map_or(0, |(first, _)| self.last_tick() - first)
    }

    fn can_thin(&self) -> bool {
        self.span() >> self.halvings > 0
    }

    fn thin(&mut self, halvings: u32) {
        self.halvings = halvings;
        let (last, mut pending) = (self.last_tick(), Marks::default());
        for (tick, marks) in std::mem::take(&mut self.frames) {
            pending.absorb(marks);
            if self.wants(tick) || tick == last {
                self.frames.insert(tick, std::mem::take(&mut pending));
            }
        }
        let ticks: Vec<u64> = self.frames.keys().copied().collect();
        self.layers().into_iter().for_each(|layer| layer.thin(&ticks));
    }

    fn size(&self) -> usize {
        serde_json::to_vec(&self.print()).map_or(0, |json| json.len())
    }

    /// All that a person should know about what is shown, apart from the error.
    pub(super) fn all_notes(&self) -> Vec<String> {
        let thinned = format!(
            "the run is thinned to one tick in {}, {} of {} in all",
            1_u64 << self.halvings,
            self.frames.len(),
            self.span() + 1
        );
        let own = [
            (self.frames.len() as u64 <= self.span(), &*thinned),
            (self.catalog.coarsened, "large meshes and height fields are thinned to fewer points"),
            (self.catalog.overflowed, "there is too much geometry, so some shapes are left out"),
        ];
        let own = own.into_iter().filter(|note| note.0).map(|note| note.1.to_owned());
        own.chain(self.notes.iter().cloned()).collect()
    }

    pub(super) fn print(&self) -> Print<'_> {
        let mut marks = Layer::default();
        for (tick, Marks { counts, listed: [events, commands] }) in &self.frames {
            let words = [counts, commands.as_flattened(), events.as_flattened()].concat();
            marks.set(*tick, [(0, words)].into());
        }
        Print {
            name: &self.name,
            dimension: self.dimension,
            tick_rate: self.tick_rate,
            error: self.error.as_deref(),
            notes: self.all_notes(),
            ticks: self.frames.keys().copied().collect(),
            catalog: self.catalog.entries(),
            dot: self.catalog.dot,
            bodies: self.bodies.encode(),
            wheels: self.wheels.encode(),
            characters: self.characters.encode(),
            contacts: self.contacts.encode(),
            joints: self.joints.encode(),
            fields: self.fields.encode(),
            marks: marks.encode(),
        }
    }
}
