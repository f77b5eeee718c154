//! Puts a session together from bytes that anyone may have written.
//!
//! Every definition passes the checks that a command's would, and is made by the same calls.

use std::fmt::Display;

use serde::de::DeserializeOwned;

use super::scene::{Column, Scene, Table, World};
use super::{Parts, refusal};
use crate::engine::{FloatMode, Pool, Prepared, RawState};
use crate::math::Dimension;
use crate::model::check::Locate;
use crate::model::limits::{MAX_BODIES, MAX_BODY_SHAPES, MAX_FIELDS, MAX_JOINTS, MAX_SHAPES};
use crate::model::serial::from_json;
use crate::model::{
    Body, BodyState, Command, Error, EventKind, Geometry, Joint, Result, Shape, Subject,
};
use crate::session::Session;

/// Far more than a session reaches, and far enough from the end that no sum of ticks overflows.
const MAX_TICK: u64 = 1 << 62;

fn damaged(cause: impl Display) -> Error {
    refusal(format!("holds no valid world: {cause}"))
}

fn require(holds: bool, cause: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(damaged(cause)) }
}

/// Hands out a table's definitions in the order of their uses.
struct Uses<T> {
    /// With the length of each in the file.
    entries: Vec<(T, usize)>,
    uses: std::vec::IntoIter<u64>,
}

impl<T> Uses<T> {
    fn new<U: DeserializeOwned>(table: &Table, make: impl Fn(U) -> Result<T>) -> Result<Self> {
        require(table.entries.len() <= table.uses.len(), "a definition is not used")?;
        let entry = |text: &String| Ok((make(from_json(text).map_err(damaged)?)?, text.len()));
        let entries = table.entries.iter().map(entry).collect::<Result<_>>()?;
        Ok(Self { entries, uses: Vec::from_iter(table.uses.iter()).into_iter() })
    }

    fn next(&mut self) -> Result<&(T, usize)> {
        let index = self.uses.next().and_then(|index| usize::try_from(index).ok());
        index
            .and_then(|index| self.entries.get(index))
            .ok_or_else(|| damaged("a definition is missing"))
    }
}

/// A geometry that has passed its check, and been built.
fn prepare<D: Dimension>(geometry: Geometry<D>) -> Result<(Geometry<D>, Prepared)> {
    let prepared = geometry.check().and_then(|()| Prepared::new(&geometry));
    Ok((geometry, prepared.within("geometry").of(Subject::Named("snapshot"))?))
}

/// The shapes of a scene, for each body in turn to take its own.
struct Shapes<D: Dimension, I> {
    surfaces: Uses<Shape<D>>,
    geometries: Uses<(Geometry<D>, Prepared)>,
    indices: I,
    /// How many more bytes the shapes may come to, were each written out in full.
    allowance: usize,
}

impl<D: Dimension> Scene<D> {
    fn check_counts(&self) -> Result<()> {
        let (bodies, shapes) = (self.entities.len(), self.shape_indices.len());
        let joints = self.joint_ids.len();
        Error::check_count("bodies", bodies.max(self.moved.len()), MAX_BODIES)?;
        Error::check_count("shapes", shapes, MAX_SHAPES)?;
        Error::check_count("joints", joints, MAX_JOINTS)?;
        let by_body = [&self.settings.uses, &self.shape_counts, &self.next_shape_indices];
        let by_shape = [&self.surfaces.uses, &self.geometries.uses];
        let by_joint = [&self.joints.uses, &self.joint_entities[0], &self.joint_entities[1]];
        let are_even = by_body.iter().all(|column| column.len() == bodies)
            && by_shape.iter().all(|column| column.len() == shapes)
            && by_joint.iter().all(|column| column.len() == joints)
            && (self.motions.len(), self.moved_from.len()) == (bodies, self.moved.len());
        require(are_even, "its columns are of different lengths")?;
        let is_sorted = |ids: &Column| ids.iter().is_sorted_by(|first, second| first < second);
        require(is_sorted(&self.entities) && is_sorted(&self.joint_ids), "its ids are out of order")
    }
}

impl<D: Dimension> Session<D> {
    /// A session of the scratch pool. Unless it is to be `exact`, the solver's part is not read,
    /// and the world is made as if each body had been spawned where it stood.
    pub(crate) fn from_parts(parts: &Parts, exact: bool, max_bytes: usize) -> Result<Self> {
        let _mode = FloatMode::enter();
        let scene = Scene::<D>::read(&parts.scene)?;
        scene.check_counts()?;
        let world: World<D> = from_json(&scene.world).map_err(damaged)?;
        require(world.tick <= MAX_TICK, "its tick is too large")?;
        let mut session = Self::in_pool(world.config, Pool::Scratch)?;
        session.state.tick = world.tick;
        session.run(&Command::SetGravity { gravity: world.gravity })?;
        Error::check_count("fields", world.fields.len(), MAX_FIELDS)?;
        for &(field, definition) in &world.fields {
            session.run(&Command::SetField { field, definition })?;
        }

        let states = session.read_bodies(&scene, exact, max_bytes)?;
        session.read_joints(&scene)?;
        if exact {
            let bodies = session.state.bodies.records.values();
            let enabled: Vec<bool> = bodies.map(|body| body.settings.enabled).collect();
            let solver = parts.solver.each_ref().map(Vec::as_slice);
            session.world.read_solver(&states, &enabled, solver).map_err(damaged)?;
            session.read_last_step(scene)?;
        }

        let keys = session.state.bodies.records.values().map(|body| body.key);
        let states: Vec<RawState> = keys.map(|key| session.world.body(key)).collect();
        session.state.checksum.update(session.world.hashes_mut(), &states);
        session.stable()?;
        for (entity, character) in world.characters {
            session.adopt_character(entity, character)?;
        }
        session.adopt_kinematics(world.kinematics)?;
        world.vehicles.into_iter().try_for_each(|vehicle| session.adopt_vehicle(vehicle))?;
        Ok(session)
    }

    /// For an exact world, every body is made disabled, for the solver's part to put in its place.
    fn read_bodies(&mut self, scene: &Scene<D>, exact: bool, max: usize) -> Result<Vec<RawState>> {
        let mut settings = Uses::new(&scene.settings, |body: Body<D>| {
            require(body.shapes.is_empty(), "a body's settings have shapes")?;
            body.check().within("a body").of(Subject::Named("snapshot")).map(|()| body)
        })?;
        let mut shapes = Shapes {
            surfaces: Uses::new(&scene.surfaces, Ok)?,
            geometries: Uses::new(&scene.geometries, prepare)?,
            indices: scene.shape_indices.iter(),
            allowance: max,
        };
        let counts = scene.shape_counts.iter().zip(scene.next_shape_indices.iter());
        let mut states = Vec::with_capacity(scene.motions.len());
        for ((entity, motion), (count, next)) in
            scene.entities.iter().zip(&scene.motions).zip(counts)
        {
            let (settings, _) = settings.next()?;
            let state = motion.state(entity, settings.kind);
            let raw = RawState::of(&state);
            require(raw.is_finite(), "a body is not finite")?;
            states.push(raw);

            let placed =
                if exact { settings.clone().enabled(false) } else { as_spawned(settings, &state)? };
            let key = self.world.create_body(entity, &placed);
            self.state.bodies.insert(entity, key, settings);
            self.state.bodies.get_mut(entity)?.next_shape_index =
                u32::try_from(next).map_err(damaged)?;
            Error::check_count(
                "shapes on a body",
                count.try_into().unwrap_or(usize::MAX),
                MAX_BODY_SHAPES,
            )?;
            (0..count).try_for_each(|_| self.read_shape(entity, &mut shapes, max))?;
            if exact {
                self.world.update_mass(key, settings.mass);
            } else {
                self.finish_body(entity, key, &placed)?;
            }
        }
        require(shapes.indices.next().is_none(), "a shape is on no body")?;
        Ok(states)
    }

    fn read_shape(
        &mut self,
        entity: u64,
        shapes: &mut Shapes<D, impl Iterator<Item = u64>>,
        max_bytes: usize,
    ) -> Result<()> {
        let (surface, surface_size) = shapes.surfaces.next()?;
        let ((geometry, prepared), size) = shapes.geometries.next()?;
        // A few bytes could otherwise ask for a million copies of a hull of 65,536 points.
        let size = if geometry.is_shared() { 0 } else { *size }
            + if surface.extra_materials.is_empty() { 0 } else { *surface_size };
        let limit = Error::Limit { what: "bytes in a snapshot", limit: max_bytes as u64 };
        shapes.allowance = shapes.allowance.checked_sub(size).ok_or(limit)?;

        let (shape, bodies) = (surface.with_geometry(geometry.clone()), &self.state.bodies);
        let body = bodies.get(entity)?;
        let index = shapes.indices.next().filter(|&index| {
            index < body.next_shape_index.into() && body.shapes.get(index).is_none()
        });
        let index = index.ok_or_else(|| damaged("a shape's index is taken or too large"))?;
        let fits = shape.check().and_then(|()| shape.check_on(body.settings.kind));
        fits.at("shapes", index as usize).of(Subject::Entity(entity))?;
        Error::check_count("shapes", bodies.native_shapes + geometry.native_count(), MAX_SHAPES)?;
        self.create_shape(entity, index as u32, shape, prepared)
    }

    fn read_joints(&mut self, scene: &Scene<D>) -> Result<()> {
        let mut joints = Uses::new(&scene.joints, Ok::<Joint<D>, _>)?;
        let [a, b] = scene.joint_entities.each_ref().map(|column| column.iter());
        for (joint, (entity_a, entity_b)) in scene.joint_ids.iter().zip(a.zip(b)) {
            let definition = Joint { entity_a, entity_b, ..joints.next()?.0 };
            self.run(&Command::CreateJoint { joint, definition })?;
        }
        Ok(())
    }

    fn read_last_step(&mut self, scene: Scene<D>) -> Result<()> {
        for (entity, then) in scene.moved.iter().zip(scene.moved_from) {
            self.state.moved.push(match then {
                Some((kind, motion)) => RawState::of(&motion.state(entity, kind)),
                None => self.world.body(self.state.bodies.get(entity)?.key),
            });
        }
        let (log, tick) = (&mut self.state.events, self.state.tick);
        let are_ends = scene.ends.iter().all(|event| {
            event.tick == tick + 1 && matches!(event.kind, EventKind::End | EventKind::SensorEnd)
        });
        let are_last = scene.events.iter().all(|event| event.tick == tick);
        require(are_ends && are_last, "an event is of another step")?;
        log.pending = scene.events;
        log.publish();
        log.pending = scene.ends;
        self.world.overlaps().for_each(|(key, pair)| log.sensors.insert(key, pair));
        log.sensors.settle(self.state.moved.len());
        Ok(())
    }
}

/// A definition that would spawn a body in a state.
fn as_spawned<D: Dimension>(settings: &Body<D>, state: &BodyState<D>) -> Result<Body<D>> {
    let BodyState { entity, position, rotation, linear_velocity, angular_velocity, awake, .. } =
        *state;
    let body =
        Body { position, rotation, linear_velocity, angular_velocity, awake, ..settings.clone() };
    body.check().of(Subject::Entity(entity)).map(|()| body)
}

impl<D: Dimension> Scene<D> {
    fn read(bytes: &[u8]) -> Result<Self> {
        let (scene, rest) = postcard::take_from_bytes(bytes).map_err(|error| match error {
            postcard::Error::SerdeDeCustom => {
                damaged("one of its lists is longer than the limits allow")
            }
            error => damaged(error),
        })?;
        require(rest.is_empty(), "its scene goes on past its end").map(|()| scene)
    }
}
