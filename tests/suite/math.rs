//! The everyday methods of vectors, rotations and poses. No trait is imported here.

use std::f32::consts::{FRAC_PI_2, PI};

use boxlock::{D3, Pose, Rot2, Rot3, Vec2, Vec3};

#[track_caller]
fn assert_close(found: Vec3, expected: [f32; 3]) {
    assert!(found.distance(expected.into()) < 2e-6, "{found:?} is not {expected:?}");
}

#[test]
fn a_vector_of_any_size_has_a_direction_unless_it_is_zero_or_not_finite() {
    for scale in [2.0_f32.powi(-120) / 1024.0, 1.0, 2.0_f32.powi(120)] {
        assert_eq!((Vec2::new(3.0, -4.0) * scale).normalize(), Vec2::new(0.6, -0.8));
        assert_eq!((scale * Vec3::new(0.0, 3.0, 4.0)).normalize(), Vec3::new(0.0, 0.6, 0.8));
    }
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(Vec3::splat(bad).try_normalize(), None);
        assert_eq!(Vec2::splat(bad).normalize(), Vec2::ZERO);
        assert_eq!(Rot2 { cos: bad, sin: bad }.normalize(), Rot2::IDENTITY);
        assert_eq!(Rot3::from([bad; 4]).normalize(), Rot3::IDENTITY);
        assert_eq!(Rot3::from_arc(Vec3::X, Vec3::splat(bad)), Rot3::IDENTITY);
        assert_eq!(Rot2::from_arc(Vec2::splat(bad), Vec2::X), Rot2::IDENTITY);
    }
    assert_eq!(Vec3::splat(-1.0).angle_between(Vec3::ZERO), 0.0);
}

#[test]
fn vectors_agree_with_arithmetic() {
    let (v, up) = (Vec3::new(3.0, -4.0, 0.0), Vec3::Y * 7.0);
    assert_eq!((v.length(), v.length_squared(), v.dot(up)), (5.0, 25.0, -28.0));
    assert_eq!([v.clamp_length_max(2.5), v.clamp_length_max(9.0)], [v / 2.0, v]);
    assert_eq!([v.project_onto(up), v.reject_from(up)], [Vec3::Y * -4.0, Vec3::X * 3.0]);
    assert_eq!([v.reflect(up), v.reflect(Vec3::ZERO)], [v.abs(), v]);
    assert_eq!([v.min(up), v.max(up)], [Vec3::Y * -4.0, Vec3::new(3.0, 7.0, 0.0)]);
    assert_eq!([2.5, 6.0].map(|step| Vec3::ZERO.move_towards(v, step)), [v / 2.0, v]);
    assert_eq!((Vec2::X.perp(), Vec2::X.cross(Vec2::Y)), (Vec2::Y, 1.0));
    assert_eq!(Vec2::X.angle_between(Vec2::Y * -3.0), FRAC_PI_2);
    assert_eq!(v.truncate().extend(0.0), v);
}

#[test]
fn interpolation_is_exact_at_its_ends_and_between_equals() {
    let a = Pose::<D3>::new([1e10, 0.1, -3.0], Rot3::from_axis_angle([1.0, 2.0, 3.0], 0.7));
    let b = Pose::<D3>::new([1e-5, 0.7, 9.0], Rot3::from_axis_angle([3.0, 0.0, 1.0], -2.9));
    assert_eq!([a.lerp(b, 0.0), a.lerp(b, 1.0)], [a, b]);
    assert!((0..100).all(|i| a.lerp(a, i as f32 / 100.0) == a));
    assert_eq!(Vec2::X.lerp(Vec2::Y, 2.0), Vec2::new(-1.0, 2.0));
}

#[test]
fn slerp_turns_steadily_by_the_shorter_way() {
    for t in [-0.5, 0.1, 0.5, 0.9, 1.5] {
        // From 3 radians to -3 is 0.28 forward, not 6 back.
        let (sin, cos) = (3.0 + t * (2.0 * PI - 6.0)).sin_cos();
        let flat = Rot2::from_angle(3.0).slerp(Rot2::from_angle(-3.0), t);
        assert_close(flat.rotate(Vec2::X).extend(0.0), [cos, sin, 0.0]);
        let [a, b] = [3.0, -3.0].map(|angle| Rot3::from_axis_angle(Vec3::X, angle));
        assert_close(a.slerp(b, t).rotate(Vec3::Y), [0.0, cos, sin]);
        assert!((a.angle_between(b) - (2.0 * PI - 6.0)).abs() < 1e-6);
    }
}

#[test]
fn an_arc_takes_one_direction_to_another_even_its_opposite() {
    let directions =
        [Vec3::X, Vec3::Y, Vec3::Z, Vec3::new(1.0, -2.0, 3.0), Vec3::new(1.0, 1e-6, 0.0)];
    for from in directions {
        for to in directions.into_iter().flat_map(|to| [to, -to]) {
            let turn = Rot3::from_arc(from, to);
            assert_close(turn.rotate(from.normalize()), to.normalize().into());
            assert!((turn.angle() - from.angle_between(to)).abs() < 1e-6);
        }
    }
    assert_eq!(Rot2::from_arc([2.0, 0.0], [0.0, 5.0]), Rot2 { cos: 0.0, sin: 1.0 });
}

#[test]
fn a_scaled_axis_is_the_same_for_both_quaternions_of_a_rotation() {
    let turn = Rot3::from_scaled_axis([0.0, 0.0, FRAC_PI_2]);
    assert_close(turn.rotate(Vec3::X), [0.0, 1.0, 0.0]);
    for turn in [turn, <[f32; 4]>::from(turn).map(|c| -c).into()] {
        assert_close(turn.to_scaled_axis(), [0.0, 0.0, FRAC_PI_2]);
    }
    assert_eq!(Rot3::from_scaled_axis(Vec3::ZERO), Rot3::IDENTITY);
}

#[test]
fn poses_compose_and_undo() {
    let outer = Pose::<D3>::new([1.0, 2.0, 3.0], Rot3::from_axis_angle(Vec3::Z, FRAC_PI_2));
    assert_close((outer * Pose::at(Vec3::X)).point(Vec3::Y), [0.0, 3.0, 3.0]);
    assert_close(outer.local_point([0.0, 3.0, 3.0]), [1.0, 1.0, 0.0]);
    assert_close(outer.inverse().point([0.0, 3.0, 3.0]), [1.0, 1.0, 0.0]);
}
