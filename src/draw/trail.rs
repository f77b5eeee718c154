//! Follows a session's poses between two frames, through steps, commands and restores.
//!
//! A body is drawn along a *span*, from its pose before its last movement to the one after. A
//! rollback shows when the session comes again to the tick of the last frame: whatever differs
//! there is the correction, and all that follows is ordinary movement.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

use crate::math::{Dimension, Pose, Rotation, Vector, Widen};
use crate::model::{BodyKind, BodyState};
use crate::session::{Change, Watcher};

/// What is left of a correction is dropped below this, in metres and in radians.
const NEGLIGIBLE: f32 = 1e-4;

/// A body that is not simply drawn where it was in the last frame.
struct Track<D: Dimension> {
    exists: bool,
    from: Pose<D>,
    /// Its pose now.
    to: Pose<D>,
    /// The tick that the movement leads to. That of a command is the next one.
    ends: u64,
    /// Whether it has moved since the last frame.
    is_fresh: bool,
    /// Where it was at the last frame's tick, as that frame knew it.
    seen: Option<Pose<D>>,
    /// Where a rollback has since found it at that tick.
    corrected: Option<Pose<D>>,
    /// What is added to its position and put before its rotation, to hide corrections.
    offset: Pose<D>,
}

/// How a frame is to be drawn.
pub(super) struct Frame {
    pub(super) alpha: f32,
    /// The share of each offset that outlasts the frame.
    pub(super) kept: f32,
    /// `None` if no correction is hidden.
    pub(super) max_offset: Option<f32>,
}

impl<D: Dimension> Track<D> {
    fn at(pose: Pose<D>, seen: Option<Pose<D>>) -> Self {
        let (from, to, offset) = (pose, pose, Pose::default());
        Self { exists: true, from, to, ends: 0, is_fresh: false, seen, corrected: None, offset }
    }

    fn glide(&mut self, pose: Pose<D>, ends: u64) {
        if self.ends != ends {
            (self.from, self.ends) = (self.to, ends);
        }
        (self.to, self.is_fresh) = (pose, true);
    }

    fn jump(&mut self, pose: Pose<D>) {
        (self.exists, self.from, self.to, self.ends) = (true, pose, pose, 0);
    }

    /// Its pose at the present tick, before any walk that has followed the step.
    fn settled(&self, tick: u64) -> Pose<D> {
        if self.ends > tick { self.from } else { self.to }
    }

    /// Shrinks the offset, and adds any new correction to it.
    fn blend(&mut self, frame: &Frame) {
        if self.corrected.is_none() && self.offset == Pose::default() {
            return;
        }
        let mut offset = Pose::default().lerp(self.offset, frame.kept);
        if let (Some(seen), Some(corrected)) = (self.seen, self.corrected.take())
            && seen != corrected
        {
            offset.position += seen.position - corrected.position;
            offset.rotation = offset.rotation * seen.rotation * corrected.rotation.inverse();
        }
        let distance = offset.position.length();
        let shows =
            distance > NEGLIGIBLE || offset.rotation.angle_between(Default::default()) > NEGLIGIBLE;
        let is_kept = shows && frame.max_offset.is_some_and(|max| distance <= max);
        self.offset = if is_kept { offset } else { Pose::default() };
    }

    fn pose(&self, alpha: f32) -> Pose<D> {
        let (pose, offset) = (between(self.from, self.to, alpha), self.offset);
        if offset == Pose::default() {
            return pose;
        }
        Pose::new(pose.position + offset.position, (offset.rotation * pose.rotation).normalize())
    }
}

/// As [`Pose::lerp`], but without trigonometry for the small turn that most bodies make in a tick.
/// Following the chord is then within 0.00001 radians of following the arc.
fn between<D: Dimension>(from: Pose<D>, to: Pose<D>, alpha: f32) -> Pose<D> {
    let dot = |a: [f32; 4], b: [f32; 4]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let (start, end) = (from.rotation.widen(), to.rotation.widen());
    if alpha == 0.0 || alpha == 1.0 || start == end || dot(start, end) < 0.998 {
        return from.lerp(to, alpha);
    }
    let chord = std::array::from_fn(|i| start[i] + (end[i] - start[i]) * alpha);
    let length = dot(chord, chord).sqrt();
    let rotation = D::Rotation::narrow(chord.map(|part| part / length));
    Pose::new(from.position.lerp(to.position, alpha), rotation)
}

#[derive(Default)]
pub(super) struct Trail<D: Dimension> {
    /// Every body, as the last frame had it.
    pub(super) drawn: HashMap<u64, Pose<D>>,
    tracks: BTreeMap<u64, Track<D>>,
    /// The session's.
    tick: u64,
    /// That of the last frame.
    seen_tick: u64,
}

impl<D: Dimension> Trail<D> {
    /// Begins to follow a session, in place of whichever the `drawn` bodies were of.
    pub(super) fn new(
        drawn: HashMap<u64, Pose<D>>,
        tick: u64,
        bodies: impl Iterator<Item = BodyState<D>>,
    ) -> Self {
        let gone = |(&entity, &pose)| (entity, Track { exists: false, ..Track::at(pose, None) });
        let mut tracks: BTreeMap<_, _> = drawn.iter().map(gone).collect();
        let found = |body: BodyState<D>| Track::at(body.pose(), None);
        tracks.extend(bodies.map(|body| (body.entity, found(body))));
        Self { drawn, tracks, tick, seen_tick: tick }
    }

    /// Whether the session is at the tick of the last frame.
    pub(super) fn is_at_seen_tick(&self) -> bool {
        self.tick == self.seen_tick
    }

    /// A body's track and its new pose, unless that is no news.
    fn news(&mut self, body: &BodyState<D>) -> Option<(&mut Track<D>, Pose<D>)> {
        let pose = body.pose();
        let track = match self.tracks.entry(body.entity) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => match self.drawn.get(&body.entity) {
                Some(&drawn) if drawn == pose => return None,
                Some(&drawn) => vacant.insert(Track::at(drawn, Some(drawn))),
                None => vacant.insert(Track { exists: false, ..Track::at(pose, None) }),
            },
        };
        (!track.exists || track.to != pose).then_some((track, pose))
    }

    fn place(&mut self, body: &BodyState<D>) {
        let (tick, is_replay) = (self.tick, self.tick < self.seen_tick);
        let Some((track, pose)) = self.news(body) else { return };
        // This is how a character turns.
        if track.exists && body.kind == BodyKind::Kinematic && track.to.position == pose.position {
            return track.glide(pose, tick + 1);
        }
        track.jump(pose);
        if !is_replay {
            (track.corrected, track.offset) = (None, Pose::default());
        }
    }

    fn arrive(&mut self, tick: u64) {
        self.tick = tick;
        if self.is_at_seen_tick() {
            for track in self.tracks.values_mut() {
                track.corrected = track.exists.then(|| track.settled(tick));
            }
        }
    }

    /// Brings `drawn` up to date, and tells of each body that it changes, or removes, in order.
    pub(super) fn draw(&mut self, mut frame: Frame, mut tell: impl FnMut(u64, Option<Pose<D>>)) {
        let (tick, seen_tick) = (self.tick, std::mem::replace(&mut self.seen_tick, self.tick));
        // To show the past is a cut, and no correction.
        frame.max_offset.take_if(|_| tick < seen_tick);
        self.tracks.retain(|&entity, track| {
            if !track.exists {
                self.drawn.remove(&entity).into_iter().for_each(|_| tell(entity, None));
                return false;
            }
            if track.ends < tick || (tick != seen_tick && !track.is_fresh) {
                track.jump(track.to);
            }
            track.blend(&frame);
            (track.seen, track.is_fresh) = (Some(track.settled(tick)), false);
            let pose = track.pose(frame.alpha);
            if self.drawn.insert(entity, pose) != Some(pose) {
                tell(entity, Some(pose));
            }
            track.from != track.to || track.offset != Pose::default()
        });
    }
}

impl<D: Dimension> Watcher<D> for Trail<D> {
    fn hear(&mut self, change: &Change<'_, D>) {
        match *change {
            Change::Placed(body) => self.place(&body),
            Change::Walked(body) => {
                let ends = self.tick + 1;
                self.news(&body).into_iter().for_each(|(track, pose)| track.glide(pose, ends));
            }
            Change::Removed(entity) => match self.drawn.get(&entity) {
                Some(&drawn) => {
                    self.tracks.entry(entity).or_insert(Track::at(drawn, Some(drawn))).exists =
                        false;
                }
                // Otherwise bodies that come and go would pile up while no frame is drawn.
                None => _ = self.tracks.remove(&entity),
            },
            Change::Stepped(tick, bodies) => {
                for body in bodies {
                    self.news(&body.get()).into_iter().for_each(|(it, pose)| it.glide(pose, tick));
                }
                self.arrive(tick);
            }
            Change::Restored(tick, bodies) => {
                if tick != self.tick {
                    self.tracks.values_mut().for_each(|it| (it.from, it.ends) = (it.to, 0));
                }
                for body in bodies {
                    self.news(&body.get()).into_iter().for_each(|(track, pose)| track.jump(pose));
                }
                self.arrive(tick);
            }
        }
    }
}
