use boxlock::{D2, D3};

use super::{STEPS, Section, TURN, scenes};
use crate::contender::{self, Boxlock};
use crate::measure::{Clock, Race};
use crate::scene::Space;
use crate::table::{self, ms, percent, times};
use crate::{Options, check};

pub const SECTION: Section = Section {
    name: "workers",
    title: "Two workers",
    caption: "Milliseconds a step by the wall clock.",
    columns: "scene | boxlock | upstream | boxlock, 1 worker | spread | times upstream's speed \
              | times 1 worker's",
    rows: [rows::<D2>, rows::<D3>],
};

fn rows<D: Space>(options: &Options) {
    for name in ["pyramid", "pile"] {
        let [single, mut double] = [(); 2].map(|()| scenes::named::<D>(name, options));
        double.config.workers = 2;
        let mut race = Race::default();
        for _ in 0..options.rounds(5) {
            let mut contenders = contender::pair(&double);
            contenders.push(Box::new(Boxlock::new(&single)));
            race.round(&mut contenders, STEPS / TURN, |it, _| it.time(Clock::Wall, TURN));
            check::outcome(&double, &contenders[..2]);
        }
        let [ours, theirs, single] = [0, 1, 2].map(|i| race.laps[i].seconds());
        table::row(&[
            format!("{}D {name}", D::N),
            ms(ours),
            ms(theirs),
            ms(single),
            percent(race.spread()),
            times(theirs / ours),
            times(single / ours),
        ]);
    }
}
