//! A simulation under the caller's ids.

mod admit;
mod apply;
mod bodies;
mod character;
mod checksum;
mod edit_methods;
mod editable;
mod events;
mod fields;
mod forces;
mod inspect;
mod joints;
mod kinematic;
mod overlaps;
pub mod pairwise;
mod parts;
mod pieces;
mod query;
mod roster;
mod snapshot;
mod step;
mod support;
mod vehicles;
mod watch;

use std::collections::BTreeMap;
use std::fmt;

use self::bodies::Bodies;
use self::character::Character;
use self::checksum::Checksum;
pub(crate) use self::edit_methods::edit_methods;
pub use self::editable::Editable;
pub(crate) use self::editable::editable;
pub(crate) use self::editable::sealed::Sealed;
use self::events::EventLog;
pub use self::events::{Events, EventsIter};
use self::joints::Joints;
use self::kinematic::Kinematics;
pub(crate) use self::parts::{Parts, refusal};
use self::roster::Roster;
pub(crate) use self::snapshot::Ledger;
pub use self::snapshot::Snapshot;
pub use self::support::Cylinders;
use self::vehicles::{VehicleRoom, Vehicles};
use self::watch::Watchers;
pub(crate) use self::watch::{Change, Watcher};
use crate::engine::{Centers, FloatMode, Pool, RawState, Reports, World};
use crate::math::{D2, D3, Dimension};
use crate::model::check::Locate;
use crate::model::{Config, Field, Result, Subject};
use crate::shared_map::SharedMap;

/// A session in the plane, on Box2D.
pub type Session2 = Session<D2>;
/// A session in space, on Box3D.
pub type Session3 = Session<D3>;

/// A physics world that gives the same bits for the same commands, on every machine.
///
/// It changes only through [commands](crate::Command) and [`step`](Self::step). Everything else
/// takes `&self` and may run on many threads at once.
///
/// ```
/// use boxlock::{Body, Config, Session2, Shape};
///
/// let mut world = Session2::new(Config::default())?;
/// world.spawn(1, Body::fixed().shape(Shape::cuboid([10.0, 0.5])))?;
/// world.spawn(2, Body::dynamic().at([0.0, 4.0]).shape(Shape::ball(0.5)))?;
/// for _ in 0..120 {
///     world.step()?;
/// }
/// assert!((world.body(2)?.position.y - 1.0).abs() < 0.005);
/// # Ok::<(), boxlock::Error>(())
/// ```
pub struct Session<D: Dimension> {
    /// First, so that it is dropped before the shared geometry that it borrows from `state`.
    world: World<D>,
    state: State<D>,
    config: Config<D>,
    reports: Reports,
    /// Room for the bodies that fields may pull, kept from one step to the next.
    centers: Centers,
    vehicle_room: VehicleRoom,
    watchers: Watchers<D>,
    roster: Roster,
}

/// All of a session that is not in the native world. A snapshot is this and an image.
#[derive(Default)]
struct State<D: Dimension> {
    tick: u64,
    gravity: D::Vector,
    bodies: Bodies<D>,
    joints: Joints<D>,
    fields: SharedMap<Field<D>>,
    kinematics: Kinematics<D>,
    characters: BTreeMap<u64, Character<D>>,
    vehicles: Vehicles,
    checksum: Checksum,
    events: EventLog<D>,
    moved: Vec<RawState>,
}

impl<D: Dimension> Session<D> {
    /// An empty world at tick 0.
    ///
    /// # Errors
    /// If a setting is out of range, or [`MAX_SESSIONS`](crate::limits::MAX_SESSIONS) are alive.
    pub fn new(config: Config<D>) -> Result<Self> {
        Self::in_pool(config, Pool::Sessions)
    }

    fn in_pool(config: Config<D>, pool: Pool) -> Result<Self> {
        let _mode = FloatMode::enter();
        config.check().of(Subject::Named("config"))?;
        Ok(Self {
            world: World::new(&config, pool)?,
            state: State { gravity: config.gravity, ..State::default() },
            config,
            reports: Reports::default(),
            centers: Centers::default(),
            vehicle_room: VehicleRoom::default(),
            watchers: Watchers::default(),
            roster: Roster::default(),
        })
    }

    /// The settings that it was created with. For the gravity now, see [`gravity`](Self::gravity).
    pub fn config(&self) -> &Config<D> {
        &self.config
    }

    /// The number of steps completed.
    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    edit_methods!(pub,);
}

impl<D: Dimension> fmt::Debug for Session<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session")
            .field("dimension", &D::N)
            .field("tick", &self.tick())
            .field("bodies", &self.body_count())
            .finish_non_exhaustive()
    }
}
