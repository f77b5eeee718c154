//! The engines that are compared, behind one interface.

use std::hint::black_box;

use boxlock::math::Vector;
use boxlock::{Dimension, Session, Snapshot};

use crate::level::{self, Player};
use crate::measure::Clock;
use crate::scene::{Scene, Space};

pub type Upstream<D> = boxlock_reference::World<D>;

/// How many saves a game keeps.
pub const SLOTS: usize = 8;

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

/// Rapier, if it is built.
pub fn rival<D: Dimension>(_scene: &Scene<D>) -> Option<Box<dyn Player>> {
    #[cfg(feature = "rapier")]
    return Some(crate::rapier::enter(_scene));
    #[cfg(not(feature = "rapier"))]
    None
}

pub struct Boxlock<D: Dimension> {
    pub session: Session<D>,
    saved: [Option<Snapshot<D>>; SLOTS],
}

impl<D: Dimension> Boxlock<D> {
    pub fn new(scene: &Scene<D>) -> Self {
        let mut session = Session::new(scene.config).expect("the settings are valid");
        scene.commands().try_for_each(|command| session.apply(command)).expect("a valid scene");
        Self { session, saved: Default::default() }
    }

    fn keep(&mut self, slot: usize) {
        match &mut self.saved[slot] {
            Some(saved) => self.session.snapshot_into(saved),
            empty => *empty = Some(self.session.snapshot()),
        }
    }

    fn go_back(&mut self, slot: usize) {
        self.session.restore(self.saved[slot].as_ref().expect("a save")).expect("its own snapshot");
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
        self.keep(0);
    }

    fn restore(&mut self) {
        self.go_back(0);
    }

    fn position(&self, entity: u64) -> [f32; 3] {
        self.session.body(entity).expect("a body of the scene").position.to_xyz()
    }
}

impl<D: Space> Player for Boxlock<D> {
    fn shoot(&mut self, from: [f32; 3], velocity: [f32; 3]) {
        const BULLET: u64 = u64::MAX;
        if self.session.contains(BULLET) {
            self.session.remove(BULLET).expect("it is there");
        }
        self.session.spawn(BULLET, level::bullet(from, velocity)).expect("a valid bullet");
    }

    fn save_in(&mut self, slot: usize) {
        self.keep(slot);
    }

    fn restore_from(&mut self, slot: usize) {
        self.go_back(slot);
    }

    fn write(&mut self) -> Vec<u8> {
        let mut file = Vec::new();
        self.session.snapshot().write_to(&mut file).expect("a stable world");
        file
    }

    fn read(&mut self, bytes: &[u8]) {
        let snapshot = Snapshot::read_from(bytes).expect("its own file");
        self.session.restore(&snapshot).expect("its own settings");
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
