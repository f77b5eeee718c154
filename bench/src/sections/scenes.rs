use boxlock::{D2, D3};
use serde_json::{Value, json};

use super::{STEPS, Section, TURN};
use crate::measure::{Clock, Laps, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, ABSENT, ms, percent, times};
use crate::{Options, check, contender};

pub const SECTION: Section = Section {
    name: "scenes",
    title: "Scenes",
    caption: "Milliseconds a step on one thread; for `rollback`, a frame of 8 steps.",
    columns: "scene | bodies | boxlock | upstream | Rapier | spread | times upstream's speed \
              | times Rapier's",
    rows: [rows::<D2>, rows::<D3>],
};

pub const NAMES: [&str; 10] = [
    "pyramid", "pile", "mixed", "joints", "terrain", "ragdolls", "hulls", "tumbler", "small",
    "rollback",
];

pub fn named<D: Space>(name: &str, options: &Options) -> Scene<D> {
    let count = options.bodies(D::PILE);
    match name {
        "pyramid" => Scene::pyramid(if options.smoke { 10 } else { D::BASE }),
        "mixed" => Scene::mixed(count),
        "joints" => Scene::joints(count),
        "terrain" => Scene::terrain(count),
        "ragdolls" => Scene::ragdolls(count),
        "hulls" => Scene::hulls(count),
        "tumbler" => Scene::tumbler(count),
        "small" => Scene::room(30),
        _ => Scene::pile(count),
    }
}

/// Races each scene that was picked, and gives its name and number of bodies too.
fn races<D: Space>(options: &Options) -> impl Iterator<Item = (&'static str, usize, Race)> {
    NAMES.into_iter().filter(|name| options.picks_scene(name)).map(|name| {
        let (scene, mut race) = (named::<D>(name, options), Race::default());
        for _ in 0..options.rounds(7) {
            let mut contenders = contender::all(&scene);
            if name == "rollback" {
                contenders.iter_mut().for_each(|contender| contender.save());
                race.round(&mut contenders, STEPS / 8, |contender, _| {
                    Clock::Thread.time(|| {
                        contender.restore();
                        contender.run(8);
                        contender.save();
                    })
                });
            } else {
                race.round(&mut contenders, STEPS / TURN, |it, _| it.time(Clock::Thread, TURN));
            }
            check::outcome(&scene, &contenders);
        }
        (name, scene.movers().count(), race)
    })
}

fn rows<D: Space>(options: &Options) {
    for (name, bodies, race) in races::<D>(options) {
        let (ours, upstream) = (race.laps[0].seconds(), race.laps[1].seconds());
        table::row(&[
            format!("{}D {name}", D::N),
            table::count(bodies),
            ms(ours),
            ms(upstream),
            ms(race.seconds(2)),
            percent(race.spread()),
            times(upstream / ours),
            race.seconds(2).map_or(ABSENT.to_owned(), |rapier| times(rapier / ours)),
        ]);
    }
}

pub fn json<D: Space>(options: &Options) -> Vec<Value> {
    let scene = |(name, bodies, race): (_, _, Race)| {
        let each = |figure: fn(&Laps) -> f64| {
            let [boxlock, upstream, rapier] = [0, 1, 2].map(|i| race.laps.get(i).map(figure));
            json!({ "boxlock": boxlock, "upstream": upstream, "rapier": rapier })
        };
        let (ms, spread) = (each(|laps| 1e3 * laps.seconds()), each(Laps::spread));
        json!({ "name": name, "dimension": D::N, "bodies": bodies, "ms": ms, "spread": spread })
    };
    races::<D>(options).map(scene).collect()
}
