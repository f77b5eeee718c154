use boxlock::{D2, D3};

use super::{STEPS, Section};
use crate::contender::{Boxlock, Contender};
use crate::measure::{Clock, Laps};
use crate::scene::{Scene, Space};
use crate::table::{self, ABSENT, percent, us};
use crate::{Options, engine_clock};

pub const SECTION: Section = Section {
    name: "wrapper",
    title: "The wrapper's own cost",
    caption: "Microseconds a step at 1,000 bodies, and how many of them are spent outside the engine.",
    columns: "scene | events a step | whole step | wrapper | wrapper's share",
    rows: [rows::<D2>, rows::<D3>],
};

fn rows<D: Space>(options: &Options) {
    let count = options.bodies(1000);
    // A base of 44 gives 990 boxes.
    row(options, "pyramid", &Scene::<D>::pyramid((2 * count).isqrt()));
    row(options, "pile", &Scene::<D>::pile(count));
}

fn row<D: Space>(options: &Options, name: &str, scene: &Scene<D>) {
    let name = format!("{}D {name}", D::N);
    let (mut whole, mut wrapper) = (Laps::default(), Laps::default());
    let (rounds, mut events) = (options.rounds(7), 0);
    for _ in 0..rounds {
        let mut boxlock = Boxlock::new(scene);
        for step in 0..STEPS {
            // The thread's clock is too slow to read within the wrapper's few microseconds.
            let mut by_wall = 0.0;
            whole.record(step, Clock::Thread.time(|| by_wall = boxlock.time(Clock::Wall, 1)));
            let Some(inside) = engine_clock::take() else {
                return table::row(&[vec![name], vec![ABSENT.to_owned(); 4]].concat());
            };
            wrapper.record(step, by_wall - inside);
            events += boxlock.session.events().len();
        }
    }
    let (whole, wrapper) = (whole.seconds(), wrapper.seconds());
    let share = percent(wrapper / whole);
    table::row(&[name, table::count(events / (rounds * STEPS)), us(whole), us(wrapper), share]);
}
