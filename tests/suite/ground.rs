//! Ground support, against arithmetic, the `phyz-contact` crate and finite differences.

use std::f64::consts::FRAC_PI_2;

use boxlock::ground::{Collider, Ground, GroundContact, GroundError, GroundSupport, Solid};
use boxlock::math::{DFrame3, DMat3, DVec3};
use proptest::prelude::*;

use crate::rig::seeded;

const AXES: [DVec3; 3] = [DVec3::X, DVec3::Y, DVec3::Z];
const DRUM: Solid = Solid::Cylinder { radius: 0.5, height: 2.0 };
const PYRAMID: [DVec3; 5] = [
    DVec3::new(0.0, 0.1, 0.9),
    DVec3::new(0.5, 0.4, 0.0),
    DVec3::new(-0.6, 0.5, 0.0),
    DVec3::new(-0.5, -0.7, 0.0),
    DVec3::new(0.3, -0.5, 0.0),
];

fn floor() -> Ground {
    Ground::new(DVec3::Z, 0.0).unwrap()
}

fn tilted(height: f64, angle: f64) -> DFrame3 {
    DFrame3::new([0.0, 0.0, height], DMat3::from_axis_angle(DVec3::Y, angle))
}

fn contacts(pose: &DFrame3, solid: Solid) -> Vec<GroundContact> {
    floor().contacts(pose, &[solid.into()]).unwrap()
}

fn near(a: DVec3, b: DVec3) -> bool {
    (a - b).length() < 1e-12
}

/// The central difference of `f` over a turn of the body about a world axis.
fn slope(pose: &DFrame3, axis: DVec3, f: impl Fn(&DFrame3) -> DVec3) -> DVec3 {
    let turned = |by| DFrame3::new(pose.position, DMat3::from_axis_angle(axis, by) * pose.rotation);
    (f(&turned(1e-6)) - f(&turned(-1e-6))) / 2e-6
}

fn any_frame() -> impl Strategy<Value = DFrame3> {
    (prop::array::uniform3(-0.6..0.6), prop::array::uniform4(-1.0..1.0))
        .prop_filter("shrinking ends at zero", |(_, turn)| turn != &[0.0; 4])
        .prop_map(|(position, turn)| DFrame3::new(position, DMat3::from_quaternion(turn)))
}

fn any_body() -> impl Strategy<Value = Vec<Collider<'static>>> {
    let collider = (0..5, prop::array::uniform3(0.1..1.0), any_frame());
    let collider = collider.prop_map(|(kind, [a, b, c], frame)| {
        let solid = match kind {
            0 => Solid::Sphere { radius: a },
            1 => Solid::Capsule { radius: a, length: b },
            2 => Solid::Box { half_extents: [a, b, c].into() },
            3 => Solid::Cylinder { radius: a, height: b },
            _ => Solid::Mesh { vertices: &PYRAMID },
        };
        solid.at(frame)
    });
    prop::collection::vec(collider, 1..4)
}

mod oracle {
    use phyz_math::{Mat3, SpatialInertia, SpatialTransform, Vec3};
    use phyz_model::{GeomInstance, Geometry, ModelBuilder};

    use super::{Collider, DFrame3, DVec3, Ground, GroundSupport, Solid, near};

    fn theirs(v: DVec3) -> Vec3 {
        Vec3::new(v.x, v.y, v.z)
    }

    fn ours(v: Vec3) -> DVec3 {
        DVec3::new(v.x, v.y, v.z)
    }

    /// Its rotations go from the world to the body.
    fn transform(&DFrame3 { position, rotation: r }: &DFrame3) -> SpatialTransform {
        let rotation = Mat3::from_cols(theirs(r.x_axis), theirs(r.y_axis), theirs(r.z_axis));
        SpatialTransform::new(rotation.transpose(), theirs(position))
    }

    fn instance(collider: &Collider) -> GeomInstance {
        let geometry = match collider.solid {
            Solid::Sphere { radius } => Geometry::Sphere { radius },
            Solid::Capsule { radius, length } => Geometry::Capsule { radius, length },
            Solid::Box { half_extents } => Geometry::Box { half_extents: theirs(half_extents) },
            Solid::Cylinder { radius, height } => Geometry::Cylinder { radius, height },
            Solid::Mesh { vertices } => Geometry::Mesh {
                vertices: vertices.iter().copied().map(theirs).collect(),
                faces: vec![],
            },
            other => panic!("the oracle has no {other:?}"),
        };
        GeomInstance::new(geometry, transform(&collider.frame))
    }

    pub(super) fn assert_agrees(ground: &Ground, pose: &DFrame3, colliders: &[Collider]) {
        let (origin, inertia) = (SpatialTransform::identity(), SpatialInertia::sphere(1.0, 1.0));
        let mut model = ModelBuilder::new().add_free_body("body", -1, origin, inertia).build();
        model.bodies[0].collisions = colliders.iter().map(instance).collect();
        let mut state = model.default_state();
        state.body_xform[0] = transform(pose);
        let (height, margin) = (ground.height(), ground.margin());
        let expected =
            phyz_contact::find_ground_contacts_model_with_support(&model, &state, height, margin);

        let found = ground.contacts(pose, colliders).unwrap();
        assert_eq!(found.len(), expected.len());
        for (contact, (collision, support)) in found.iter().zip(expected) {
            assert!((contact.depth - collision.penetration_depth).abs() < 1e-12);
            assert!(near(contact.point, ours(collision.contact_point)));
            assert_eq!(contact.normal, ours(collision.contact_normal));
            assert!(near(contact.support.world_offset(), ours(support.world_offset())));
            use phyz_contact::GroundSupport as Theirs;
            match (contact.support, support) {
                (GroundSupport::Material, Theirs::Material)
                | (GroundSupport::WorldOffset(_), Theirs::WorldOffset(_)) => {}
                (
                    GroundSupport::CylinderRim { axis, radius, quarter_turns, .. },
                    Theirs::CylinderRim { axis: a, radius: r, quarter_turns: q, .. },
                ) => assert!(near(axis, ours(a)) && (radius, quarter_turns) == (r, q)),
                kinds => panic!("the supports differ: {kinds:?}"),
            }
        }
    }
}

#[test]
fn tilted_cylinder_touches_round_its_lower_rim() {
    let found = contacts(&tilted(0.9, 0.1), DRUM);
    let expected =
        [(0, 0.144920873601), (1, 0.095004165278), (3, 0.095004165278), (2, 0.045087456955)];
    assert_eq!(found.len(), 4);
    for (contact, (quarter, depth)) in found.iter().zip(expected) {
        let GroundSupport::CylinderRim { axis, quarter_turns, offset, .. } = contact.support else {
            panic!("{contact:?} is not on a rim");
        };
        assert_eq!(quarter_turns, quarter);
        assert!((contact.depth - depth).abs() < 1e-12);
        assert!((contact.point.z + depth / 2.0).abs() < 1e-12);
        assert!(near(floor().rim_direction(axis * 3.0, quarter + 4).unwrap() * 0.5, offset));
    }
}

#[test]
fn cylinder_is_upright_up_to_a_nanoradian() {
    let upright = contacts(&tilted(0.9, 0.0), DRUM);
    let spokes = [[0.5, 0.0, -1.0], [0.0, 0.5, -1.0], [-0.5, 0.0, -1.0], [0.0, -0.5, -1.0]];
    assert_eq!(
        upright.iter().map(|c| c.material_point).collect::<Vec<_>>(),
        spokes.map(DVec3::from)
    );
    assert_eq!(contacts(&tilted(0.9, 1e-9), DRUM)[0].support, GroundSupport::Material);
    // The rim drops by radius × tilt, which 1 − cos² would lose.
    let drop = contacts(&tilted(0.9, 2e-9), DRUM)[0].support.world_offset().z;
    assert!((drop + 1e-9).abs() < 1e-22);
    assert_eq!(floor().rim_direction(-DVec3::Z, 0), None);
    assert_eq!(floor().rim_direction(DVec3::ZERO, 0), None);
}

#[test]
fn point_must_be_strictly_within_the_margin() {
    let ground = Ground::new([0.0, 2.0, 0.0], 1.0).unwrap().with_margin(0.25).unwrap();
    let ball = [Solid::Sphere { radius: 0.5 }.into()];
    let at = |y| ground.contacts(&DFrame3::new([3.0, y, 0.0], DMat3::IDENTITY), &ball).unwrap();
    assert_eq!(at(1.75), []);
    assert_eq!((at(1.625)[0].depth, at(1.625)[0].point), (-0.125, [3.0, 1.0625, 0.0].into()));
}

#[test]
fn ties_and_degenerate_poses_match_the_oracle() {
    let cube = Solid::Box { half_extents: [1.0; 3].into() };
    let capsule = Solid::Capsule { radius: 0.5, length: 2.0 };
    let solids = [DRUM, cube, capsule, Solid::Mesh { vertices: &PYRAMID }];
    for turns in [0.0, 1e-10, 1e-9, 0.125, 0.25, 0.5] {
        for height in [-3.0, 0.0, 0.4, 1.0] {
            let pose = DFrame3::new([0.0, 0.0, height], DMat3::from_axis_turns(DVec3::X, turns));
            for solid in solids {
                oracle::assert_agrees(&floor(), &pose, &[solid.into()]);
                oracle::assert_agrees(&floor(), &pose, &[solid.into(), cube.into()]);
            }
        }
    }
}

#[test]
fn treating_a_rim_as_a_material_point_gives_the_wrong_derivative() {
    // A wheel on its side, with its axle along x, turning about that axle.
    let pose = tilted(0.49, FRAC_PI_2);
    let contact = contacts(&pose, DRUM)[0];
    let detected = slope(&pose, DVec3::X, |pose| {
        let same_cap = |c: &GroundContact| c.material_point == contact.material_point;
        contacts(pose, DRUM).into_iter().find(same_cap).unwrap().support_point
    });
    let as_rim = contact.jacobian_at(&pose).unwrap().rotation.x_axis;

    let fixed = [pose.rotation.transpose() * (contact.support_point - pose.position)];
    let as_material = contacts(&pose, Solid::Mesh { vertices: &fixed })[0];
    assert!(near(as_material.support_point, contact.support_point));
    let as_material = as_material.jacobian_at(&pose).unwrap().rotation.x_axis;

    // The lowest point stays put, while the rubber there moves on at one radius per radian.
    assert!(detected.length() < 1e-8 && near(as_rim, DVec3::ZERO));
    assert!(near(as_material, [0.0, 0.5, 0.0].into()));
}

#[test]
fn rim_keeps_its_stored_offset_when_turned_upright() {
    let contact = contacts(&tilted(0.9, 0.1), DRUM)[0];
    let upright = tilted(2.0, 0.0);
    let expected = DVec3::new(0.5 * 0.1f64.cos(), 0.0, 1.0 - 0.5 * 0.1f64.sin());
    assert!(near(contact.support_point_at(&upright).unwrap(), expected));
    // Only the cap's centre moves, a unit below the body's.
    let rotation = contact.jacobian_at(&upright).unwrap().rotation;
    assert_eq!(rotation, DMat3::from_columns(DVec3::Y, -DVec3::X, DVec3::ZERO));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    assert_eq!(Ground::new(DVec3::ZERO, 0.0), Err(GroundError::BadUp(DVec3::ZERO)));
    assert!(Ground::new(DVec3::Y, f64::NAN).is_err() && floor().with_margin(-0.1).is_err());

    let refusal = |pose: DFrame3, collider: Collider| {
        floor().contacts(&pose, &[DRUM.into(), collider]).unwrap_err().to_string()
    };
    let (here, far) = (DFrame3::IDENTITY, tilted(-f64::MAX, 0.0));
    let mirror = DFrame3::new(DVec3::ZERO, DMat3::from_columns(DVec3::X, DVec3::Y, -DVec3::Z));
    let hollow = Solid::Capsule { radius: 1.0, length: -2.0 };
    let broken = Solid::Mesh { vertices: &[DVec3::new(0.0, f64::NAN, 0.0)] };
    for (message, expected) in [
        (refusal(here, hollow.into()), "collider 1: length is -2, must be finite and at least 0"),
        (refusal(here, broken.into()), "collider 1: a vertex is NaN, must be finite"),
        (refusal(here, DRUM.at(mirror)), "collider 1: rotation must be orthonormal"),
        (refusal(far, DRUM.at(far)), "collider 1: a posed point is too large"),
        (refusal(tilted(f64::INFINITY, 0.0), DRUM.into()), "position is inf, must be finite"),
        (refusal(tilted(0.0, f64::NAN), DRUM.into()), "rotation must be orthonormal"),
    ] {
        assert!(message.starts_with(expected), "{message}");
    }
    let contact = contacts(&here, DRUM)[0];
    assert!(contact.support_point_at(&mirror).is_err() && contact.jacobian_at(&mirror).is_err());
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn detection_matches_the_oracle(
        body in any_body(),
        pose in any_frame(),
        height in -1.0..0.5,
        margin in 0.0..0.2,
    ) {
        let ground = Ground::new(DVec3::Z, height).unwrap().with_margin(margin).unwrap();
        oracle::assert_agrees(&ground, &pose, &body);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// The oracle knows only z as up, and this carries its verdict to every other direction.
    #[test]
    fn turning_the_whole_scene_turns_the_contacts(
        body in any_body(),
        pose in any_frame(),
        scene in any_frame(),
    ) {
        let up = scene.rotation.z_axis;
        let ground = Ground::new(up, scene.position.dot(up)).unwrap();
        let turned = ground.contacts(&(scene * pose), &body).unwrap();
        let plain = floor().contacts(&pose, &body).unwrap();
        prop_assert_eq!(turned.len(), plain.len());
        for (turned, plain) in turned.iter().zip(&plain) {
            prop_assert!((turned.depth - plain.depth).abs() < 1e-12);
            // Quarter turns 1 and 3 are equally deep, so rounding picks their order.
            let level = matches!(plain.support, GroundSupport::CylinderRim { quarter_turns: 1 | 3, .. });
            prop_assert!(level || near(turned.point, scene.point(plain.point)));
        }
    }

    #[test]
    fn rebuilt_support_is_where_detection_finds_it(
        body in any_body(),
        pose in any_frame(),
        nudge in prop::array::uniform3(-0.02..0.02),
    ) {
        let [x, y, z] = nudge;
        let moved = DFrame3::new(nudge, DMat3::from_quaternion([z, x, y, 1.0])) * pose;
        let feature = |c: &GroundContact| match c.support {
            GroundSupport::CylinderRim { quarter_turns: q, .. } => (c.collider, c.material_point, q),
            _ => (c.collider, c.material_point, 0),
        };
        let again = floor().contacts(&moved, &body).unwrap();
        for contact in floor().contacts(&pose, &body).unwrap() {
            prop_assert!(near(contact.support_point_at(&pose).unwrap(), contact.support_point));
            if let Some(found) = again.iter().find(|other| feature(other) == feature(&contact)) {
                prop_assert!(near(contact.support_point_at(&moved).unwrap(), found.support_point));
            }
        }
    }

    #[test]
    fn derivative_matches_finite_differences(
        body in any_body(),
        detected in any_frame(),
        pose in any_frame(),
        up in prop::array::uniform3(-1.0..1.0),
    ) {
        for contact in Ground::new(up, 5.0).unwrap().contacts(&detected, &body).unwrap() {
            let jacobian = contact.jacobian_at(&pose).unwrap();
            let point = |pose: &DFrame3| contact.support_point_at(pose).unwrap();
            // The difference itself is off by step² × slope³ / radius², which tells near upright.
            let steepest = AXES.map(|axis| (jacobian.rotation * axis).length());
            let tolerance = 1e-8 + 1e-10 * DVec3::from(steepest).length().powi(3);
            for axis in AXES {
                let error = jacobian.velocity(DVec3::ZERO, axis) - slope(&pose, axis, point);
                prop_assert!(error.length() < tolerance, "{error:?} about {axis:?}: {jacobian:?}");
                let shifted = point(&DFrame3::new(pose.position + axis, pose.rotation));
                prop_assert!(near(jacobian.velocity(axis, DVec3::ZERO), shifted - point(&pose)));
            }
        }
    }
}
