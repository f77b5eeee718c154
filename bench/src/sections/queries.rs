use std::hint::black_box;

use boxlock::{D2, D3, OverlapAabbRequest, RaycastRequest, SweepRequest};

use super::{STEPS, Section};
use crate::Options;
use crate::contender::{self, Boxlock, Contender};
use crate::measure::{Clock, Race};
use crate::scene::{Scene, Space, noise, v};
use crate::table::{self, ms, percent, times};

pub const SECTION: Section = Section {
    name: "queries",
    title: "Queries",
    caption: "Milliseconds for 10,000 queries into the pile.",
    columns: "query | boxlock | upstream | spread | times upstream's cost",
    rows: [rows::<D2>, rows::<D3>],
};

const QUERIES: usize = 10_000;
const TURNS: usize = 10;
const RADIUS: f32 = 0.25;

/// Answers one query with a number: the fraction of a cast, or how many shapes overlap.
type Ask<'a, V> = &'a mut dyn FnMut(V, V) -> Option<f32>;

fn rows<D: Space>(options: &Options) {
    let scene = Scene::<D>::pile(options.bodies(D::PILE));
    let (mut boxlock, mut upstream) = (Boxlock::new(&scene), contender::upstream(&scene));
    boxlock.run(STEPS);
    upstream.run(STEPS);
    let session = &boxlock.session;

    // Each query is aimed near a body. Casts come slanting from above the pile.
    let bodies: Vec<_> = session.moved().map(|body| body.position).collect();
    let jitter = |seed: usize| v::<D>(noise(3 * seed), noise(3 * seed + 1), noise(3 * seed + 2));
    let target = |i: usize| bodies[i * 7919 % bodies.len()] + jitter(2 * i);
    let above = |i: usize| target(i) + v::<D>(0.0, 30.0, 0.0) + jitter(2 * i + 1) * 8.0;
    let casts: Vec<_> = (0..QUERIES).map(|i| (above(i), target(i))).collect();
    let half = v::<D>(1.0, 1.0, 1.0);
    let boxes: Vec<_> = (0..QUERIES).map(|i| (target(i) - half, target(i) + half)).collect();

    let raycast: [Ask<_>; 2] = [
        &mut |from, to| {
            let hit = session.raycast(&RaycastRequest::new(from, to)).expect("a valid ray");
            black_box(hit).map(|hit| hit.fraction)
        },
        &mut |from, to| upstream.raycast(from, to),
    ];
    row::<D>(options, "raycast", &casts, raycast);

    let sweep: [Ask<_>; 2] = [
        &mut |from, to| {
            let hit = session.sweep(&SweepRequest::new(from, to, RADIUS)).expect("a valid sweep");
            black_box(hit).map(|hit| hit.fraction)
        },
        &mut |from, to| upstream.sweep(from, to, RADIUS),
    ];
    row::<D>(options, "sweep", &casts, sweep);

    let mut hits = Vec::new();
    let overlap: [Ask<_>; 2] = [
        &mut |min, max| {
            let request = OverlapAabbRequest::new(min, max);
            session.overlap_aabb(&request, &mut hits).expect("a valid box");
            Some(hits.len() as f32)
        },
        &mut |min, max| Some(upstream.overlap_aabb(min, max) as f32),
    ];
    row::<D>(options, "overlap_aabb", &boxes, overlap);
}

fn row<D: Space>(
    options: &Options,
    name: &str,
    queries: &[(D::Vector, D::Vector)],
    mut askers: [Ask<'_, D::Vector>; 2],
) {
    let mut found = 0;
    for &(a, b) in queries {
        let [ours, theirs] = askers.each_mut().map(|ask| ask(a, b).unwrap_or(-1.0));
        assert!((ours - theirs).abs() < 1e-3, "{name} {a:?} {b:?}: {ours}, upstream {theirs}");
        found += usize::from(ours > 0.0);
    }
    assert!(found > queries.len() / 2, "{name} mostly finds nothing");

    let (turns, mut race): (Vec<_>, _) =
        (queries.chunks(QUERIES / TURNS).collect(), Race::default());
    for _ in 0..options.rounds(15) {
        race.round(&mut askers, TURNS, |ask, turn| {
            let batch = || turns[turn].iter().for_each(|&(a, b)| _ = black_box(ask(a, b)));
            TURNS as f64 * Clock::Thread.time(batch)
        });
    }
    let (ours, theirs) = (race.laps[0].seconds(), race.laps[1].seconds());
    let (name, cost) = (format!("{}D `{name}`", D::N), times(ours / theirs));
    table::row(&[name, ms(ours), ms(theirs), percent(race.spread()), cost]);
}
