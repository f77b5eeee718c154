//! The model's values as the words of a track. `page/run.js` reads them back.

use boxlock::math::Vector;
use boxlock::{
    BodyKind, BodyState, CharacterState, D2, D3, Dimension, Event, EventKind, Field, Joint, Rot2,
    Rot3, Vec2, Vec3, WheelState,
};

use super::track::Words;

/// The marks of the scrubber: the kinds of event, then scheduled commands that were refused, and
/// commands.
pub(super) const MARKS: [&str; 8] =
    ["begin", "hit", "end", "sensor_begin", "sensor_end", "joint_threshold", "skipped", "command"];
pub(super) const SKIPPED_MARK: usize = 6;
pub(super) const COMMAND_MARK: usize = 7;

/// A place in [`MARKS`], then three ids. An event has its two entities and any joint. The others have
/// their entry in the catalogue, whether they concern an entity, and which.
pub(super) type Mark = [u32; 7];

/// A value made of floats.
pub(super) trait Floats {
    fn put(self, words: &mut Words);
}

impl Floats for f32 {
    fn put(self, words: &mut Words) {
        words.push(self.to_bits());
    }
}

macro_rules! floats {
    ($($name:ty: $($field:ident)*;)*) => {$(
        impl Floats for $name {
            fn put(self, words: &mut Words) {
                $(self.$field.put(words);)*
            }
        }
    )*};
}

floats! {
    Vec2: x y;
    Vec3: x y z;
    Rot2: cos sin;
    Rot3: x y z w;
}

/// A dimension whose values can go into a page.
pub(super) trait Shown:
    Dimension<Vector: Floats, Rotation: Floats, Angular: Floats>
{
}

impl Shown for D2 {}
impl Shown for D3 {}

fn id(id: u64) -> [u32; 2] {
    [id as u32, (id >> 32) as u32]
}

/// `look` is the body's entry in the catalogue.
pub(super) fn body<D: Shown>(state: &BodyState<D>, look: u32) -> Words {
    let kind = match state.kind {
        BodyKind::Static => 0,
        BodyKind::Kinematic => 1,
        BodyKind::Dynamic => 2,
    };
    let mut words = Vec::with_capacity(14);
    words.push(look << 3 | kind << 1 | u32::from(state.awake));
    state.position.put(&mut words);
    state.rotation.put(&mut words);
    state.linear_velocity.put(&mut words);
    state.angular_velocity.put(&mut words);
    words
}

/// A vehicle's wheels, each with its entry in the catalogue.
pub(super) fn wheels<'a>(wheels: impl Iterator<Item = (WheelState, &'a u32)>) -> Words {
    let mut words = Words::new();
    for (wheel, &look) in wheels {
        words.push(look);
        wheel.position.put(&mut words);
        wheel.rotation.put(&mut words);
    }
    words
}

/// `kind` is the entry of the kind's name in the catalogue.
pub(super) fn joint<D: Shown>(joint: &Joint<D>, kind: u32) -> Words {
    let mut words = vec![kind];
    for (entity, frame) in [(joint.entity_a, joint.frame_a), (joint.entity_b, joint.frame_b)] {
        words.extend(id(entity));
        frame.position.put(&mut words);
        frame.rotation.put(&mut words);
    }
    words
}

pub(super) fn field<D: Shown>(field: &Field<D>) -> Words {
    let mut words = Words::new();
    field.center.put(&mut words);
    field.radius.put(&mut words);
    words
}

/// A contact point's offset from a body, to about 1%: three signed bytes, under an exponent.
pub(super) fn contact(offset: impl Vector) -> u32 {
    let offset = offset.to_xyz();
    let reach = offset.iter().fold(0.01, |reach: f32, c| reach.max(c.abs()));
    let exponent = libm::frexpf(reach).1;
    let [x, y, z] = offset.map(|c| libm::ldexpf(c * 127.0, -exponent).round() as i8 as u8);
    u32::from_le_bytes([x, y, z, exponent as u8])
}

pub(super) fn character<D: Shown>(state: &CharacterState<D>) -> Words {
    let mut words = vec![u32::from(state.grounded) | u32::from(state.crushed) << 1];
    state.velocity.put(&mut words);
    words
}

fn mark(place: usize, ids: [u64; 3]) -> Mark {
    let [[a, b], [c, d], [e, f]] = ids.map(id);
    [place as u32, a, b, c, d, e, f]
}

pub(super) fn event<D: Dimension>(event: &Event<D>) -> Option<Mark> {
    let (place, joint) = match event.kind {
        EventKind::Begin { .. } => (0, 0),
        EventKind::Hit { .. } => (1, 0),
        EventKind::End => (2, 0),
        EventKind::SensorBegin => (3, 0),
        EventKind::SensorEnd => (4, 0),
        EventKind::JointThreshold { joint, .. } => (5, joint),
        _ => return None,
    };
    Some(mark(place, [event.a.entity, event.b.entity, joint]))
}

/// A command, or the reason that one was skipped. `text` is its entry in the catalogue.
pub(super) fn remark(place: usize, text: u32, entity: Option<u64>) -> Mark {
    mark(place, [text.into(), entity.is_some().into(), entity.unwrap_or(0)])
}
