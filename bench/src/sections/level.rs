use boxlock::{Body, D2, D3, Shape};

use super::Section;
use crate::Options;
use crate::contender::{self, Boxlock, SLOTS};
use crate::level::{Game, Level, Player};
use crate::measure::{Race, heap_bytes};
use crate::scene::{Space, v};
use crate::table::{self, ABSENT, ms, percent, times};

pub const SECTION: Section = Section {
    name: "level",
    title: "Rollback in a large level",
    caption: "Milliseconds a frame with 50 movers, by the number of still shapes, and the kilobytes \
              of each further snapshot among 50,000.",
    columns: "level | 500 | 5,000 | 50,000 | Rapier, 500 | Rapier, 50,000 | 50,000 over 500 \
              | times Rapier's speed | kilobytes",
    rows: [rows::<D2>, rows::<D3>],
};

pub const AFTER_A_CROWD: Section = Section {
    name: "crowd",
    title: "After a crowd has left",
    caption: "Milliseconds for the same frame on 500 tiles, once 100,000 bodies have come and gone.",
    columns: "dimension | never crowded | once crowded | spread | times the cost",
    rows: [crowd::<D2>, crowd::<D3>],
};

const FRAMES: usize = 24;

fn rows<D: Space>(options: &Options) {
    for level in Level::ALL {
        let scenes =
            [500, 5000, 50_000].map(|count| level.scene::<D>(options.bodies(count).max(500)));
        let mut race = Race::default();
        let mut bytes = None;
        for _ in 0..options.rounds(3) {
            let mut games = scenes.each_ref().map(|scene| Game::new(Box::new(Boxlock::new(scene))));
            race.round(&mut games, FRAMES, |game, _| game.frame());
            games.iter().for_each(Game::check);
            bytes = further_snapshot(&mut games[2]);
        }
        // Its frames at 50,000 are too long for noise to matter, and would empty the caches.
        let [small, large] = [&scenes[0], &scenes[2]].map(|scene| {
            let mut game = Game::new(contender::rival(scene)?);
            let fastest = (0..options.rounds(4)).map(|_| game.frame()).fold(f64::MAX, f64::min);
            game.check();
            Some(fastest)
        });
        let ours = [0, 1, 2].map(|i| race.laps[i].seconds());
        table::row(&[
            format!("{}D, {}", D::N, level.name::<D>()),
            ms(ours[0]),
            ms(ours[1]),
            ms(ours[2]),
            ms(small),
            ms(large),
            times(ours[2] / ours[0]),
            large.map_or(ABSENT.to_owned(), |large| table::whole(large / ours[2])),
            bytes.map_or(ABSENT.to_owned(), |bytes| table::whole(bytes / 1e3)),
        ]);
    }
}

/// The heap that a snapshot of each tick takes, when all of them are kept.
fn further_snapshot<D: Space>(game: &mut Game<Boxlock<D>>) -> Option<f64> {
    let before = heap_bytes()?;
    let keep = |_| {
        game.player.shoot([0.0, 3.0, 0.0], [0.0, -100.0, 0.0]);
        game.player.session.step().expect("the scene is stable");
        game.player.session.snapshot()
    };
    let kept: Vec<_> = (0..60).map(keep).collect();
    Some(heap_bytes()?.saturating_sub(before) as f64 / kept.len() as f64)
}

fn crowd<D: Space>(options: &Options) {
    let scene = Level::BodyPerTile.scene::<D>(500);
    let mut games = [(); 2].map(|()| Game::new(Box::new(Boxlock::new(&scene))));
    // Side by side and touching, far above the movers.
    let crowd = (0..options.bodies(100_000)).map(|i| (1_000_000 + i as u64, i % 400, i / 400));
    for (entity, x, y) in crowd.clone() {
        let body = Body::dynamic().at(v::<D>(x as f32, 100.0 + y as f32, 0.0));
        games[1].player.session.spawn(entity, body.shape(Shape::ball(0.5))).expect("room for it");
    }
    games.iter_mut().for_each(|game| game.advance(SLOTS));
    crowd.for_each(|(entity, ..)| games[1].player.session.remove(entity).expect("it is there"));
    games.iter_mut().for_each(|game| game.advance(3 * SLOTS));

    let mut race = Race::default();
    (0..options.rounds(5)).for_each(|_| race.round(&mut games, FRAMES, |game, _| game.frame()));
    let [never, once] = [0, 1].map(|i| race.laps[i].seconds());
    let ratio = times(once / never);
    table::row(&[format!("{}D", D::N), ms(never), ms(once), percent(race.spread()), ratio]);
}
