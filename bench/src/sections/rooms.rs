use boxlock::{D2, D3, parallel};

use super::Section;
use crate::Options;
use crate::contender::{self, Boxlock};
use crate::level::Player;
use crate::measure::{Clock, Race, resident_bytes};
use crate::scene::{Scene, Space, noise, v};
use crate::table::{self, ABSENT, ms, times, whole};

pub const SECTION: Section = Section {
    name: "rooms",
    title: "A thousand rooms",
    caption: "Milliseconds for a frame of 1,000 rooms of 50 bodies, each of which goes back 3 ticks \
              and takes 4 steps.",
    columns: "dimension | one core | all cores | times one core's speed | rooms a core at 60 Hz \
              | Rapier's | kilobytes a room | Rapier's",
    rows: [rows::<D2>, rows::<D3>],
};

/// The steps of a frame, and the saves that a room keeps.
const DEPTH: usize = 4;

fn play(room: &mut (impl Player + ?Sized), frame: usize) {
    room.restore_from(frame % DEPTH);
    for tick in frame + 1..=frame + DEPTH {
        room.step();
        room.save_in(tick % DEPTH);
    }
}

/// Rooms that all differ and have filled their saves, and the bytes that each has taken.
fn open<D: Space, P: Player + ?Sized>(
    count: usize,
    enter: impl Fn(&Scene<D>) -> Option<Box<P>>,
) -> Option<(Vec<Box<P>>, Option<usize>)> {
    let (mut scene, before) = (Scene::<D>::room(50), resident_bytes());
    let room = |number| {
        scene.bodies[1].linear_velocity = v::<D>(noise(number), 0.0, 0.0);
        let mut room = enter(&scene)?;
        room.save_in(0);
        (0..DEPTH).for_each(|frame| play(&mut *room, frame));
        Some(room)
    };
    let rooms = (0..count).map(room).collect::<Option<_>>()?;
    Some((
        rooms,
        resident_bytes().zip(before).map(|(after, before)| after.saturating_sub(before) / count),
    ))
}

fn rows<D: Space>(options: &Options) {
    let count = options.bodies(1000);
    let ours = || open(count, |scene| Some(Box::new(Boxlock::<D>::new(scene)))).expect("rooms");
    let ((mut in_turn, bytes), (mut at_once, _)) = (ours(), ours());
    let (mut rivals, rival_bytes) = open(count, contender::rival::<D>).unwrap_or_default();

    // Every frame is much the same work, so each counts as a round.
    let mut race = Race::default();
    for frame in DEPTH..DEPTH + options.rounds(12) {
        let mut contenders: [&mut dyn FnMut(); 3] = [
            &mut || in_turn.iter_mut().for_each(|room| play(&mut **room, frame)),
            &mut || _ = parallel::map(&mut at_once, |room| play(&mut **room, frame)),
            &mut || rivals.iter_mut().for_each(|room| play(&mut **room, frame)),
        ];
        race.round(&mut contenders, 1, |work, _| Clock::Wall.time(work));
    }
    for (alone, shared) in in_turn.iter().zip(&at_once) {
        assert_eq!(alone.session.digest(), shared.session.digest(), "the cores changed a room");
    }

    let [one, all, rival] = [0, 1, 2].map(|i| race.laps[i].seconds());
    let per_core = |seconds: f64| whole(count as f64 / seconds / 60.0);
    let kilobytes =
        |bytes: Option<usize>| bytes.map_or(ABSENT.to_owned(), |it| table::count(it / 1000));
    table::row(&[
        format!("{}D", D::N),
        ms(one),
        ms(all),
        times(one / all),
        per_core(one),
        if rivals.is_empty() { ABSENT.to_owned() } else { per_core(rival) },
        kilobytes(bytes),
        kilobytes(rival_bytes),
    ]);
}
