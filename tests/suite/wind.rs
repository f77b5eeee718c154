//! Wind. Expected forces are ½ρAv², with the density of air.

use boxlock::math::Vector;
use boxlock::*;

use crate::common::*;

/// On the 1 m² that a unit box turns to air of this speed.
fn drag_force(speed: f32) -> f32 {
    0.5 * 1.225 * speed * speed
}

/// The force on body 1, which has 1 kg.
fn force_of<D: Space>(body: Body<D>, wind: Wind<D>) -> [f32; 3] {
    let mut world = weightless::<D>();
    world.spawn(1, body).unwrap();
    let before = world.body(1).unwrap().linear_velocity;
    world.apply_wind(1, wind).unwrap();
    steps(&mut world, 3);
    ((world.body(1).unwrap().linear_velocity - before) * (1.0 / DT)).to_xyz()
}

in_both_dimensions! {
    fn wind_pushes_for_one_step_by_the_square_of_its_speed<D>() {
        for speed in [1.0, 4.0] {
            let [x, y, _] = force_of(unit_box(0.0, 0.0).awake(false), Wind::<D>::new(xy::<D>(speed, 0.0)));
            assert_near(x, drag_force(speed), 1e-4);
            assert_near(y, 0.0, 1e-6);
        }
    }

    fn still_air_slows_a_body_as_its_drag_says<D>() {
        let flying = unit_box::<D>(0.0, 0.0).linear_velocity(xy::<D>(4.0, 0.0));
        let still = Wind::new(xy::<D>(0.0, 0.0));
        assert_near(force_of(flying.clone(), still)[0], -drag_force(4.0), 1e-3);
        assert_near(force_of(flying, still.drag(0.5))[0], -drag_force(2.0), 1e-3);
    }

    fn a_slanted_plate_is_lifted<D>() {
        let nose_up = Body::dynamic().rotation(D::turn(-0.3)).shape(slab::<D>(5.0, 0.05));
        let wind = Wind::new(xy::<D>(2.0, 0.0));
        assert_near(force_of(nose_up.clone(), wind)[1], 0.0, 1e-5);
        // The broad face is lifted and the thin leading one is pressed down, each by its area
        // across the flow and the share of its normal that is across it too.
        let (sin, cos) = libm::sincosf(0.3);
        let expected = drag_force(2.0) * (10.0 * sin * cos - 0.1 * cos * sin);
        assert_near(force_of(nose_up, wind.lift(1.0))[1], expected, 1e-3);
    }

    fn wind_passes_sensors_and_bodies_that_it_cannot_move<D>() {
        let wind = Wind::<D>::new(xy::<D>(4.0, 0.0));
        let aura = Shape::ball(9.0).sensor(true).density(0.0);
        assert_near(force_of(unit_box(0.0, 0.0).shape(aura), wind)[0], drag_force(4.0), 1e-4);
        let body = || unit_box::<D>(0.0, 0.0);
        for unmoved in [body().enabled(false), body().kind(BodyKind::Kinematic), body().kind(BodyKind::Static)] {
            assert_eq!(force_of(unmoved, wind), [0.0; 3]);
        }
    }
}

#[test]
fn only_box3d_caps_the_speed() {
    let capped = Wind::<D3>::new([30.0, 0.0, 0.0]).max_speed(2.0);
    assert_near(force_of(unit_box(0.0, 0.0), capped)[0], drag_force(2.0), 1e-4);
    let message = refusal(grounded::<D2>().apply_wind(1, Wind::new([1.0, 0.0]).max_speed(2.0)));
    assert_eq!(message, "entity 1: max_speed exists only in 3D");
}
