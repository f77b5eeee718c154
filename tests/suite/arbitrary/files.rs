//! What must hold of a world that has been through a file.

use std::fmt::Write;

use boxlock::math::Vector;
use boxlock::portable::Options;
use boxlock::{Error, RaycastRequest, Session, Snapshot};

use super::dice::Space;

/// `None` if a body is not finite, for which no file is written.
pub(super) fn written<D: Space>(
    snapshot: &Snapshot<D>,
    options: Options<'_, D>,
) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    match snapshot.write_with(&mut file, options) {
        Ok(()) => Some(file),
        Err(Error::Unstable(_)) => None,
        // So is a world that has blown up and stayed finite.
        Err(error) if error.to_string().contains("1e15 m") => None,
        Err(error) => panic!("{error}"),
    }
}

/// Writes a snapshot and reads it back, and requires the copy to look and be written the same.
pub(super) fn round_trip<D: Space>(
    snapshot: &Snapshot<D>,
    base: Option<&Snapshot<D>>,
) -> Option<Snapshot<D>> {
    let options = base.map_or_else(Options::default, |base| Options::default().base(base));
    let read = Snapshot::read_with(written(snapshot, options)?.as_slice(), options).unwrap();
    let [copy, original] = [&read, snapshot].map(|snapshot| {
        let mut world = Session::new(*snapshot.config()).unwrap();
        world.restore(snapshot).unwrap();
        sight(&world)
    });
    assert_same(&copy, &original);
    Some(read)
}

/// All that can be asked of a session, as text in which a NaN equals itself, and its file.
pub(super) type Sight = (String, Option<Vec<u8>>);

pub(super) fn sight<D: Space>(world: &Session<D>) -> Sight {
    let (mut text, mut points, mut hits) = (String::new(), Vec::new(), Vec::new());
    let mut see = |seen: &dyn std::fmt::Debug| writeln!(text, "{seen:?}").unwrap();
    see(&(world.tick(), world.digest(), world.gravity(), Vec::from_iter(world.fields())));
    see(&(world.events(), Vec::from_iter(world.moved())));
    see(&(world.contacts(), world.sensor_overlaps()));
    for body in world.bodies() {
        world.contact_points(body.entity, &mut points).unwrap();
        see(&(body, world.mass(body.entity), world.character(body.entity), &points));
        see(&Vec::from_iter(world.shapes(body.entity).unwrap().map(|(index, _)| index)));
    }
    world.joints().for_each(|(id, joint)| see(&(joint, world.joint_state(id))));
    for (entity, vehicle) in world.vehicles() {
        see(&(vehicle, world.vehicle_state(entity), world.wheels(entity).map(Vec::from_iter)));
    }
    for x in [-2.0, 0.0, 1.0] {
        let [from, to] = [[x, 9.0, 0.0], [-x, -9.0, 0.1]].map(D::Vector::from_xyz);
        see(&(world.raycast_all(&RaycastRequest::new(from, to), &mut hits), &hits));
    }
    (text, written(&world.snapshot(), Options::default()))
}

pub(super) fn assert_same(copy: &Sight, original: &Sight) {
    for (copy, original) in copy.0.lines().zip(original.0.lines()) {
        assert_eq!(copy, original, "the world from a file looks otherwise");
    }
    assert!(copy == original, "the world from a file is written otherwise");
}
