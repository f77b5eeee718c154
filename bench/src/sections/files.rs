use boxlock::portable::Options as FileOptions;
use boxlock::{D2, D3, Snapshot};

use super::{STEPS, Section, TURN};
use crate::Options;
use crate::contender::{self, Boxlock};
use crate::level::{Game, Level, Player};
use crate::measure::{Clock, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, ABSENT, ms, times, whole};

pub const SECTION: Section = Section {
    name: "files",
    title: "Portable snapshots",
    caption: "Bytes a body, and milliseconds to write a pile or to load it into a running world. \
              Rapier's are bincode.",
    columns: "bodies | bytes | write | load | Rapier, bytes | Rapier, write | Rapier, load \
              | write, in steps | load, in steps",
    rows: [rows::<D2>, rows::<D3>],
};

pub const AGAINST_A_BASE: Section = Section {
    name: "base",
    title: "Portable snapshots against a base",
    caption: "Kilobytes and milliseconds for 50 movers among 50,000 tiles, against the level at tick 0.",
    columns: "level | whole | against the base | write | read",
    rows: [against_a_base::<D2>, against_a_base::<D3>],
};

fn rows<D: Space>(options: &Options) {
    row(options.rounds(7), &Scene::<D>::pile(options.bodies(1000)), STEPS);
    for count in [10_000, 100_000].into_iter().filter(|&count| options.bodies(count) == count) {
        row(2, &Scene::<D>::landed_pile(count), 4);
    }
}

fn row<D: Space>(rounds: usize, scene: &Scene<D>, steps: usize) {
    let mut players: Vec<Box<dyn Player>> = vec![Box::new(Boxlock::new(scene))];
    players.extend(contender::rival(scene));
    players.iter_mut().for_each(|player| player.run(steps));
    let mut players: Vec<_> = players.into_iter().map(|player| (player, Vec::new())).collect();
    let (mut writing, mut reading) = (Race::default(), Race::default());
    for _ in 0..rounds {
        writing.round(&mut players, 1, |(it, file), _| Clock::Thread.time(|| *file = it.write()));
        reading.round(&mut players, 1, |(it, file), _| Clock::Thread.time(|| it.read(file)));
    }
    let step = (0..TURN.min(steps)).map(|_| players[0].0.time(Clock::Thread, 1));
    let step = step.fold(f64::MAX, f64::min);

    let bodies = scene.movers().count();
    let size = |place: usize| players.get(place).map(|(_, file)| (file.len() / bodies) as f64);
    let [write, read] = [&writing, &reading].map(|race| race.laps[0].seconds());
    table::row(&[
        format!("{}D, {}", D::N, table::count(bodies)),
        whole(size(0).unwrap_or_default()),
        ms(write),
        ms(read),
        size(1).map_or(ABSENT.to_owned(), whole),
        ms(writing.seconds(1)),
        ms(reading.seconds(1)),
        times(write / step),
        times(read / step),
    ]);
}

fn against_a_base<D: Space>(options: &Options) {
    for level in [Level::BodyPerTile, Level::TilesOnOneBody] {
        let player = Box::new(Boxlock::new(&level.scene::<D>(options.bodies(50_000).max(500))));
        let base = player.session.snapshot();
        let mut game = Game::new(player);
        game.advance(STEPS);
        let (now, against) = (game.player.session.snapshot(), FileOptions::default().base(&base));

        let mut file = Vec::new();
        let write = |_| {
            file.clear();
            Clock::Thread.time(|| now.write_with(&mut file, against).expect("a stable world"))
        };
        let write = (0..3).map(write).fold(f64::MAX, f64::min);
        let read = |_| {
            Clock::Thread
                .time(|| _ = Snapshot::read_with(&file[..], against).expect("its own file"))
        };
        let read = (0..3).map(read).fold(f64::MAX, f64::min);
        table::row(&[
            format!("{}D, {}", D::N, level.name::<D>()),
            whole(game.player.write().len() as f64 / 1e3),
            whole(file.len() as f64 / 1e3),
            ms(write),
            ms(read),
        ]);
    }
}
