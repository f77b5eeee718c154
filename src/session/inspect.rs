//! Reads back states and definitions.
//!
//! Every method here that takes an id refuses one that is not in the session.

use super::Session;
use crate::engine::FloatMode;
use crate::math::{Dimension, Vector};
use crate::model::{
    Body, BodyKind, BodyState, CharacterState, ContactPoint, Field, Joint, JointState, Mass,
    Result, Shape,
};

impl<D: Dimension> Session<D> {
    /// The gravity now, in m/s².
    pub fn gravity(&self) -> D::Vector {
        self.state.gravity
    }

    /// Whether a body has this id.
    pub fn contains(&self, entity: u64) -> bool {
        self.state.bodies.records.get(entity).is_some()
    }

    /// How many bodies there are.
    pub fn body_count(&self) -> usize {
        self.state.bodies.records.len()
    }

    /// Where a body is and how it moves.
    pub fn body(&self, entity: u64) -> Result<BodyState<D>> {
        Ok(self.world.body(self.state.bodies.get(entity)?.key).get())
    }

    /// The bodies that were awake in the last step, as it left them. Their order is the same on
    /// every machine, but is not sorted.
    ///
    /// A renderer must also update a static body that it has moved, and all of
    /// [`bodies`](Self::bodies) after going back.
    /// [`Smoother::changed`](crate::draw::Smoother::changed) lists all of these.
    pub fn moved(&self) -> impl ExactSizeIterator<Item = BodyState<D>> {
        self.state.moved.iter().map(|state| state.get())
    }

    /// A definition that would spawn the body as it is now. Its shapes are in order, without the
    /// gaps that removals leave in their indices.
    pub fn definition(&self, entity: u64) -> Result<Body<D>> {
        let (body, now) = (self.state.bodies.get(entity)?, self.body(entity)?);
        let simulated = body.settings.enabled && now.kind != BodyKind::Static;
        Ok(Body {
            position: now.position,
            rotation: now.rotation,
            linear_velocity: now.linear_velocity,
            angular_velocity: now.angular_velocity,
            awake: if simulated { now.awake } else { body.settings.awake },
            shapes: body.shapes().map(|(_, shape)| shape.clone()).collect(),
            ..body.settings
        })
    }

    /// A body's shapes with their indices, in order.
    pub fn shapes(&self, entity: u64) -> Result<impl ExactSizeIterator<Item = (u32, &Shape<D>)>> {
        Ok(self.state.bodies.get(entity)?.shapes())
    }

    /// One shape of a body.
    pub fn shape(&self, entity: u64, shape_index: u32) -> Result<&Shape<D>> {
        Ok(&self.state.bodies.shape(entity, shape_index)?.shape)
    }

    /// The index that the next shape added to a body will have.
    pub(crate) fn next_shape_index(&self, entity: u64) -> Result<u32> {
        Ok(self.state.bodies.get(entity)?.next_shape_index)
    }

    /// The mass that a body is simulated with. It is zero unless the body is dynamic.
    pub fn mass(&self, entity: u64) -> Result<Mass<D>> {
        Ok(self.world.mass(self.state.bodies.get(entity)?.key))
    }

    /// Replaces `points` with those at which a body touches others, sorted by `(a, b)`.
    pub fn contact_points(&self, entity: u64, points: &mut Vec<ContactPoint<D>>) -> Result<()> {
        let _mode = FloatMode::enter();
        let key = self.state.bodies.get(entity)?.key;
        points.clear();
        self.world.contact_points(key, entity, points);
        points.sort_unstable_by_key(|contact| {
            let [point, normal] = [contact.point, contact.normal].map(Vector::to_xyz);
            let rest = [contact.penetration, contact.impulse].map(f32::to_bits);
            (contact.a, contact.b, point.map(f32::to_bits), normal.map(f32::to_bits), rest)
        });
        Ok(())
    }

    /// What a character's last move came to. Before its first, and after a teleport to another
    /// place, it has not moved and is not grounded. Its ground may have been removed since.
    pub fn character(&self, entity: u64) -> Result<CharacterState<D>> {
        self.state.bodies.get(entity)?;
        Ok(self.state.characters.get(&entity).map(|character| character.state).unwrap_or_default())
    }

    /// A joint's definition.
    pub fn joint(&self, joint: u64) -> Result<&Joint<D>> {
        Ok(self.state.joints.get(joint)?.1)
    }

    /// Every joint with its id, sorted by id.
    pub fn joints(&self) -> impl ExactSizeIterator<Item = (u64, &Joint<D>)> {
        self.state.joints.iter()
    }

    /// How a joint stands, and what it bore in the last step.
    pub fn joint_state(&self, joint: u64) -> Result<JointState<D>> {
        let _mode = FloatMode::enter();
        Ok(self.world.joint(self.state.joints.get(joint)?.0))
    }

    /// Every radial field with its id, sorted by id.
    pub fn fields(&self) -> impl ExactSizeIterator<Item = (u64, &Field<D>)> {
        self.state.fields.iter()
    }
}
