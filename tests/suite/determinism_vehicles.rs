//! The scene of vehicles, which exist only in 3D.

use boxlock::{Body, Command, Vehicle, VehicleControls};

use crate::scenes::{Scene, Space, cuboid, v};

/// Cars that skid in a bowl, drive off a loose plank, ride a turntable, and sleep until their ground
/// goes.
pub(super) fn scene<D: Space>() -> Scene<D> {
    let mut scene = Scene::on_floor("vehicles", 150);
    let bowl = D::terrains().into_iter().find(|scene| scene.name == "height_field_materials");
    if let Some((_, Command::Spawn { body, .. })) = bowl.unwrap().commands.first() {
        scene.add(body.clone());
    }
    let slab = |body: Body<D>, x| body.at(v::<D>(x, 0.1, 0.0)).shape(cuboid(2.0, 0.1, 2.0));
    scene.add(slab(Body::dynamic(), 12.0));
    scene.add(slab(Body::kinematic().angular_velocity(D::spin(0.1)), 20.0));
    let doomed = scene.add(slab(Body::fixed(), -12.0));
    scene.at(120, Command::Remove { entity: doomed });

    let car = Vehicle::car(1.0, 1.4, 0.3);
    let wild = car.clone().anti_lock(false).traction_control(false).acceleration(20.0);
    let (onward, parked) = (VehicleControls::new(1.0, 0.7), VehicleControls::default().brake(1.0));
    for (x, definition, first, then) in [
        (0.0, &wild, onward, parked.handbrake(true)),
        (12.0, &car, onward.handbrake(true), VehicleControls::new(-1.0, -1.0)),
        (20.0, &car, parked, onward),
        (-12.0, &car, parked, parked),
    ] {
        let chassis = Body::dynamic().at(v::<D>(x, 0.8, 0.0)).shape(cuboid(0.5, 0.15, 0.9));
        let entity = scene.add(chassis);
        scene.at(0, Command::SetVehicle { entity, definition: definition.clone() });
        scene.at(10, Command::Drive { entity, controls: first });
        scene.at(90, Command::Drive { entity, controls: then });
    }
    scene
}
