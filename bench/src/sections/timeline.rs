use boxlock::{D2, D3, Timeline};

use super::{Section, TURN};
use crate::Options;
use crate::contender::{Boxlock, Contender, read_results};
use crate::measure::{Clock, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, ms, percent};

pub const SECTION: Section = Section {
    name: "timeline",
    title: "Timeline",
    caption: "Milliseconds a step over 480 steps at 1,000 bodies, with the default history.",
    columns: "scene | `Timeline` | `Session` | spread | cost of recording",
    rows: [rows::<D2>, rows::<D3>],
};

const STEPS: usize = 480;

fn rows<D: Space>(options: &Options) {
    let (scene, mut race) = (Scene::<D>::pile(options.bodies(1000)), Race::default());
    for _ in 0..options.rounds(5) {
        let mut plain = Boxlock::new(&scene);
        let mut timeline = Timeline::new(scene.config).expect("the settings are valid");
        scene.commands().try_for_each(|command| timeline.apply(command)).expect("a valid scene");
        let record = &mut || {
            timeline.step().expect("the scene is stable");
            read_results(&timeline);
        };
        let mut steppers: [&mut dyn FnMut(); 2] = [record, &mut || plain.step()];
        race.round(&mut steppers, STEPS / TURN, |step, _| {
            Clock::Thread.time(|| (0..TURN).for_each(|_| step())) / TURN as f64
        });
        assert_eq!(timeline.history(), 0..=STEPS as u64);
        assert!(timeline.bodies().eq(plain.session.bodies()), "recording changed the run");
    }
    let (recorded, plain) = (race.laps[0].seconds(), race.laps[1].seconds());
    let (name, cost) = (format!("{}D pile", D::N), percent(recorded / plain - 1.0));
    table::row(&[name, ms(recorded), ms(plain), percent(race.spread()), cost]);
}
