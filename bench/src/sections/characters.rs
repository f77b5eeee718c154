use std::hint::black_box;

use boxlock::math::Vector;
use boxlock::{Body, D2, D3};

use super::{STEPS, Section, TURN};
use crate::Options;
use crate::measure::{Clock, Race};
use crate::scene::v;
use crate::table::{self, ABSENT, percent, times, us};
use crate::walkers::{self, Boxlock, COUNT, Crowd, Terrain};

pub const SECTION: Section = Section {
    name: "characters",
    title: "Characters",
    caption: "Microseconds for one move of a character over hills.",
    columns: "ground | boxlock | Rapier | spread | times Rapier's cost",
    rows: [rows::<D2>, rows::<D3>],
};

fn rows<D: Terrain>(options: &Options) {
    for (cell, size) in [(1.0, "1 m"), (0.1, "10 cm")] {
        for (name, ground) in D::grounds(cell) {
            let mut race = Race::default();
            (0..options.rounds(7)).for_each(|_| round(&mut race, &ground));
            let (ours, theirs) = (race.laps[0].seconds(), race.seconds(1));
            let cost = theirs.map(|theirs| times(ours / theirs));
            let [theirs, cost] = [theirs.map(us), cost].map(|it| it.unwrap_or(ABSENT.to_owned()));
            let name = format!("{}D {name}, {size} cells", D::N);
            table::row(&[name, us(ours), theirs, percent(race.spread()), cost]);
        }
    }
}

fn round<D: Terrain>(race: &mut Race, ground: &Body<D>) {
    let mut crowds: Vec<Box<dyn Crowd<D>>> = vec![
        Box::new(Boxlock::new(ground)),
        #[cfg(feature = "rapier")]
        crate::rapier::crowd(ground),
    ];
    for crowd in &mut crowds {
        assert!((0..COUNT).all(|walker| crowd.walk(walker, v::<D>(0.0, -2.0, 0.0))), "all land");
    }
    race.round(&mut crowds, STEPS / TURN, |crowd, turn| {
        let ticks = turn * TURN..(turn + 1) * TURN;
        let moves =
            ticks.flat_map(|tick| (0..COUNT).map(move |it| (it, walkers::stride::<D>(it, tick))));
        let moves: Vec<_> = moves.collect();
        let play = || moves.iter().for_each(|&(it, way)| _ = black_box(crowd.walk(it, way)));
        Clock::Thread.time(play) / moves.len() as f64
    });

    // A time means nothing if they fell through, or were stuck.
    for (name, crowd) in ["boxlock", "Rapier"].iter().zip(&crowds) {
        let astray = |walker| {
            let strides = (0..STEPS).map(|tick| walkers::stride::<D>(walker, tick));
            let wanted = strides.fold(walkers::start::<D>(walker), |at, way| at + way);
            let found = crowd.position(walker);
            assert!(walkers::clearance::<D>(found).abs() < 0.1, "{name} is off the ground");
            (found - wanted).reject_from(v::<D>(0.0, 1.0, 0.0)).length()
        };
        let mean = (0..COUNT).map(astray).sum::<f32>() / COUNT as f32;
        assert!(mean < 0.5, "{name}'s characters end {mean} m from where they should");
    }
}
