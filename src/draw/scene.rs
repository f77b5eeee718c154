//! Draws a session, body by body.

use std::array;

use super::drawing::Room;
use super::{Drawing, Figure, Line, Options, Style, Triangle, check_size};
use crate::engine::FloatMode;
use crate::math::{D3, Dimension, Pose, Rotation, Vec3, Vector, Widen};
use crate::model::check::{Locate, point, require};
use crate::model::limits::MAX_LENGTH;
use crate::model::{
    BodyKind, BodyState, Joint, OverlapAabbRequest, QueryFilter, Result, ShapeRef, Subject,
};
use crate::session::Session;

/// In metres. The engines also keep points that are farther apart, in case they close in.
const TOUCHING_GAP: f32 = 0.005;

/// Adds one body's lines and triangles to a drawing.
struct Pen<'a, D: Dimension> {
    options: &'a Options<D>,
    body: BodyState<D>,
    lines: &'a mut Vec<Line<D>>,
    triangles: &'a mut Vec<Triangle<D>>,
}

/// The vector of this length along an axis.
fn along<V: Vector>(axis: usize, length: f32) -> V {
    V::from_xyz(array::from_fn(|index| if index == axis { length } else { 0.0 }))
}

/// The corner of a box that has the greater value on each axis whose bit is set.
fn corner<V: Vector>(ends: [V; 2], bits: usize) -> V {
    V::from_xyz(array::from_fn(|axis| ends[bits >> axis & 1].to_xyz()[axis]))
}

impl<D: Dimension> Pen<'_, D> {
    /// `points` are in the world.
    fn line(&mut self, style: Style, mut points: [D::Vector; 2]) {
        if self.options.local {
            points = points.map(|point| self.body.pose().local_point(point));
        }
        self.lines.push(Line { entity: self.body.entity, style, points });
    }

    /// `figure` is in the body's frame, and is left in the drawing's.
    fn figure(&mut self, style: Style, figure: &mut Figure<D>) {
        let (entity, pose) = (self.body.entity, self.body.pose());
        if !self.options.local {
            figure.vertices.iter_mut().for_each(|vertex| *vertex = pose.point(*vertex));
        }
        let at = |index: u32| figure.vertices[index as usize];
        if self.options.outlines {
            let line = |ends: &[u32; 2]| Line { entity, style, points: ends.map(at) };
            self.lines.extend(figure.lines.iter().map(line));
        }
        if self.options.surfaces {
            let triangle = |corners: &[u32; 3]| Triangle { entity, style, points: corners.map(at) };
            self.triangles.extend(figure.triangles.iter().map(triangle));
        }
    }

    fn bounds(&mut self, ends: [D::Vector; 2]) {
        for bits in 0..1 << D::N {
            for axis in (0..D::N).filter(|axis| bits >> axis & 1 == 0) {
                self.line(Style::Bounds, [bits, bits | 1 << axis].map(|it| corner(ends, it)));
            }
        }
    }

    /// This body's half of a joint: its frame, and a line half way to the other frame.
    fn joint(&mut self, world: &Session<D>, joint: &Joint<D>) -> Result<()> {
        let mut ends = [(joint.entity_a, joint.frame_a), (joint.entity_b, joint.frame_b)];
        if joint.entity_b == self.body.entity {
            ends.reverse();
        }
        let own = self.body.pose() * ends[0].1;
        let other = world.body(ends[1].0)?.pose() * ends[1].1;
        for axis in 0..D::N {
            self.line(
                Style::Joint,
                [own.position, own.point(along::<D::Vector>(axis, self.options.mark_size))],
            );
        }
        self.line(Style::Joint, [own.position, own.position.lerp(other.position, 0.5)]);
        // A static body's origin may be anywhere.
        if self.body.kind != BodyKind::Static {
            self.line(Style::Joint, [own.position, self.body.position]);
        }
        Ok(())
    }

    fn contact(&mut self, point: D::Vector, normal: D::Vector) {
        let size = self.options.mark_size;
        for arm in (0..D::N).map(|axis| along(axis, 0.25 * size)) {
            self.line(Style::Contact, [point - arm, point + arm]);
        }
        self.line(Style::Contact, [point, point - normal * size]);
    }

    /// The box around the region, in the body's frame.
    fn local_region(&self) -> Option<[D::Vector; 2]> {
        let ([a, b], pose) = (self.options.region?, self.body.pose());
        let half = (b - a).to_xyz().map(|side| 0.5 * side);
        let arms = (0..D::N).map(|axis| pose.rotation.inverse().rotate(along(axis, half[axis])));
        let reach = arms.fold(D::Vector::default(), |reach, arm| reach + arm.abs());
        let center = pose.local_point(a.lerp(b, 0.5));
        Some([center - reach, center + reach])
    }

    fn style(&self, enabled: bool, sensor: bool) -> Style {
        match self.body.kind {
            _ if !enabled => Style::Disabled,
            _ if sensor => Style::Sensor,
            BodyKind::Static => Style::Static,
            BodyKind::Kinematic => Style::Kinematic,
            BodyKind::Dynamic if self.body.awake => Style::Awake,
            BodyKind::Dynamic => Style::Asleep,
        }
    }

    fn shapes(&mut self, world: &Session<D>, room: &mut Room<D>) -> Result<()> {
        let (options, entity, region) = (self.options, self.body.entity, self.local_region());
        let enabled = world.is_enabled(entity)?;
        for (index, shape) in world.shapes(entity)? {
            if region.is_some() && room.found.binary_search(&ShapeRef::new(entity, index)).is_err()
            {
                continue;
            }
            let style = self.style(enabled, shape.sensor);
            if options.outlines || options.surfaces {
                room.sketch.clear();
                world.pieces(entity, index, region, |piece| room.sketch.add(piece))?;
                room.sketch.check()?;
                self.figure(style, &mut room.sketch.figure);
            }
            if options.bounds {
                self.bounds(world.bounds(entity, index)?);
            }
            check_size(self.lines.len(), self.triangles.len())?;
        }
        Ok(())
    }

    /// A wheel is drawn as a shape of its chassis, and its suspension as a joint.
    fn wheels(&mut self, world: &Session<D>, room: &mut Room<D>) -> Result<()> {
        let BodyState { entity, position, rotation, .. } = self.body;
        let Some(vehicle) = world.vehicle_on(entity) else { return Ok(()) };
        let style = self.style(world.is_enabled(entity)?, false);
        let chassis = Pose::<D3>::new(position.to_xyz(), rotation.widen());
        let own = |vector: Vec3| D::Vector::from_xyz(vector.into());
        for (wheel, state) in vehicle.wheels.iter().zip(world.wheels(entity)?) {
            room.sketch.clear();
            room.sketch.figure.wheel(vehicle, wheel, chassis.inverse() * state.pose());
            self.figure(style, &mut room.sketch.figure);
            if self.options.joints {
                self.line(Style::Joint, [chassis.point(wheel.position), state.position].map(own));
            }
            if let Some(contact) = state.contact.filter(|_| self.options.contacts) {
                self.contact(own(contact.point), own(-contact.normal));
            }
        }
        Ok(())
    }

    fn marks(&mut self, world: &Session<D>, room: &mut Room<D>) -> Result<()> {
        let entity = self.body.entity;
        if self.options.joints {
            world.joints_on(entity).try_for_each(|id| self.joint(world, world.joint(id)?))?;
        }
        // Every contact has a dynamic body. Of two that are both drawn, the first has it.
        if self.options.contacts && self.body.kind == BodyKind::Dynamic {
            world.contact_points(entity, &mut room.contacts)?;
            for contact in &room.contacts {
                let other = contact.b.entity;
                let is_drawn = other < entity
                    && world.body(other)?.kind == BodyKind::Dynamic
                    && room.entities.binary_search(&other).is_ok();
                if !is_drawn && (contact.impulse > 0.0 || contact.penetration > -TOUCHING_GAP) {
                    self.contact(contact.point, contact.normal);
                }
            }
        }
        check_size(self.lines.len(), self.triangles.len())
    }
}

impl<D: Dimension> Session<D> {
    /// Replaces a drawing with the lines and triangles of what collides in this session.
    ///
    /// # Errors
    /// If an option is out of range or names a body that is not there, a body is
    /// [not finite](Self::stable), or there would be more than
    /// [`MAX_PRIMITIVES`](super::MAX_PRIMITIVES). The drawing is then empty.
    pub fn draw(&self, options: &Options<D>, drawing: &mut Drawing<D>) -> Result<()> {
        let _mode = FloatMode::enter();
        let Drawing { lines, triangles, room } = drawing;
        lines.clear();
        triangles.clear();
        self.choose(options, room)?;
        let outcome = (0..room.entities.len()).try_for_each(|index| {
            let mut pen = Pen { options, body: self.body(room.entities[index])?, lines, triangles };
            pen.shapes(self, room)?;
            pen.wheels(self, room)?;
            pen.marks(self, room)
        });
        if outcome.is_err() {
            lines.clear();
            triangles.clear();
        }
        outcome
    }

    /// Checks the options, and finds the bodies and shapes that they ask for.
    fn choose(&self, options: &Options<D>, room: &mut Room<D>) -> Result<()> {
        let Room { entities, found, .. } = room;
        let is_size = (0.0..=MAX_LENGTH).contains(&options.mark_size);
        require(is_size, "mark_size", "must be from 0 to 1000000")
            .and(options.region.iter().flatten().try_for_each(|&corner| point("region", corner)))
            .of(Subject::Named("draw"))?;
        self.stable()?;
        if let Some([a, b]) = options.region {
            let everything = QueryFilter::SOLIDS.include_sensors(true);
            self.overlap_aabb(&OverlapAabbRequest::new(a, b).filter(everything), found)?;
            found.iter_mut().for_each(|shape| shape.part = 0);
        }
        entities.clear();
        match (&options.entities, options.region) {
            (Some(named), _) => entities.extend(named),
            (None, Some(_)) => entities.extend(found.iter().map(|shape| shape.entity)),
            (None, None) => entities.extend(self.bodies().map(|body| body.entity)),
        }
        entities.sort_unstable();
        entities.dedup();
        Ok(())
    }
}
