//! Joints, admissibility, posing and the shapes of a bone.

use std::f64::consts::{PI, TAU};

use boxlock::math::{DFrame2, DFrame3, DMat3, DVec2, DVec3};
use boxlock::rig::{Bone, Capsule, Inadmissible, Joint, Rig, RigError, Segment, Wheel, pose_of};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn arm(forearm: Bone) -> Rig {
    Rig::from_bones([Bone::root(3.0), forearm]).unwrap()
}

/// An admissible tree, and a value for each of its bones.
fn posed_tree(planar: bool) -> impl Strategy<Value = (Rig, Vec<f64>)> {
    let vector = || prop::array::uniform3(-3.0..3.0);
    let bone = (any::<prop::sample::Index>(), vector(), -1.0..4.0, vector(), -2.0..2.0);
    prop::collection::vec(bone, 1..12).prop_map(move |bones| {
        let mut rig = Rig::new();
        for (index, &(parent, [x, y, z], length, axis, _)) in bones.iter().enumerate() {
            let spatial = Bone::child(0, [x, y, z], length).axis(axis);
            let mut bone = if planar { Bone::planar(0, [x, y], length) } else { spatial };
            bone.parent = (index > 0).then(|| parent.index(index));
            rig.push(bone).unwrap();
        }
        (rig, bones.iter().map(|bone| bone.4).collect())
    })
}

#[test]
fn joint_offers_the_nearest_value_that_fits() {
    let joint = Joint::new(0.125, -0.25, 0.5).unwrap();
    assert_eq!((joint.value(), joint.lower(), joint.upper()), (0.125, -0.25, 0.5));
    let answer = |value| (joint.fits(value), joint.offer(value), joint.residual(value));
    assert_eq!(answer(-0.25), (true, -0.25, 0.0));
    assert_eq!(answer(0.5), (true, 0.5, 0.0));
    assert_eq!(answer(-1.0), (false, -0.25, 0.75));
    assert_eq!(answer(1.25), (false, 0.5, 0.75));
    assert!(!joint.fits(f64::NAN));
}

#[test]
fn joint_refuses_limits_that_nothing_fits() {
    let message = Joint::new(0.0, 0.5, 0.25).unwrap_err().to_string();
    assert_eq!(message, "upper is 0.25, must be finite and not below the lower limit");
    for [value, lower, upper] in [[f64::NAN, 0., 1.], [0., f64::NAN, 1.], [0., 0., f64::INFINITY]] {
        assert!(Joint::new(value, lower, upper).is_err());
    }
    let rig = arm(Bone::planar(0, [3.0, 0.0], 2.0).limits(0.1, 0.2));
    assert_eq!(rig.joint(1), Joint::new(0.0, 0.1, 0.2));
}

#[test]
fn quarter_turns_are_exact_on_any_revolution() {
    for whole in [0.0, -3.0, 1e12] {
        let turned = [0.0, 0.25, 0.5, 0.75].map(|turns| pose_of(whole + turns, [2.0, 1.0]));
        assert_eq!(turned, [[2.0, 1.0], [-1.0, 2.0], [-2.0, -1.0], [1.0, -2.0]].map(DVec2::from));
    }
}

#[test]
fn wheel_skids_by_its_slip() {
    let wheel = Wheel::new(0.5).unwrap();
    assert_eq!(wheel.value(3.0 * PI, 0.0), 3.0);
    assert_eq!(Wheel::angle(0.5), PI);
    for travel in [0.1, -7.3, 12_345.678] {
        let skid = |slip| wheel.skid(wheel.value(travel, slip), travel) / f64::abs(travel);
        assert!(skid(0.0) <= 2.0 * f64::EPSILON);
        assert!((skid(0.25) - 0.25).abs() < 1e-15);
    }
    assert!([0.0, -1.0, f64::NAN].into_iter().all(|radius| Wheel::new(radius).is_err()));
}

#[test]
fn elbow_bends_about_its_own_axis() {
    let flat = arm(Bone::planar(0, [3.0, 0.0], 2.0));
    let expected = Segment { base: [3.0, 0.0].into(), tip: [3.0, 2.0].into() };
    assert_eq!(flat.planar().unwrap().segment(&[0.0, 0.25], 1), Ok(expected));
    assert_eq!(flat.point(&[0.0, 0.25], 1, [1.0, 0.5, 7.0]), Ok([2.5, 1.0, 7.0].into()));

    for size in [1.0, 5.0, f64::MAX, 5e-324] {
        let hinged = arm(Bone::child(0, [3.0, 0.0, 0.5], 2.0).axis([0.0, size, 0.0]));
        assert_eq!(hinged.segment(&[0.0, 0.25], 1).unwrap().tip, [3.0, 0.0, -1.5].into());
        assert_eq!(hinged.planar().unwrap_err(), RigError::NotPlanar { bone: 1 });
    }
}

#[test]
fn root_sits_at_the_origin_and_values_are_padded_but_not_clamped() {
    let mut root = Bone::root(1.0).limits(0.0, 0.1);
    root.offset = [5.0, 6.0, 7.0].into();
    let rig = Rig::from_bones([root, Bone::planar(0, [0.5, 0.0], 2.0)]).unwrap();
    let expected = Segment { base: [0.0, 0.5, 0.0].into(), tip: [0.0, 2.5, 0.0].into() };
    assert_eq!(rig.segment(&[0.25], 1), Ok(expected));
}

#[test]
fn inadmissible_rig_gives_its_reason_and_cannot_be_posed() {
    let (root, child) = (Bone::root(1.0), |parent| Bone::planar(parent, [1.0, 0.0], 1.0));
    let reversed = Inadmissible::LimitsReversed { bone: 1, lower: 0.2, upper: 0.1 };
    for (bones, reason) in [
        (vec![], Inadmissible::Empty),
        (vec![child(0)], Inadmissible::RootHasParent { parent: 0 }),
        (vec![root, root, child(9)], Inadmissible::SecondRoot { bone: 1 }),
        (vec![root, child(1)], Inadmissible::ParentNotEarlier { bone: 1, parent: 1 }),
        (vec![root, child(2), child(1)], Inadmissible::ParentNotEarlier { bone: 1, parent: 2 }),
        (vec![root, child(0).limits(0.2, 0.1)], reversed),
        (vec![root.axis([0.0, -0.0, 0.0])], Inadmissible::ZeroAxis { bone: 0 }),
    ] {
        let rig = Rig::from_bones(bones).unwrap();
        assert_eq!(rig.check(), Err(reason));
        assert_eq!(rig.frames(&[]), Err(reason.into()));
        assert_eq!(rig.frame(&[], 0), Err(reason.into()));
        assert_eq!(rig.planar().unwrap_err(), reason.into());
    }
    assert_eq!(arm(child(0).limits(0.1, 0.1)).check(), Ok(()));
}

#[test]
fn building_drops_the_sign_of_zero_and_refuses_non_finite_numbers() {
    let mut rig = arm(Bone::planar(0, [-0.0, 1.0], 2.0));
    assert_eq!(rig.bones()[1].offset.x.to_bits(), 0);
    let error = rig.push(Bone::child(1, [0.0, f64::INFINITY, 1.0], 1.0)).unwrap_err();
    assert_eq!(error.to_string(), "bone 2: offset.y is inf, must be finite");
    assert_eq!(rig, arm(Bone::planar(0, [0.0, 1.0], 2.0)));
    assert_ne!(rig, arm(Bone::planar(0, [0.0, 1.0], 2f64.next_up())));
}

#[test]
fn nearly_planar_is_spatial() {
    assert!(Bone::root(1.0).is_planar());
    assert!(!Bone::child(0, [0.0, 0.0, 5e-324], 1.0).is_planar());
    assert!(!Bone::root(1.0).axis([0.0, 0.0, 2.0]).is_planar());
    assert!(!Bone::root(1.0).axis([0.0, 0.0, -1.0]).is_planar());
}

#[test]
fn refused_pose_leaves_the_buffer_alone() {
    let rig = arm(Bone::planar(0, [3.0, 0.0], 2.0));
    let mark = DFrame3::new([9.0; 3], DMat3::IDENTITY);
    let mut frames = [mark; 3];
    let short = RigError::BufferTooSmall { capacity: 1, count: 2 };
    assert_eq!(rig.pose(&[], &mut frames[..1]), Err(short));
    assert_eq!(
        rig.pose(&[0.0; 3], &mut frames),
        Err(RigError::TooManyValues { values: 3, count: 2 })
    );
    let value = f64::INFINITY;
    assert_eq!(rig.pose(&[0.0, value], &mut frames), Err(RigError::BadValue { bone: 1, value }));
    assert_eq!(frames, [mark; 3]);
    rig.pose(&[], &mut frames).unwrap();
    assert_eq!(frames[2], mark);
    assert_eq!(rig.frame(&[], 2), Err(RigError::UnknownBone { bone: 2, count: 2 }));
}

#[test]
fn pose_beyond_the_range_of_floats_is_an_error() {
    let rig = arm(Bone::planar(0, [1e308, 0.0], 1e308));
    assert_eq!(rig.frames(&[]), Err(RigError::Overflow { bone: 1 }));
    assert_eq!(rig.planar().unwrap().frame(&[], 1), Err(RigError::Overflow { bone: 1 }));
}

#[test]
fn chain_of_100_000_bones_closes_into_a_polygon() {
    const SIDES: usize = 100_000;
    let links = (0..SIDES - 1).map(|parent| Bone::planar(parent, [1.0, 0.0], 1.0));
    let rig = Rig::from_bones([Bone::root(1.0)].into_iter().chain(links)).unwrap();
    let values = vec![1.0 / SIDES as f64; SIDES];
    let frames = rig.frames(&values).unwrap();
    let diameter = 1.0 / (PI / SIDES as f64).sin();
    assert!((frames[SIDES / 2].position.length() - diameter).abs() < 1e-6);
    assert!(rig.segment(&values, SIDES - 1).unwrap().tip.length() < 1e-6);
}

#[test]
fn box_and_capsule_include_their_boundary() {
    let rig = arm(Bone::planar(0, [3.0, 0.0], 2.0));
    let (planar, values) = (rig.planar().unwrap(), [0.0, 0.25]);
    let capsule = planar.capsule(&values, 1, 0.5).unwrap();
    let obb = planar.obb(&values, 1, 0.5).unwrap();
    assert_eq!((obb.center, obb.axis), ([3.0, 1.0].into(), DVec2::Y));
    assert_eq!((obb.half_length, obb.half_width), (1.5, 0.5));
    assert_eq!(obb.corners(), [[2.5, 2.5], [2.5, -0.5], [3.5, -0.5], [3.5, 2.5]].map(DVec2::from));
    let holds = |point: [f64; 2]| (capsule.contains(point), obb.contains(point));
    assert_eq!([[3.5, 1.0], [3.0, 2.5], [3.0, -0.5]].map(holds), [(true, true); 3]);
    assert_eq!(holds([3.5, 2.5]), (false, true));
    assert_eq!([[3.5 + 1e-13, 1.0], [3.0, 2.5 + 1e-13]].map(holds), [(false, false); 2]);
    assert!(planar.capsule(&values, 1, -0.5).is_err());
}

#[test]
fn segment_distance_is_to_the_nearest_point() {
    let segment = Segment { base: DVec2::new(1.0, 1.0), tip: DVec2::new(5.0, 1.0) };
    assert_eq!(
        [[2.0, -2.0], [-2.0, 5.0], [8.0, 5.0]].map(|p| segment.distance(p)),
        [3.0, 5.0, 5.0]
    );
    assert_eq!(Segment { base: DVec3::ZERO, tip: DVec3::Z }.distance([3.0, 4.0, 0.5]), 5.0);
    let dot = Segment { base: DVec2::X, tip: DVec2::X };
    assert!(Capsule::new(Segment { tip: [0.0, f64::NAN].into(), ..dot }, 1.0).is_err());
    assert_eq!(dot.distance([4.0, 4.0]), 5.0);
    assert_eq!(Capsule::new(dot, 2.0).unwrap().obb().corners()[0], [3.0, 2.0].into());
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn pose_of_is_a_rotation_in_turns(turns in -3.0..3.0, x in -9.0..9.0, y in -9.0..9.0) {
        let (sin, cos) = f64::sin_cos(TAU * turns);
        let expected = DVec2::new(cos * x - sin * y, sin * x + cos * y);
        prop_assert!((pose_of(turns, [x, y]) - expected).length() < 1e-13);
    }

    #[test]
    fn matrix_and_quaternion_are_the_same_rotation(
        axis in prop::array::uniform3(-1.0..1.0),
        angle in prop_oneof![Just(0.0), Just(PI), -TAU..TAU],
    ) {
        let axis = DVec3::from(axis).normalized().unwrap();
        let (v, w) = (axis * (angle / 2.0).sin(), (angle / 2.0).cos());
        let from_quaternion = DMat3::from_quaternion([v.x, v.y, v.z, w].map(|c| 3.0 * c));
        for matrix in [DMat3::from_axis_angle(axis, angle), from_quaternion] {
            let [x, y, z, found] = matrix.to_quaternion();
            let error = |sign: f64| (DVec3::new(x, y, z) - v * sign).length() + (found - w * sign).abs();
            prop_assert!(error(1.0).min(error(-1.0)) < 1e-14);
        }
    }

    #[test]
    fn planar_and_spatial_posing_agree((rig, values) in posed_tree(true)) {
        let planar = rig.planar().unwrap();
        let mut frames = vec![DFrame2::IDENTITY; rig.len()];
        planar.pose(&values, &mut frames).unwrap();
        for (index, (bone, frame)) in rig.bones().iter().zip(&frames).enumerate() {
            let Segment { base, tip } = bone.planar_segment(frame);
            let lifted = Segment { base: base.extend(0.0), tip: tip.extend(0.0) };
            prop_assert_eq!(rig.segment(&values, index), Ok(lifted));
            prop_assert_eq!(planar.frame(&values, index), Ok(*frame));
        }
    }

    /// The oracle carries a point up the tree by another library's quaternions.
    #[test]
    fn spatial_posing_matches_quaternions((rig, values) in posed_tree(false)) {
        let vector = |v: DVec3| phyz_math::Vec3::new(v.x, v.y, v.z);
        let local = DVec3::new(0.3, -0.7, 1.1);
        for (index, frame) in rig.frames(&values).unwrap().iter().enumerate() {
            let mut expected = vector(local);
            for at in std::iter::successors(Some(index), |&at| rig.bones()[at].parent) {
                let bone = &rig.bones()[at];
                let turn = phyz_math::quat_exp(&(vector(bone.axis).normalize() * (TAU * values[at])));
                expected = turn.rotate(expected) + vector(if at > 0 { bone.offset } else { DVec3::ZERO });
            }
            prop_assert!((vector(frame.point(local)) - expected).norm() < 1e-12);
            prop_assert_eq!(rig.frame(&values, index), Ok(*frame));
        }
    }

    /// Boundary points are the hard ones: rounding decides whether the capsule has them.
    #[test]
    fn posed_capsule_lies_inside_its_box(
        (rig, values) in posed_tree(true),
        radius in prop_oneof![Just(0.0), 1e-3..5.0],
    ) {
        let planar = rig.planar().unwrap();
        for (index, bone) in rig.bones().iter().enumerate() {
            let frame = planar.frame(&values, index).unwrap();
            let capsule = planar.capsule(&values, index, radius).unwrap();
            let obb = capsule.obb();
            prop_assert!((obb.half_length - (bone.length.abs() / 2.0 + radius)).abs() < 1e-13);
            for (along, eighths) in [0.0, 0.37, 1.0].into_iter().flat_map(|a| (0..8).map(move |e| (a, e))) {
                let out = DVec2::from_turns(f64::from(eighths) / 8.0) * radius;
                let at = |share: f64| frame.point(DVec2::X * (along * bone.length) + out * share);
                prop_assert!(!capsule.contains(at(1.0)) || obb.contains(at(1.0)));
                prop_assert!(radius == 0.0 || capsule.contains(at(0.999)) && obb.contains(at(0.999)));
            }
        }
    }
}
