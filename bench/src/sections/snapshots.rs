use boxlock::{D2, D3};

use super::{STEPS, Section, TURN};
use crate::measure::{Clock, Race};
use crate::scene::{Scene, Space};
use crate::table::{self, ms, percent, times};
use crate::{Options, check, contender};

pub const SECTION: Section = Section {
    name: "snapshots",
    title: "Snapshots",
    caption: "Milliseconds for a save plus a load at 1,000 bodies. Rapier's are clones.",
    columns: "scene | boxlock | upstream | Rapier | spread | times upstream's cost \
              | boxlock's step | in steps",
    rows: [rows::<D2>, rows::<D3>],
};

fn rows<D: Space>(options: &Options) {
    row(options, "pile", &Scene::<D>::pile(options.bodies(1000)));
    row(options, "terrain", &Scene::<D>::terrain(options.bodies(1000)));
}

fn row<D: Space>(options: &Options, name: &str, scene: &Scene<D>) {
    let (mut copying, mut stepping) = (Race::default(), Race::default());
    for _ in 0..options.rounds(5) {
        let mut contenders = contender::all(scene);
        // By now the bodies have landed, and the saves have room to reuse.
        for contender in &mut contenders {
            contender.run(STEPS / 2);
            contender.save();
        }
        stepping.round(&mut contenders[..1], 1, |boxlock, _| {
            let seconds = boxlock.time(Clock::Thread, TURN);
            boxlock.restore();
            seconds
        });
        copying.round(&mut contenders, 2, |contender, _| {
            // A step comes between saves, as in a game, and takes the image out of the near caches.
            let once = |_| {
                contender.step();
                Clock::Thread.time(|| {
                    contender.save();
                    contender.restore();
                })
            };
            (0..TURN).map(once).sum::<f64>() / TURN as f64
        });
        check::outcome(scene, &contenders);
    }
    let (ours, theirs) = (copying.laps[0].seconds(), copying.laps[1].seconds());
    let step = stepping.laps[0].seconds();
    table::row(&[
        format!("{}D {name}", D::N),
        ms(ours),
        ms(theirs),
        ms(copying.seconds(2)),
        percent(copying.spread()),
        times(ours / theirs),
        ms(step),
        times(ours / step),
    ]);
}
