//! The committed portable snapshots, which every build must write, read and go on from.

use boxlock::{D2, D3, Session, Snapshot};

use super::{Way, advance, all_scenes};
use crate::scenes::Space;

macro_rules! committed {
    ($($dimension:literal $scene:literal),*) => {
        [$((
            $dimension,
            $scene,
            include_bytes!(concat!("../data/snapshots/format-1-", $scene, "-", $dimension, "d.bin")),
        )),*]
    };
}

/// Each is of its scene at [`TICK`], in simulation version 2. None of them ever changes.
const COMMITTED: [(usize, &str, &[u8]); 8] = committed![
    2 "beyond_upstream", 2 "machines", 2 "sensors", 2 "closed_chain",
    3 "beyond_upstream", 3 "machines", 3 "sensors", 3 "compound"
];
const TICK: u64 = 70;

/// The files, such as `3D sensors, its file`, that this build does not agree with.
pub(super) fn differences(way: Way) -> Vec<String> {
    let check = |(dimension, name, file)| {
        let agrees = if dimension == 2 { agrees::<D2> } else { agrees::<D3> };
        (!agrees(name, file, way)).then(|| format!("{dimension}D {name}, its file"))
    };
    COMMITTED.into_iter().filter_map(check).collect()
}

fn bytes_of<D: Space>(session: &Session<D>) -> Vec<u8> {
    let mut file = Vec::new();
    session.snapshot().write_to(&mut file).unwrap();
    file
}

fn agrees<D: Space>(name: &str, file: &[u8], way: Way) -> bool {
    let scene = all_scenes::<D>(2).into_iter().find(|scene| scene.name == name).unwrap();
    let new = || Session::new(scene.config.simd(way.simd).workers(way.workers)).unwrap();
    let (mut never_saved, mut loaded) = (new(), new());
    (0..TICK).for_each(|_| advance(&mut never_saved, &scene));
    let is_written_alike = bytes_of(&never_saved) == file;

    loaded.restore(&Snapshot::read_from(file).unwrap()).unwrap();
    for _ in 0..40 {
        advance(&mut never_saved, &scene);
        advance(&mut loaded, &scene);
    }
    is_written_alike && bytes_of(&loaded) == bytes_of(&never_saved)
}
