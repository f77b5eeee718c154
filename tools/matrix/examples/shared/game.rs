//! Reaches the engine in every way that a game of one dimension would.

use boxlock::math::Vector;
use boxlock::{
    Body, CharacterMove, Command, Config, Dimension, Geometry, Placed, RaycastRequest, Result,
    Session, Shape, Snapshot, Timeline, pairwise,
};

pub fn play<D: Dimension>() -> Result<()> {
    let at = |x, y| D::Vector::from_xyz([x, y, 0.0]);
    assert_ne!(boxlock::identity().engines[0].digest, "");

    let corners = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.1, 0.1, 1.0]];
    let hull = Geometry::<D>::hull(corners.map(D::Vector::from_xyz));
    let ball = Placed::new(Geometry::ball(0.5), at(0.0, 0.0));
    assert!(pairwise::overlap(&ball, &Placed::new(hull.clone(), at(0.0, 0.0)))?);

    let mut world = Session::new(Config::default())?;
    world.spawn(1, Body::dynamic().shape(Shape::new(hull)))?;
    let figure = Shape::capsule(at(0.0, 0.0), at(0.0, 1.0), 0.3);
    world.spawn(2, Body::kinematic().at(at(5.0, 0.0)).shape(figure))?;
    let saved = world.snapshot();
    world.apply(Command::MoveCharacter { entity: 2, motion: CharacterMove::new(at(0.1, 0.0)) })?;
    world.step()?;
    let mut file = Vec::new();
    saved.write_to(&mut file)?;
    world.restore(&Snapshot::read_from(file.as_slice())?)?;
    assert!(world.raycast(&RaycastRequest::new(at(5.0, 9.0), at(5.0, 0.0)))?.is_some());

    let mut timeline = Timeline::<D>::new(Config::default())?;
    timeline.start()?;
    timeline.step()?;
    timeline.rewind(0)
}
