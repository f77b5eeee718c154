use boxlock::{D2, D3};

use super::Section;
use crate::measure::{Clock, Race, heap_bytes};
use crate::scene::{Scene, Space};
use crate::table::{self, ABSENT, ms};
use crate::{Options, check, contender};

pub const SECTION: Section = Section {
    name: "scale",
    title: "100 to 100,000 bodies",
    caption: "Milliseconds a step and heap bytes a body, in a pile that has just landed.",
    columns: "bodies | boxlock | upstream | Rapier | boxlock, bytes | upstream, bytes \
              | Rapier, bytes",
    rows: [rows::<D2>, rows::<D3>],
};

/// Not timed: these find the pairs and grow the buffers.
const FIRST_STEPS: usize = 4;

fn rows<D: Space>(options: &Options) {
    let sizes = [(100, 15), (1000, 7), (10_000, 3), (100_000, 1)];
    for (count, rounds) in sizes.into_iter().filter(|&(count, _)| options.bodies(count) == count) {
        let (scene, mut race) = (Scene::<D>::landed_pile(count), Race::default());
        let mut bytes = [None; 3];
        for _ in 0..options.rounds(rounds) {
            let mut contenders = Vec::new();
            for (enter, bytes) in contender::entries().iter().zip(&mut bytes) {
                let before = heap_bytes();
                let mut contender = enter(&scene);
                contender.run(FIRST_STEPS);
                *bytes = heap_bytes().zip(before).map(|(after, before)| after - before);
                contenders.push(contender);
            }
            race.round(&mut contenders, 3, |it, _| it.time(Clock::Thread, 4));
            check::outcome(&scene, &contenders);
        }
        let times = [0, 1, 2].map(|i| ms(race.seconds(i)));
        let bytes = bytes.map(|all| all.map_or(ABSENT.to_owned(), |all| table::count(all / count)));
        table::row(
            &[&[format!("{}D, {}", D::N, table::count(count))][..], &times, &bytes].concat(),
        );
    }
}
