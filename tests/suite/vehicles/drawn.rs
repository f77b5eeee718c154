//! Wheels in a drawing.

use boxlock::draw::{Drawing, Options, Style};

use super::*;

fn drawn(world: &Session3, options: Options<D3>) -> Drawing<D3> {
    let mut drawing = Drawing::default();
    world.draw(&options.entities([CAR]), &mut drawing).unwrap();
    drawing
}

#[test]
fn a_drawing_has_each_wheel_with_its_suspension_and_its_contact() {
    let mut world = on_road(car());
    drive(&mut world, FULL.throttle(0.3).steering(0.5), 90);

    // The volume is right only if each wheel is closed, and every triangle faces out.
    let surfaces = drawn(&world, Options::default().surfaces(true).local(true)).triangles;
    let volume: f32 =
        surfaces.iter().map(|it| it.points[0].dot(it.points[1].cross(it.points[2])) / 6.0).sum();
    let tyre = 0.2 * 12.0 * RADIUS * RADIUS * (TAU / 24.0).sin();
    assert_near(volume, 1.8 * 0.6 * 4.0 + 4.0 * tyre, 1e-3);

    let drawing = drawn(&world, Options::default().contacts(true));
    let has_end = |style, point: Vec3| {
        let ends = drawing.lines.iter().filter(|it| it.style == style).flat_map(|it| it.points);
        ends.into_iter().any(|end| end.distance(point) < 1e-4)
    };
    for wheel in wheels(&world) {
        assert!(has_end(Style::Awake, wheel.pose().point([0.1, RADIUS, 0.0])));
        assert!(has_end(Style::Joint, wheel.position));
        assert!(has_end(Style::Contact, wheel.contact.unwrap().point));
    }
    assert!(drawn(&world, Options::default().outlines(false).joints(false)).lines.is_empty());
}
