//! A ball joint in place of one, two or three of a rig's hinges.

use std::f64::consts::TAU;

use super::SUBJECT;
use super::hinge::{Hinge, radians};
use crate::math::{DFrame3, DMat3, DVec3, Dimension, Pose};
use crate::model::{Error, Joint, JointKind, Limit, Result, SphericalJoint};

/// The widest cone that the engine has, in turns. A wider twist would have a drive take the short
/// way round, which a limit bars.
const WIDEST: f64 = 0.25;

/// Takes z, which is the axis of the engine's cone, to x, which is along a bone.
const ALONG_BONE: DMat3 = DMat3::from_columns(DVec3::Y, DVec3::Z, DVec3::X);

/// The limits of a shoulder or a hip, in turns. See [`Skeleton::ball_joint`](super::Skeleton::ball_joint).
///
/// They are measured from the pose in which each hinge that it replaces is in the middle of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallJoint {
    /// How far the bone swings from the middle of the cone, from 0 to 0.25.
    pub cone: f64,
    /// How far it twists about its own x one way, from −0.25 to `upper_twist`.
    pub lower_twist: f64,
    /// And the other way, up to 0.25.
    pub upper_twist: f64,
    /// Where the bone's x points in the middle of the cone, in the frame of the body that it is
    /// joined to. `None` is where the middle of the hinges' limits puts it.
    pub toward: Option<DVec3>,
}

impl BallJoint {
    /// A cone, and a twist of as much each way.
    pub fn new(cone: f64, twist: f64) -> Self {
        Self { cone, lower_twist: -twist, upper_twist: twist, toward: None }
    }

    /// Sets a twist that is not the same each way.
    #[must_use]
    pub fn twist(self, lower_twist: f64, upper_twist: f64) -> Self {
        Self { lower_twist, upper_twist, ..self }
    }

    /// Sets [`toward`](field@Self::toward).
    #[must_use]
    pub fn toward(self, direction: impl Into<DVec3>) -> Self {
        Self { toward: Some(direction.into()), ..self }
    }

    pub(super) fn check(&self, bone: usize) -> Result<()> {
        let refuse = |field, reason| {
            Err(Error::invalid(SUBJECT, format!("the ball joint of bone {bone}: {field}"), reason))
        };
        for (field, value, least) in [
            ("cone", self.cone, 0.0),
            ("lower_twist", self.lower_twist, -WIDEST),
            ("upper_twist", self.upper_twist, self.lower_twist),
        ] {
            if !(least..=WIDEST).contains(&value) {
                return refuse(
                    field,
                    format!("is {value}, must be from {least} to {WIDEST} turns"),
                );
            }
        }
        if self.toward.is_some_and(|toward| toward.normalized().is_none()) {
            return refuse("toward", "is zero or not finite, must be a direction".to_owned());
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Socket {
    limits: BallJoint,
    /// The bones whose hinges it replaces, from the parent's side. Only the last has a body.
    pub(super) hinges: Vec<(usize, Hinge)>,
    /// The joint's frame on the parent, whose z is the middle of the cone.
    pub(super) rest: DMat3,
}

/// The least rotation that takes one unit vector toward another, by at most `most` turns.
fn swing(from: DVec3, to: DVec3, most: f64) -> DMat3 {
    let across = from.cross(to);
    let turns = libm::atan2(across.length(), from.dot(to)) / TAU;
    let any = || from.cross(if from.z.abs() < 0.9 { DVec3::Z } else { DVec3::X }).normalized();
    // The cross product of opposite vectors is all rounding.
    let axis = if across.length() > 1e-9 { across.normalized() } else { any() };
    DMat3::from_axis_turns(axis.unwrap_or(DVec3::Z), turns.min(most))
}

/// The turns about an axis that take one vector nearest to another.
fn turns_about(axis: DVec3, from: DVec3, to: DVec3) -> f64 {
    libm::atan2(axis.dot(from.cross(to)), axis.cross(from).dot(axis.cross(to))) / TAU
}

/// A rotation's axis times its angle in radians, the short way round.
pub(super) fn scaled_axis(rotation: DMat3) -> DVec3 {
    let [x, y, z, w] = rotation.to_quaternion();
    let axis = DVec3::new(x, y, z) * w.signum();
    axis.normalized().unwrap_or_default() * (2.0 * libm::atan2(axis.length(), w.abs()))
}

impl Socket {
    pub(super) fn new(limits: BallJoint, hinges: Vec<(usize, Hinge)>) -> Self {
        let turn = |all, (_, hinge): &(usize, Hinge)| all * hinge.rotation(hinge.middle);
        let middle = hinges.iter().fold(DMat3::IDENTITY, turn);
        let toward = limits.toward.and_then(DVec3::normalized).unwrap_or(middle.x_axis);
        Self { limits, hinges, rest: swing(middle.x_axis, toward, 0.5) * middle * ALONG_BONE }
    }

    /// The joint with nothing driving it. `base` is the first hinge's frame at value 0.
    pub(super) fn joint<D: Dimension>(&self, parent: u64, child: u64, base: DFrame3) -> Joint<D> {
        Joint::new(parent, child, JointKind::Spherical(self.limp()))
            .frame_a(Pose::from_frame(base * DFrame3::new(DVec3::ZERO, self.rest)))
            .frame_b(Pose::from_frame(DFrame3::new(DVec3::ZERO, ALONG_BONE)))
    }

    pub(super) fn limp(&self) -> SphericalJoint {
        let BallJoint { cone, lower_twist, upper_twist, .. } = self.limits;
        let twist = Limit::new(radians(lower_twist), radians(upper_twist));
        SphericalJoint::default().cone_limit(radians(cone)).twist_limit(twist)
    }

    /// The joint's second frame as seen from its first, in a pose of the rig or at the limits.
    pub(super) fn target(&self, values: &[f64]) -> DMat3 {
        let turn = |all, (bone, hinge): &(usize, Hinge)| {
            all * hinge.rotation(values.get(*bone).copied().unwrap_or(0.0))
        };
        let wanted = self.hinges.iter().fold(self.rest.transpose(), turn) * ALONG_BONE;
        let twisted = swing(DVec3::Z, wanted.z_axis, 0.5).transpose() * wanted.x_axis;
        let twist = turns_about(DVec3::Z, DVec3::X, twisted);
        let twist = twist.clamp(self.limits.lower_twist, self.limits.upper_twist);
        swing(DVec3::Z, wanted.z_axis, self.limits.cone) * DMat3::from_axis_turns(DVec3::Z, twist)
    }

    /// Writes the hinges' values that give the bone this rotation in its parent's frame. With fewer
    /// than three hinges there may be none, and these are then near it.
    pub(super) fn read(&self, rotation: DMat3, values: &mut [f64]) {
        let hinge = |place: usize| &self.hinges[place].1;
        let last = hinge(self.hinges.len() - 1);
        // The last hinge does not move its own axis, so the others must take that to where it is.
        let goal = rotation * last.axis();
        let last_after = |before: DMat3| last.value(before * last.upright, rotation);
        let around = |between: DMat3| {
            let first = hinge(0).nearest(turns_about(hinge(0).axis(), between * last.axis(), goal));
            (first, last_after(hinge(0).rotation(first) * between))
        };
        let found = match self.hinges.len() {
            1 => [last_after(DMat3::IDENTITY), 0.0, 0.0],
            2 => {
                let (first, last) = around(DMat3::IDENTITY);
                [first, last, 0.0]
            }
            _ => {
                // Nor does the first change the part of it along its own, which leaves the second
                // two values. The one that keeps within the limits is meant.
                let [a, b, c] = [0, 1, 2].map(|place| hinge(place).axis());
                let fixed = a.dot(b) * b.dot(c);
                let (cos, sin) = (a.dot(c) - fixed, a.dot(b.cross(c)));
                let share = (a.dot(goal) - fixed) / libm::hypot(cos, sin).max(1e-12);
                let spread = libm::acos(share.clamp(-1.0, 1.0));
                let [one, other] = [spread, -spread].map(|spread| {
                    let second = hinge(1).nearest((libm::atan2(sin, cos) + spread) / TAU);
                    let (first, last) = around(hinge(1).rotation(second));
                    [first, second, last]
                });
                let strain = |values: [f64; 3]| -> f64 {
                    (0..3).map(|place| hinge(place).strain(values[place])).sum()
                };
                if strain(other) < strain(one) { other } else { one }
            }
        };
        self.hinges.iter().zip(found).for_each(|((bone, _), value)| values[*bone] = value);
    }
}
