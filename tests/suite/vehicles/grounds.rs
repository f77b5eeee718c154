//! What vehicles drive on.

use super::*;

/// Hills of ±1.5 m about every 40 m, around a flat start at the origin.
fn height(column: u32, row: u32) -> f32 {
    let (x, z) = (2.0 * column as f32 - 40.0, 2.0 * row as f32 - 10.0);
    1.5 * ((z - 5.0) / 20.0).clamp(0.0, 1.0) * (z * TAU / 40.0).sin() * (0.5 + x / 12.0).cos()
}

/// One ground as a height field and as a mesh, 80 m wide and 260 m long.
fn terrains(height: fn(u32, u32) -> f32, material: fn(u32) -> u8) -> [Geometry<D3>; 2] {
    let cells = (0..41 * 130).filter(|i| i % 41 < 40);
    let grid = HeightField::new(41, (0..41 * 131).map(|i| height(i % 41, i / 41)), [2.0, 1.0, 2.0]);
    let vertex = |i: u32| [2.0 * (i % 41) as f32, height(i % 41, i / 41), 2.0 * (i / 41) as f32];
    let triangles = cells.clone().flat_map(|i| [[i, i + 41, i + 1], [i + 1, i + 41, i + 42]]);
    let materials = cells.map(|i| material(i / 41));
    let mesh = Mesh::new((0..41 * 131).map(vertex), triangles);
    [
        grid.with_materials(materials.clone()).into(),
        mesh.with_materials(materials.flat_map(|index| [index; 2])).into(),
    ]
}

fn terrain(shape: Shape<D3>) -> Body<D3> {
    Body::fixed().at([-40.0, 0.0, -10.0]).shape(shape)
}

#[test]
fn a_car_crosses_hills_without_flipping() {
    for geometry in terrains(height, |_| 0) {
        for pace in [12.0, 25.0] {
            let mut world = on(terrain(Shape::new(geometry.clone())), car().top_speed(pace));
            let mut flew = false;
            while world.body(CAR).unwrap().position.z < 220.0 {
                assert!(uprightness(drive(&mut world, FULL, 1)) > 0.85);
                assert!(world.tick() < 1500, "it is stuck");
                flew |= !world.vehicle_state(CAR).unwrap().grounded;
            }
            // A crest throws it where its curve needs more than gravity: from about 17 m/s.
            assert_eq!(flew, pace > 17.0);
        }
    }
}

#[test]
fn a_wheel_feels_the_material_of_its_triangle_and_no_seams() {
    let ice = Material::default().friction(0.02).material_id(7);
    for geometry in terrains(|_, _| 0.0, |row| u8::from(row >= 30)) {
        let ground = terrain(Shape::new(geometry).extra_materials([ice]));
        let mut world = rolling(on(ground, frictionless()), 20.0);
        assert_eq!(contacts(&world)[0].material_id, 0);
        for _ in 0..120 {
            assert_near(drive(&mut world, IDLE, 1).position.y, HEIGHT, 1e-4);
        }
        assert_near(speed(&world), 20.0, 0.02);
        drive(&mut world, IDLE.brake(1.0), 120);
        assert_eq!(contacts(&world)[0].material_id, 7);
        assert_near(speed(&world), 20.0 - 2.0 * grip_on(0.02) * GRAVITY, 0.1);
    }
}

fn on_slope(axis: Vec3, angle: f32) -> Session3 {
    let tilt = Rot3::from_axis_angle(axis, angle);
    let body = chassis().at(tilt.rotate(Vec3::Y * HEIGHT)).rotation(tilt);
    let ground = Body::fixed().rotation(tilt).shape(road());
    scene(Config::default().sleep(false), ground, body, frictionless())
}

#[test]
fn a_parked_car_stays_put_on_a_slope_even_when_it_cannot_sleep() {
    for axis in [Vec3::X, -Vec3::X, Vec3::Z, Vec3::new(1.0, 0.0, 1.0)] {
        for (controls, angle) in [(IDLE.brake(1.0), 0.5), (IDLE.handbrake(true), 0.35)] {
            let mut world = on_slope(axis, angle);
            let start = world.body(CAR).unwrap().position;
            let settled = drive(&mut world, controls, 180).position;
            assert_near(settled.distance(start), 0.0, 0.05);
            assert_near(drive(&mut world, controls, 1200).position.distance(settled), 0.0, 1e-4);
        }
    }
}

#[test]
fn a_car_rolls_down_a_slope_and_slides_down_one_that_is_too_slippery() {
    // The wheels have 5% of its inertia.
    let mut world = on_slope(Vec3::X, 0.2);
    drive(&mut world, IDLE, 120);
    assert_near(speed(&world), 2.0 * GRAVITY * 0.2_f32.sin() / 1.05, 0.03);

    let mut world = on_slope(Vec3::X, 0.4);
    world.configure_shape(GROUND, 0, ShapeChange::default().friction(0.02)).unwrap();
    drive(&mut world, IDLE.brake(1.0), 120);
    let sliding = GRAVITY * (0.4_f32.sin() - grip_on(0.02) * 0.4_f32.cos());
    assert_near(speed(&world), 2.0 * sliding, 0.1);
}

#[test]
fn a_kerb_is_climbed_at_any_speed_without_a_jump() {
    for pace in [2.0, 25.0] {
        let kerb = Geometry::cuboid([5.0, 0.18, 100.0]).placed(Pose::at([0.0, 0.0, 103.0 + pace]));
        let ground = Body::fixed().shape(road()).shape(Shape::new(kerb));
        let mut world = rolling(on(ground, car().top_speed(pace)), pace);
        assert!((0..200).all(|_| drive(&mut world, FULL, 1).position.y < HEIGHT + 0.18 + 0.06));
        assert_near(world.body(CAR).unwrap().position.y, HEIGHT + 0.18, 0.01);
        assert_near(speed(&world), pace, 0.1);
    }
}

#[test]
fn a_wheel_that_reaches_into_a_wall_keeps_the_floor_of_the_same_mesh() {
    let section = [[-9.0, 0.0], [1.25, 0.0], [1.25, 3.0]];
    let vertices = section.into_iter().flat_map(|[x, y]| [[x, y, -9.0], [x, y, 90.0]]);
    let corridor = Mesh::new(vertices, [[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]]);
    let wide = Vehicle::car(2.4, WHEELBASE, RADIUS);
    let mut world = on(Body::fixed().shape(Shape::new(corridor)), wide);
    assert_near(drive(&mut world, FULL, 120).position.y, HEIGHT, 1e-3);
    assert!(contacts(&world).iter().all(|contact| contact.normal.y > 0.9999));
}

#[test]
fn wheels_stand_on_what_the_chassis_would_collide_with() {
    let stands = |ground: Shape<D3>, own: Filter, vehicle: Vehicle, joined: bool| {
        let mut world = on(Body::fixed().shape(ground), vehicle);
        world.configure_shape(CAR, 0, ShapeChange::default().filter(own)).unwrap();
        if joined {
            world.create_joint(1, Joint::new(GROUND, CAR, FilterJoint::default())).unwrap();
        }
        drive(&mut world, IDLE, 5);
        world.vehicle_state(CAR).unwrap().grounded
    };
    let (any, none) = (Filter::default(), Filter::new(1, 0));
    assert!(stands(road(), any, car(), false));
    assert!(!stands(road(), any, car(), true));
    assert!(!stands(road().sensor(true), any, car(), false));
    assert!(!stands(road(), none, car(), false));
    assert!(stands(road(), none, car().filter(any), false));
    assert!(!stands(road().filter(any.group(-3)), any.group(-3), car(), false));
    assert!(stands(road().filter(any.group(3)), none.group(3), car(), false));
    assert!(stands(road().one_way(Vec3::Y), any, car(), false));
    assert!(!stands(road().one_way(-Vec3::Y), any, car(), false));
}

#[test]
fn a_parked_car_rides_a_belt_a_lift_and_a_turntable() {
    let parked = IDLE.brake(1.0);
    let mut world =
        on(Body::fixed().shape(road().surface_velocity(Vec3::new(1.0, 0.0, 2.0))), car());
    let velocity = drive(&mut world, parked, 180).linear_velocity;
    assert_near(velocity.distance(Vec3::new(1.0, 0.0, 2.0)), 0.0, 0.01);

    let platforms = [
        Body::kinematic().linear_velocity([2.0, 1.0, -1.0]),
        Body::kinematic().linear_velocity([0.0, -0.02, 0.0]),
        Body::kinematic().at([8.0, 0.0, 0.0]).angular_velocity(Vec3::Y * 0.5),
    ];
    for platform in platforms {
        let mut world = on(platform.shape(road()), car());
        let mut place_after = |ticks| {
            let (car, platform) = (drive(&mut world, parked, ticks), world.body(GROUND).unwrap());
            platform.rotation.inverse().rotate(car.position - platform.position)
        };
        let settled = place_after(240);
        assert_near(place_after(1800).distance(settled), 0.0, 0.005);
        assert_near(settled.y, HEIGHT, 0.005);
        assert_near(
            wheels(&world)[0].position.y,
            world.body(GROUND).unwrap().position.y + RADIUS,
            0.002,
        );
    }
}

fn deck(mass: f32) -> Body<D3> {
    Body::dynamic().at([0.0, -0.1, 0.0]).shape(block([3.0, 0.1, 12.0], mass))
}

#[test]
fn a_barge_is_pushed_back_by_the_car_that_drives_along_it() {
    let mut world = on(deck(4.0 * MASS).locks(Locks::PLANAR), frictionless());
    let car = drive(&mut world, FULL.throttle(0.5), 60);
    assert!(car.linear_velocity.z > 2.5);
    assert_near(world.body(GROUND).unwrap().linear_velocity.z, -car.linear_velocity.z / 4.0, 1e-3);
}

#[test]
fn a_bridge_bears_the_weight_of_a_car_sleeps_under_it_and_springs_back() {
    const BANK: u64 = 9;
    let mut world = on(deck(500.0), car());
    world.spawn(BANK, Body::fixed().at([0.0, -0.1, 0.0])).unwrap();
    let sprung = WeldJoint::default().linear_spring(Spring::new(3.0, 0.7));
    world.create_joint(1, Joint::new(BANK, GROUND, sprung)).unwrap();
    let sag_under = |mass: f32| mass * GRAVITY / (500.0 * (3.0 * TAU) * (3.0 * TAU));

    drive(&mut world, IDLE.handbrake(true), 400);
    assert!(world.bodies().all(|body| !body.awake));
    assert_near(world.body(GROUND).unwrap().position.y, -0.1 - sag_under(500.0 + MASS), 0.003);
    world.remove(CAR).unwrap();
    steps(&mut world, 120);
    assert_near(world.body(GROUND).unwrap().position.y, -0.1 - sag_under(500.0), 0.003);
}

#[test]
fn a_light_plank_carries_a_car_as_the_floor_does() {
    for mass in [0.5, 20.0, 300.0] {
        let mut world = on(deck(mass), frictionless());
        world.spawn(9, Body::fixed().at([0.0, -0.2, 0.0]).shape(road())).unwrap();
        let parked = drive(&mut world, IDLE, 180);
        assert_near(parked.position.y, HEIGHT, 0.005);
        assert!(!parked.awake);
        drive(&mut world, FULL.throttle(0.5), 90);
        assert_near(speed(&world), 3.0 * 1.5, 0.1);
    }
}

#[test]
fn a_pebble_under_a_wheel_is_not_shot_away() {
    let mut world = rolling(on_road(car()), 5.0);
    let pebble = Body::dynamic().at([0.85, 0.05, 9.0]).shape(Shape::ball(0.05).density(100.0));
    world.spawn(9, pebble).unwrap();
    let mut met = false;
    for _ in 0..120 {
        drive(&mut world, IDLE, 1);
        met |= wheels(&world)[0].contact.is_some_and(|contact| contact.entity == 9);
        assert!(world.body(9).unwrap().linear_velocity.length() < 5.0);
    }
    assert!(met);
}

#[test]
fn a_car_tows_a_trailer_and_parks_with_it_on_a_slope() {
    const TRAILER: u64 = 9;
    let mut world = on_road(frictionless());
    let body = Body::dynamic().at([0.0, HEIGHT, -4.5]).shape(block([0.9, 0.3, 1.0], MASS / 2.0));
    world.spawn(TRAILER, body).unwrap();
    let axle = Vehicle::new([0.8, -0.8].map(|x| Wheel::new([x, 0.0, 0.0], RADIUS)));
    world.set_vehicle(TRAILER, axle.drag(0.0).coasting(0.0)).unwrap();
    let hitch = Joint::new(CAR, TRAILER, SphericalJoint::default());
    world.create_joint(1, hitch.anchors([0.0, 0.0, -2.2], [0.0, 0.0, 2.3])).unwrap();
    drive(&mut world, FULL, 120);
    assert_near(speed(&world), 2.0 * 6.0 / 1.5, 0.1);

    world.set_gravity([0.0, -GRAVITY, -2.0]).unwrap();
    world.configure(CAR, BodyChange::default().can_sleep(false)).unwrap();
    let parked = drive(&mut world, IDLE.brake(1.0), 400).position;
    assert_near(drive(&mut world, IDLE.brake(1.0), 600).position.distance(parked), 0.0, 1e-3);
}
