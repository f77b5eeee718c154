//! Files that have been changed and sealed again, made from docs/portable.md alone.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use boxlock::portable::Options;
use boxlock::{BodyChange, Command, Error, Session, Snapshot};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;
use xxhash_rust::xxh3::xxh3_64;

use super::dice::{Dice, Space, WORD};
use super::{Reached, commands, files, trial};

/// The dimension, version, tick, whether there is a game, engine and base; then each section's sizes.
pub(crate) type Front = ((u8, u32, u64, bool, [u8; 16], Option<[u64; 2]>), [[u32; 3]; 4]);

/// A file that has no base, unpacked.
#[derive(Clone)]
pub(crate) struct Opened {
    pub(crate) header: Front,
    pub(crate) sections: [Vec<u8>; 4],
}

impl Opened {
    pub(crate) fn new(file: &[u8]) -> Self {
        let (header, rest): (Front, _) = postcard::take_from_bytes(&file[11..]).unwrap();
        let mut body = &rest[8..];
        let sections = std::array::from_fn(|index| {
            let stored = body.split_off(..header.1[index][2] as usize).unwrap();
            if index < 3 { decompress_to_vec(stored).unwrap() } else { stored.to_vec() }
        });
        Self { header, sections }
    }

    /// `lie` may change the header once its sizes are right.
    pub(crate) fn sealed(mut self, lie: impl FnOnce(&mut Front)) -> Vec<u8> {
        let mut body = Vec::new();
        for (index, section) in self.sections.into_iter().enumerate() {
            let size = section.len() as u32;
            let stored = if index < 3 { compress_to_vec(&section, 0) } else { section };
            self.header.1[index] = [size, size, stored.len() as u32];
            body.extend(stored);
        }
        lie(&mut self.header);
        let header = postcard::to_stdvec(&self.header).unwrap();
        let head = [&b"boxlock\n\x01\x00"[..], &[header.len() as u8], &header].concat();
        [&head[..], &xxh3_64(&head).to_le_bytes(), &body, &xxh3_64(&body).to_le_bytes()].concat()
    }

    fn edit(&mut self, [section, kind, low, high, value, far_low, far_high, _]: [u8; WORD]) {
        // The solver's structure has most of what there is to get wrong.
        let bytes = &mut self.sections[[0, 0, 2, 2, 2, 2, 2, 3][usize::from(section % 8)]];
        let place =
            |low, high| usize::from(u16::from_le_bytes([low, high])).checked_rem(bytes.len());
        let (Some(at), Some(far)) = (place(low, high), place(far_low, far_high)) else { return };
        // Half of the places count from the end, where a scene has its poses.
        let at = if section & 8 == 0 { at } else { bytes.len() - 1 - at / 4 };
        match kind % 8 {
            0 | 1 => bytes[at] = value,
            2 => bytes[at] ^= 1 << (value % 8),
            3 | 4 => bytes[at] = bytes[at].wrapping_add(value % 5).wrapping_sub(2),
            5 => bytes.swap(at, far),
            6 => bytes.insert(at, value),
            _ => _ = bytes.remove(at),
        }
    }
}

/// The world that a seeded run ends in. Few enough are ever asked for to keep them all.
fn original<D: Space>(seed: u8) -> Option<Opened> {
    type Kept = HashMap<(usize, u8), Option<Opened>>;
    static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);
    let make = || {
        let mut dice = Dice::new(seed.into());
        let mut words: Vec<[u8; WORD]> = dice.list(100, |dice| dice.bits().to_le_bytes());
        // Tame, and in a level for one in four.
        (words[0][2], words[0][3]) = (0, seed.is_multiple_of(4).into());
        let end = trial::run::<D>(words[0], &words[1..], &mut Reached::new())?;
        files::written(&end, Options::default()).map(|file| Opened::new(&file))
    };
    KEPT.lock().unwrap().entry((D::N, seed)).or_insert_with(make).clone()
}

/// The first word picks a world and what to do with it, and each later one changes a byte.
pub(super) fn run<D: Space>(first: [u8; WORD], edits: &[[u8; WORD]], reached: &mut Reached) {
    let Some(mut file) = original::<D>(first[1] % 32) else { return };
    edits.iter().for_each(|&edit| file.edit(edit));
    let options = Options::default().scene_only(first[2] % 16 == 15);
    let snapshot = match Snapshot::<D>::read_with(file.sealed(|_| ()).as_slice(), options) {
        Ok(snapshot) => snapshot,
        Err(error) => return reached.extend([format!("error {}", error.code())]),
    };
    reached.insert("accepted".to_owned());

    let mut world = Session::new(*snapshot.config()).unwrap();
    world.restore(&snapshot).unwrap();
    let (mut dice, mut points) = (Dice::new(first[3].into()), Vec::new());
    let entities: Vec<u64> = world.bodies().map(|body| body.entity).collect();
    for &entity in &entities {
        world.contact_points(entity, &mut points).unwrap();
    }
    for round in 0..8 {
        _ = world.step();
        while let Err(Error::Unstable(entity)) = world.stable() {
            world.remove(entity).unwrap();
        }
        assert_eq!(world.digest(), trial::digest_afresh(&world));
        let (choice, target) = (dice.below(commands::CHOICES.into()) as u8, dice.bits() as u8);
        _ = world.apply(commands::command(&mut dice, &world, choice, target));
        for &entity in entities.iter().filter(|_| round == 3) {
            _ = world
                .apply(Command::Configure { entity, change: BodyChange::default().awake(true) });
        }
    }
    world.restore(&snapshot).unwrap();
    entities.into_iter().for_each(|entity| world.remove(entity).unwrap());
    world.step().unwrap();
}
