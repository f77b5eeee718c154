//! Every public type with serde, through bincode, postcard and JSON.

mod maker;

use std::fmt::Debug;

use boxlock::script::{CommandDifference, Verified};
use boxlock::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::maker::Maker;
use crate::arbitrary::Dice;
use crate::common::{ball, grounded, steps};

trait Stored: Serialize + DeserializeOwned + PartialEq + Debug {}

impl<T: Serialize + DeserializeOwned + PartialEq + Debug> Stored for T {}

fn bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).unwrap()
}

fn assert_comes_back<T: Stored>(value: &T) {
    let written = bytes(value);
    let (from_postcard, rest) = postcard::take_from_bytes::<T>(&written).unwrap();
    assert!(rest.is_empty(), "{value:?}");
    let from_bincode = bincode::deserialize(&bincode::serialize(value).unwrap()).unwrap();
    let from_json = serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap();
    for read in [from_postcard, from_bincode, from_json] {
        assert_eq!(&read, value);
        // `==` cannot tell the two zeros apart.
        assert_eq!(bytes(&read), written);
    }
}

/// Values in which every field and variant is left to chance, so that none can be forgotten.
fn made<T: Stored>(count: usize) -> Vec<T> {
    let mut maker = Maker(Dice::new(1));
    let values = (0..4 * count).filter_map(|_| T::deserialize(&mut maker).ok());
    let values: Vec<T> = values.take(count).collect();
    assert_eq!(values.len(), count, "{}", std::any::type_name::<T>());
    values
}

macro_rules! all_come_back {
    ($count:literal: $($ty:ty),*) => { $(made::<$ty>($count).iter().for_each(assert_comes_back);)* };
}

/// A type that is not named here is a part of one that is.
fn every_type_comes_back<D: Dimension>() {
    all_come_back!(600: Command<D>);
    all_come_back!(60: Geometry<D>, Event<D>, EventKind<D>, Pose<D>, BodyState<D>);
    // Text leaves out version 0, which no session has.
    let configs = made::<Config<D>>(60);
    configs.iter().filter(|config| config.simulation_version != 0).for_each(assert_comes_back);
    all_come_back!(20: CharacterState<D>, JointState<D>, ContactPoint<D>, CastResult<D>);
    all_come_back!(20: Impact<D>, Separation<D>, RaycastRequest<D>, SweepRequest<D>);
    all_come_back!(20: CastShapeRequest<D>, OverlapAabbRequest<D>, OverlapPointRequest<D>);
    all_come_back!(20: OverlapCapsuleRequest<D>, OverlapShapeRequest<D>);
}

#[test]
fn every_type_comes_back_bit_for_bit() {
    every_type_comes_back::<D2>();
    every_type_comes_back::<D3>();
    all_come_back!(40: Compound, Pair, OverlapResult, CapsuleHit, Reading, Digest);
    all_come_back!(20: Verified, CommandDifference, capi::Record, VehicleState, WheelState);
}

#[test]
#[cfg(feature = "parity")]
fn laws_and_verdicts_come_back() {
    let record = parity::Record::pinned();
    assert_comes_back(&record.laws);
    assert_comes_back(&record.compare(&record));
}

#[test]
fn difference_in_any_component_comes_back() {
    fn check<D: Dimension>(components: usize) {
        let state = made::<BodyState<D>>(1)[0];
        let between = |other: Option<_>| Difference::between_states(3, [state], other);
        assert_comes_back(&between(None).unwrap());
        let (written, mut named) = (bytes(&state), std::collections::BTreeSet::new());
        for place in 0..written.len() {
            let mut changed = written.clone();
            changed[place] ^= 1;
            if let Some(found) = between(postcard::from_bytes(&changed).ok()) {
                assert_comes_back(&found);
                named.insert((found.field, found.component));
            }
        }
        assert!(named.len() >= components + 2, "{named:?}");
    }
    check::<D2>(7);
    check::<D3>(13);
    for field in ["tick", "digest", "length", "dimension"] {
        let text = json!({"tick": 1, "entity": null, "field": field, "a": 2, "b": 3});
        let read: Difference = serde_json::from_value(text).unwrap();
        assert_eq!((read.field, read.a), (field, Reading::Count(2)));
    }
}

#[test]
fn binary_rotation_is_its_components_untouched() {
    let parts = [2.0, -0.0, f32::from_bits(0x7fc0_1234), 1e-42].map(f32::to_bits);
    let written = parts.map(u32::to_le_bytes).concat();
    let Rot3 { x, y, z, w } = postcard::from_bytes(&written).unwrap();
    assert_eq!([x, y, z, w].map(f32::to_bits), parts);
    let Rot2 { cos, sin } = bincode::deserialize(&written).unwrap();
    assert_eq!([cos, sin].map(f32::to_bits), parts[..2]);
}

#[test]
fn json_merges_ids_and_leaves_out_defaults() {
    let text = |value: &Command<D2>| serde_json::to_string(value).unwrap();
    let wind = Command::ApplyWind { entity: 7, wind: Wind::new([1.0, 2.0]) };
    let expected =
        r#"{"apply_wind":{"entity":7,"velocity":{"x":1.0,"y":2.0},"drag":1.0,"lift":0.0}}"#;
    assert_eq!(text(&wind), expected);
    let chain = Shape::chain([[0.0, 0.0], [1.0, 0.0]]);
    let spawn = text(&Command::Spawn { entity: 7, body: Body::fixed().shape(chain) });
    assert!(spawn.starts_with(r#"{"spawn":{"entity":7,"kind":"static","#), "{spawn}");
    for key in ["mass", "material_indices", "extra_materials", "one_way"] {
        assert!(!spawn.contains(key), "{spawn}");
    }
}

#[test]
fn events_of_a_run_are_read_back() {
    let mut world = grounded::<D3>();
    world.spawn(9, ball(0.0, 3.0)).unwrap();
    let events = steps(&mut world, 60);
    let first = serde_json::to_value(events[0]).unwrap();
    assert_eq!(first["kind"], "begin");
    assert_eq!(first["b"], json!({"entity": 9, "shape_index": 0}));
    assert!(first["speed"].is_f64());
    assert_comes_back(&events);
}

/// The index of `Geometry::Compound`, then one child.
const COMPOUND_OF_ONE: [u8; 2] = [9, 1];

#[test]
fn compound_inside_a_compound_is_refused_in_binary() {
    let ball = Geometry::<D3>::ball(1.0);
    let once = Geometry::from(Compound::new([ball.clone()]));
    assert_eq!(bytes(&once), [&COMPOUND_OF_ONE[..], &bytes(&ball)].concat());
    for depth in [2, 1_000_000] {
        let nested = [COMPOUND_OF_ONE.repeat(depth), bytes(&ball)].concat();
        assert!(postcard::from_bytes::<Geometry<D3>>(&nested).is_err());
    }
    let twice = bincode::serialize(&Compound::new([once])).unwrap_err();
    assert_eq!(twice.to_string(), "a compound cannot hold a compound");
}

#[test]
fn length_that_the_bytes_do_not_hold_is_an_error() {
    // A hull, a chain, a mesh and a compound each start with a list.
    for form in [3u8, 5, 7, 9] {
        for length in [1u64 << 33, 1 << 60, u64::MAX] {
            let claim = bytes(&(form, length));
            assert!(postcard::from_bytes::<Geometry<D3>>(&claim).is_err());
            let claim = bincode::serialize(&(u32::from(form), length)).unwrap();
            assert!(bincode::deserialize::<Geometry<D3>>(&claim).is_err());
        }
    }
}

#[test]
fn damaged_bytes_are_an_error_or_another_value() {
    let (mut dice, mut refused) = (Dice::new(2), 0);
    for command in made::<Command<D3>>(200) {
        let written = bytes(&command);
        for _ in 0..20 {
            let place = dice.bits() as usize % written.len();
            assert!(postcard::from_bytes::<Command<D3>>(&written[..place]).is_err());
            let mut damaged = written.clone();
            damaged[place] = dice.bits() as u8;
            match postcard::from_bytes::<Command<D3>>(&damaged) {
                Ok(other) => {
                    let again: Command<D3> = postcard::from_bytes(&bytes(&other)).unwrap();
                    assert_eq!(bytes(&again), bytes(&other));
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(refused > 100, "{refused}");
}
