use boxlock::{D2, D3};
use serde_json::{Value, json};

use super::{STEPS, Section, TURN};
use crate::measure::{Clock, Laps, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, ABSENT, at_least, ms, percent, times};
use crate::{Options, check, contender};

pub const SECTION: Section = Section {
    name: "scenes",
    title: "Scenes",
    caption: "Milliseconds a step on one thread; for `rollback`, a frame of 8 steps.",
    columns: "scene | bodies | boxlock | upstream | Rapier | spread | times upstream's speed \
              | times Rapier's",
    rows: [rows::<D2>, rows::<D3>],
};

pub const NAMES: [&str; 6] = ["pyramid", "pile", "mixed", "joints", "terrain", "rollback"];

/// How many times as fast as upstream and as Rapier boxlock should be.
fn targets(dimension: usize, name: &str) -> (f64, Option<f64>) {
    match (dimension, name) {
        (2, "pyramid") => (1.3, Some(2.0)),
        (2, "pile") => (1.1, Some(1.25)),
        (3, "pyramid") => (1.4, Some(1.3)),
        (3, "pile") => (1.12, Some(1.0)),
        _ => (0.97, None),
    }
}

pub fn named<D: Space>(name: &str, options: &Options) -> Scene<D> {
    let count = options.bodies(D::PILE);
    match name {
        "pyramid" => Scene::pyramid(if options.smoke { 10 } else { D::BASE }),
        "mixed" => Scene::mixed(count),
        "joints" => Scene::joints(count),
        "terrain" => Scene::terrain(count),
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
        let (over_upstream, over_rapier) = targets(D::N, name);
        table::row(&[
            format!("{}D {name}", D::N),
            table::count(bodies),
            ms(ours),
            ms(upstream),
            ms(race.seconds(2)),
            percent(race.spread()),
            at_least(upstream / ours, over_upstream, times),
            match (race.seconds(2), over_rapier) {
                (Some(rapier), Some(target)) => at_least(rapier / ours, target, times),
                (Some(rapier), None) => times(rapier / ours),
                (None, _) => ABSENT.to_owned(),
            },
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
