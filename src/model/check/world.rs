//! Checks of a session's settings, and of the values in each command.

use std::f32::consts::FRAC_PI_2;

use super::{
    Checked, Locate, count, direction, factor, force, length_of, only_in, optional, point, range,
    require, rotation, speed, within,
};
use crate::math::Dimension;
use crate::model::limits::{
    MAX_BODY_SHAPES, MAX_CHARACTER_EXCLUSIONS, MAX_FORCE, MAX_HERTZ, MAX_LENGTH, MAX_MASS,
    MAX_SHAPES, MAX_SPAN, MAX_SPEED, MAX_SUB_STEPS, MAX_WORKERS, MIN_LENGTH, MIN_MASS,
    MIN_TICK_RATE,
};
use crate::model::{
    CharacterMove, Command, Config, Error, Explosion, FIRST_VERSION, Field, Result,
    SIMULATION_VERSION, Subject, Wind,
};

impl<D: Dimension> Config<D> {
    pub(crate) fn check(&self) -> Checked {
        let (first, newest) = (FIRST_VERSION as usize, SIMULATION_VERSION as usize);
        count("simulation_version", self.simulation_version as usize, first, newest)?;
        speed("gravity", self.gravity)?;
        range("tick_rate", self.tick_rate, MIN_TICK_RATE, MAX_HERTZ)?;
        count("sub_steps", self.sub_steps as usize, 1, MAX_SUB_STEPS as usize)?;
        range("hit_speed", self.hit_speed, 0.0, MAX_SPEED)?;
        range("restitution_speed", self.restitution_speed, 0.0, MAX_SPEED)?;
        range("max_speed", self.max_speed, MIN_LENGTH, MAX_SPEED)?;
        range("contact_hertz", self.contact_hertz, 1e-2, MAX_HERTZ)?;
        factor("contact_damping_ratio", self.contact_damping_ratio)?;
        range("contact_speed", self.contact_speed, 0.0, MAX_SPEED)?;
        count("workers", self.workers as usize, 1, MAX_WORKERS as usize)
    }
}

impl<D: Dimension> Command<D> {
    /// Checks all that does not depend on what the session holds.
    pub(crate) fn check(&self) -> Result<()> {
        use Subject::{Entity, Named};
        let place = |at: &Option<D::Vector>| optional(*at, |at| point("point", at));
        match self {
            Self::Spawn { entity, body } => {
                Error::check_count("shapes on a body", body.shapes.len(), MAX_BODY_SHAPES)?;
                // Before their points are checked: clones of a long chain cost the caller nothing.
                let counts = body.shapes.iter().map(|shape| shape.geometry.native_count());
                Error::check_count("shapes", counts.fold(0, usize::saturating_add), MAX_SHAPES)?;
                body.check().of(Entity(*entity))
            }
            Self::Teleport { entity, position, rotation: turn }
            | Self::SetTarget { entity, position, rotation: turn } => {
                require(position.is_some() || turn.is_some(), "position", "or rotation is needed")
                    .and(optional(*position, |at| point("position", at)))
                    .and(optional(*turn, |turn| rotation("rotation", turn)))
                    .of(Entity(*entity))
            }
            Self::SetVelocity { entity, linear, angular } => {
                require(linear.is_some() || angular.is_some(), "linear", "or angular is needed")
                    .and(optional(*linear, |v| speed("linear", v)))
                    .and(optional(*angular, |w| speed("angular", w)))
                    .of(Entity(*entity))
            }
            Self::Configure { entity, change } => change.check().of(Entity(*entity)),
            Self::SetMass { entity, mass } => mass.check().of(Entity(*entity)),
            Self::ApplyForce { entity, force: push, point } => {
                force("force", *push).and(place(point)).of(Entity(*entity))
            }
            Self::ApplyImpulse { entity, impulse, point } => {
                force("impulse", *impulse).and(place(point)).of(Entity(*entity))
            }
            Self::ApplyTorque { entity, torque } => force("torque", *torque).of(Entity(*entity)),
            Self::ApplyAngularImpulse { entity, impulse } => {
                force("impulse", *impulse).of(Entity(*entity))
            }
            Self::ApplyWind { entity, wind } => wind.check().of(Entity(*entity)),
            Self::AddShape { entity, shape } | Self::ReplaceShape { entity, shape, .. } => {
                shape.check().within("shape").of(Entity(*entity))
            }
            Self::ConfigureShape { entity, change, .. } => change.check().of(Entity(*entity)),
            Self::CreateJoint { joint, definition } => {
                definition.check().of(Subject::Joint(*joint))
            }
            Self::MoveCharacter { entity, motion } => motion.check().of(Entity(*entity)),
            Self::SetGravity { gravity } => speed("gravity", *gravity).of(Named("set_gravity")),
            Self::Explode(explosion) => explosion.check().of(Named("explode")),
            Self::SetField { field, definition } => definition.check().of(Subject::Field(*field)),
            Self::SetVehicle { entity, definition } => {
                only_in::<D>(3, "vehicle").and_then(|()| definition.check()).of(Entity(*entity))
            }
            Self::Drive { entity, controls } => controls.check().of(Entity(*entity)),
            // A changed joint is checked as a whole, once the change is laid over it.
            Self::ConfigureJoint { .. }
            | Self::Remove { .. }
            | Self::ResetMass { .. }
            | Self::RemoveShape { .. }
            | Self::RemoveJoint { .. }
            | Self::RemoveVehicle { .. }
            | Self::RemoveField { .. } => Ok(()),
        }
    }
}

impl<D: Dimension> Field<D> {
    fn check(&self) -> Checked {
        point("center", self.center)?;
        speed("strength", self.strength)?;
        range("radius", self.radius, MIN_LENGTH, MAX_LENGTH)
    }
}

impl<D: Dimension> Explosion<D> {
    fn check(&self) -> Checked {
        point("center", self.center)?;
        force("impulse", self.impulse)?;
        range("radius", self.radius, 0.0, MAX_LENGTH)?;
        range("falloff", self.falloff, 0.0, MAX_LENGTH)
    }
}

impl<D: Dimension> Wind<D> {
    fn check(&self) -> Checked {
        speed("velocity", self.velocity)?;
        factor("drag", self.drag)?;
        factor("lift", self.lift)?;
        optional(self.max_speed, |max| {
            only_in::<D>(3, "max_speed").and(range("max_speed", max, 0.0, MAX_SPEED))
        })
    }
}

impl<D: Dimension> CharacterMove<D> {
    fn check(&self) -> Checked {
        within("translation", self.translation, MAX_SPAN)?;
        direction("up", self.up)?;
        range("max_slope", self.max_slope, 0.0, FRAC_PI_2)?;
        range("snap", self.snap, 0.0, MAX_SPAN)?;
        range("step_height", self.step_height, 0.0, MAX_SPAN)?;
        optional(self.mass, |mass| range("mass", mass, MIN_MASS, MAX_MASS))?;
        optional(self.strength, |strength| {
            require(self.mass.is_some(), "strength", "needs a mass")?;
            range("strength", strength, 0.0, MAX_FORCE)
        })?;
        length_of("exclude", self.exclude.given(), 0, MAX_CHARACTER_EXCLUSIONS)
    }
}
