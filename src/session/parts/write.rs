//! Takes a session apart. Nothing here depends on which native slot anything has.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use super::Parts;
use super::scene::{Motion, Scene, Table, World};
use crate::engine::{FloatMode, Order};
use crate::math::Dimension;
use crate::model::{Body, Config, Error, Event, EventKind, Geometry, Joint, Pair, Result, Subject};
use crate::session::Session;

fn unwritable(reason: impl ToString) -> Error {
    let reason = format!("cannot be written: {}", reason.to_string());
    Error::invalid(Subject::Named("snapshot"), "the world", reason)
}

/// Fills a table. Definitions are told apart by their bits, where `==` takes -0 for 0.
#[derive(Default)]
struct Filling {
    table: Table,
    by_bits: HashMap<Vec<u8>, u64>,
    bits: Vec<u8>,
    /// Shared geometry, which is too large to compare again for each shape that has it.
    by_address: HashMap<usize, u64>,
}

impl Filling {
    fn add(&mut self, definition: &impl Serialize, address: Option<usize>) -> Result<()> {
        let known = address.and_then(|address| self.by_address.get(&address).copied());
        let index = known.map_or_else(|| self.index_of(definition), Ok)?;
        self.by_address.extend(address.map(|address| (address, index)));
        self.table.uses.push(index);
        Ok(())
    }

    fn index_of(&mut self, definition: &impl Serialize) -> Result<u64> {
        self.bits.clear();
        postcard::to_io(definition, &mut self.bits).map_err(unwritable)?;
        if let Some(&index) = self.by_bits.get(&self.bits) {
            return Ok(index);
        }
        let index = self.table.entries.len() as u64;
        self.table.entries.push(serde_json::to_string(definition).map_err(unwritable)?);
        self.by_bits.insert(self.bits.clone(), index);
        Ok(index)
    }
}

impl<D: Dimension> Session<D> {
    pub(crate) fn to_parts(&self) -> Result<Parts> {
        let _mode = FloatMode::enter();
        // The bits of a NaN differ between processors.
        self.stable()?;
        let (mut scene, mut order) = (Scene::<D>::default(), Order::default());
        self.write_bodies(&mut scene, &mut order)?;
        self.write_joints(&mut scene, &mut order)?;
        self.write_last_step(&mut scene);

        let state = &self.state;
        let world = World {
            // Peers need not agree on their history, and must still get the same bytes.
            config: self.config.history_ticks(Config::<D>::default().history_ticks),
            tick: state.tick,
            gravity: state.gravity,
            fields: state.fields.iter().map(|(id, field)| (id, *field)).collect(),
            characters: state.characters.iter().map(|(id, moved)| (*id, *moved)).collect(),
            kinematics: state.kinematics.clone(),
            vehicles: self.saved_vehicles(),
        };
        scene.world = serde_json::to_string(&world).map_err(unwritable)?;
        Ok(Parts {
            scene: postcard::to_stdvec(&scene).map_err(unwritable)?,
            solver: self.world.write_solver(&order).map_err(unwritable)?,
        })
    }

    fn write_bodies(&self, scene: &mut Scene<D>, order: &mut Order) -> Result<()> {
        let [mut settings, mut surfaces, mut geometries] = <[Filling; 3]>::default();
        let mut shapes = Vec::new();
        for (entity, body) in self.state.bodies.records.iter() {
            let blank = Body::<D>::default();
            let bare = Body {
                position: blank.position,
                rotation: blank.rotation,
                linear_velocity: blank.linear_velocity,
                angular_velocity: blank.angular_velocity,
                shapes: blank.shapes,
                ..body.settings
            };
            settings.add(&bare, None)?;
            scene.entities.push(entity);
            scene.shape_counts.push(body.shapes.len() as u64);
            scene.next_shape_indices.push(body.next_shape_index.into());
            scene.motions.push(Motion::of(self.world.body(body.key).get()));
            order.bodies.push(body.key);

            shapes.extend(body.shapes.iter());
            shapes.sort_unstable_by_key(|(_, record)| record.attached);
            for (index, record) in shapes.drain(..) {
                let geometry = &record.shape.geometry;
                geometries.add(geometry, geometry.shared_address())?;
                surfaces.add(&record.shape.with_geometry(Geometry::ball(1.0)), None)?;
                scene.shape_indices.push(index);
                order.shapes.extend(&record.keys);
            }
        }
        (scene.settings, scene.surfaces) = (settings.table, surfaces.table);
        scene.geometries = geometries.table;
        Ok(())
    }

    fn write_joints(&self, scene: &mut Scene<D>, order: &mut Order) -> Result<()> {
        let mut joints = Filling::default();
        for (id, joint) in self.state.joints.iter() {
            joints.add(&Joint { entity_a: 0, entity_b: 0, ..*joint }, None)?;
            scene.joint_ids.push(id);
            scene.joint_entities[0].push(joint.entity_a);
            scene.joint_entities[1].push(joint.entity_b);
            order.joints.push(self.state.joints.get(id)?.0);
        }
        scene.joints = joints.table;
        Ok(())
    }

    fn write_last_step(&self, scene: &mut Scene<D>) {
        for then in &self.state.moved {
            let body = self.state.bodies.get(then.entity());
            let is_unchanged =
                body.is_ok_and(|body| self.world.body(body.key).hash() == then.hash());
            let then = then.get::<D>();
            scene.moved.push(then.entity);
            scene.moved_from.push((!is_unchanged).then(|| (then.kind, Motion::of(then))));
        }

        let log = &self.state.events;
        scene.events = log.published.to_vec();
        scene.ends = log.pending.clone();
        // A sensor learns only in the next step that a visitor was removed. The file has no slot to
        // stand for that visitor, and has its end ready instead.
        let present: HashSet<u64> = self.world.overlaps().map(|(key, _)| key).collect();
        let gone = log.sensors.iter().filter(|(key, _)| !present.contains(key));
        let (tick, kind) = (self.state.tick + 1, EventKind::SensorEnd);
        scene.ends.extend(gone.map(|(_, &Pair { a, b })| Event { tick, kind, a, b }));
        scene.ends.sort_unstable_by_key(Event::order);
    }
}
