use boxlock::{D2, D3};

use super::{STEPS, Section, TURN};
use crate::Options;
use crate::contender::{self, Boxlock, Contender};
use crate::measure::{Clock, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, us};

pub const SECTION: Section = Section {
    name: "sleep",
    title: "A sleeping world",
    caption: "Microseconds a step, with and without 100,000 sleeping boxes.",
    columns: "awake bodies | boxlock | upstream | boxlock, no sleepers \
              | share of a step with all awake",
    rows: [rows::<D2>, rows::<D3>],
};

/// A body at rest sleeps after half a second.
const STEPS_TO_SLEEP: usize = 36;

fn rows<D: Space>(options: &Options) {
    const AWAKE: usize = 100;
    let (crowded, bare) =
        (Scene::<D>::dormitory(AWAKE, options.bodies(100_000)), Scene::<D>::dormitory(AWAKE, 0));
    let (mut boxlock, mut upstream) = (Boxlock::new(&crowded), contender::upstream(&crowded));
    let mut alone = Boxlock::new(&bare);

    let all_awake = (0..STEPS_TO_SLEEP / 2).map(|_| boxlock.time(Clock::Thread, 1));
    let all_awake = all_awake.fold(f64::MAX, f64::min);
    boxlock.run(STEPS_TO_SLEEP / 2);
    upstream.run(STEPS_TO_SLEEP);
    alone.run(STEPS_TO_SLEEP);

    for awake in [AWAKE, 0] {
        // The pile is entities 1 to `AWAKE`.
        for entity in 1..=(AWAKE - awake) as u64 {
            let remove = || boxlock::Command::Remove { entity };
            upstream.apply(&remove());
            for world in [&mut boxlock, &mut alone] {
                world.session.apply(remove()).expect("a body of the pile");
            }
        }
        let mut race = Race::default();
        let mut contenders: [&mut dyn Contender; 3] = [&mut boxlock, &mut upstream, &mut alone];
        race.round(&mut contenders, STEPS / TURN, |it, _| it.time(Clock::Thread, TURN));
        assert_eq!(boxlock.session.moved().len(), awake, "the boxes should be asleep");

        let [ours, theirs, alone] = [0, 1, 2].map(|i| race.laps[i].seconds());
        let share = format!("{:.2}%", 100.0 * ours / all_awake);
        table::row(&[format!("{}D, {awake}", D::N), us(ours), us(theirs), us(alone), share]);
    }
}
