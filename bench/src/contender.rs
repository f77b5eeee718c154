//! The engines that are compared, behind one interface.

use std::hint::black_box;

use boxlock::math::Vector;
use boxlock::{Dimension, Session, Snapshot};

use crate::measure::Clock;
use crate::scene::Scene;

pub type Upstream<D> = boxlock_reference::World<D>;

pub trait Contender {
    fn step(&mut self);
    /// Saves the world over the last save.
    fn save(&mut self);
    fn restore(&mut self);
    fn position(&self, entity: u64) -> [f32; 3];

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step());
    }

    /// Runs some steps, and gives the seconds of one.
    fn time(&mut self, clock: Clock, steps: usize) -> f64 {
        clock.time(|| self.run(steps)) / steps as f64
    }
}

pub type Entrant = Box<dyn Contender>;

/// How to enter boxlock, upstream and, if it is built, Rapier.
pub fn entries<D: Dimension>() -> Vec<fn(&Scene<D>) -> Entrant> {
    vec![
        |scene| Box::new(Boxlock::new(scene)),
        |scene| Box::new(upstream(scene)),
        #[cfg(feature = "rapier")]
        |scene| crate::rapier::enter(scene),
    ]
}

pub fn all<D: Dimension>(scene: &Scene<D>) -> Vec<Entrant> {
    entries().iter().map(|enter| enter(scene)).collect()
}

/// boxlock and upstream.
pub fn pair<D: Dimension>(scene: &Scene<D>) -> Vec<Entrant> {
    entries()[..2].iter().map(|enter| enter(scene)).collect()
}

pub struct Boxlock<D: Dimension> {
    pub session: Session<D>,
    saved: Option<Snapshot<D>>,
}

impl<D: Dimension> Boxlock<D> {
    pub fn new(scene: &Scene<D>) -> Self {
        let mut session = Session::new(scene.config).expect("the settings are valid");
        scene.commands().try_for_each(|command| session.apply(command)).expect("a valid scene");
        Self { session, saved: None }
    }
}

/// Reads all that a game would after a step.
pub fn read_results<D: Dimension>(session: &Session<D>) {
    black_box(session.digest());
    session.events().into_iter().for_each(|event| _ = black_box(event));
    session.moved().for_each(|body| _ = black_box(body));
}

impl<D: Dimension> Contender for Boxlock<D> {
    fn step(&mut self) {
        self.session.step().expect("the scene is stable");
        read_results(&self.session);
    }

    fn save(&mut self) {
        match &mut self.saved {
            Some(saved) => self.session.snapshot_into(saved),
            None => self.saved = Some(self.session.snapshot()),
        }
    }

    fn restore(&mut self) {
        self.session.restore(self.saved.as_ref().expect("a save")).expect("its own snapshot");
    }

    fn position(&self, entity: u64) -> [f32; 3] {
        self.session.body(entity).expect("a body of the scene").position.to_xyz()
    }
}

pub fn upstream<D: Dimension>(scene: &Scene<D>) -> Upstream<D> {
    let mut world = Upstream::new(&scene.config);
    scene.commands().for_each(|command| world.apply(&command));
    world
}

impl<D: Dimension> Contender for Upstream<D> {
    fn step(&mut self) {
        Upstream::step(self);
    }

    fn save(&mut self) {
        Upstream::save(self);
    }

    fn restore(&mut self) {
        Upstream::restore(self);
    }

    fn position(&self, entity: u64) -> [f32; 3] {
        self.body(entity).expect("a body of the scene").position
    }
}
