//! What moves a ragdoll's joints toward a pose.

use super::ball::{Socket, scaled_axis};
use super::hinge::{Hinge, radians};
use super::{Link, SUBJECT, Skeleton, refused};
use crate::engine::FloatMode;
use crate::math::{D3, DFrame3, DVec3, Dimension, Pose};
use crate::model::{
    Command, Error, Joint, JointChange, JointKind, Result, SpinMotor, Spring, TorqueMotor,
};
use crate::session::Session;

/// The farthest that a limited 2D joint's spring is set from where the joint is, in turns.
const STRIDE: f64 = 0.48;

/// How a joint is moved toward its value. See [`Skeleton::drive`].
///
/// A whole figure shakes under a very stiff or strong drive, unless the session has more
/// [`sub_steps`](field@crate::Config::sub_steps) than the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drive {
    /// Not at all: the value is ignored.
    Limp {
        /// The torque that resists turning, in N·m. 0 is how a ragdoll starts.
        friction: f32,
    },
    /// By a spring that rests at the value. It is set once, and gives way in proportion to a load.
    ///
    /// Its frequency is that of the joint's two bodies alone, so a spine, which carries many more,
    /// needs a far higher one than a wrist. In 2D, a joint with limits goes at most 0.48 turns for
    /// each time that it is given.
    Spring(Spring),
    /// By a motor, which holds any load up to its torque and gives way to a larger one. Its speed
    /// follows from how far the joint has to go, so **give it before every step**.
    Motor {
        /// In N·m.
        max_torque: f32,
        /// The motor runs at the speed that would arrive in this time, or in one tick if that is
        /// longer. 0.1 to 0.3 suits a limb.
        seconds: f32,
    },
}

impl<D: Dimension> Skeleton<D> {
    /// The commands that drive a ragdoll's joints toward a pose, or to the limit nearest to it.
    ///
    /// A joint that is already so driven gets no command, which lets the ragdoll sleep. Nor does
    /// one that is not in the session: an unmounted root's, or that of a limb which has come off.
    ///
    /// # Errors
    /// [`Rig::pose`](crate::rig::Rig::pose) refuses the values, a motor's time is negative or not
    /// finite, or the present [`values`](Self::values) cannot be read.
    pub fn drive(
        &self,
        world: &Session<D>,
        values: &[f64],
        drive: Drive,
    ) -> Result<Vec<Command<D>>> {
        self.drive_each(world, values, |_| drive)
    }

    /// Like [`drive`](Self::drive), with a function of each bone's index: a hip needs more torque
    /// than a wrist.
    pub fn drive_each(
        &self,
        world: &Session<D>,
        values: &[f64],
        drive: impl FnMut(usize) -> Drive,
    ) -> Result<Vec<Command<D>>> {
        let drives: Vec<_> = (0..self.rig.len()).map(drive).collect();
        let _mode = FloatMode::enter();
        self.rig.frame(values, 0).map_err(|error| refused("the pose", &error))?;
        let present = self.values(world)?;
        let tick_seconds = 1.0 / world.config().tick_rate;

        let mut commands = Vec::new();
        for (bone, joint) in self.ids().enumerate() {
            let Some(old) = world.joint(joint).ok().filter(|old| old.entity_b == joint) else {
                continue;
            };
            let drive = drives[bone].in_ticks_of(tick_seconds)?;
            let (from, to) = (present[bone], values.get(bone).copied().unwrap_or(0.0));
            let new = match &self.links[bone] {
                Link::Hinge(hinge) => hinge.driven(old, drive, from, to),
                Link::Ball(socket) => socket.driven(world, old, drive, values)?,
                Link::Merged => continue,
            };
            if new != *old {
                let change = JointChange::default().kind(new.kind).frame_b(new.frame_b);
                commands.push(Command::ConfigureJoint { joint, change });
            }
        }
        Ok(commands)
    }
}

impl Drive {
    /// Checks a motor's time, and makes it at least one tick.
    fn in_ticks_of(self, tick_seconds: f32) -> Result<Self> {
        let Self::Motor { max_torque, seconds } = self else { return Ok(self) };
        if !(0.0..=f32::MAX).contains(&seconds) {
            let reason = format!("is {seconds}, must be finite and at least 0");
            return Err(Error::invalid(SUBJECT, "drive.seconds", reason));
        }
        Ok(Self::Motor { max_torque, seconds: seconds.max(tick_seconds) })
    }
}

impl Socket {
    fn driven<D: Dimension>(
        &self,
        world: &Session<D>,
        old: &Joint<D>,
        drive: Drive,
        values: &[f64],
    ) -> Result<Joint<D>> {
        let (limp, target) = (self.limp(), self.target(values));
        let kind = JointKind::Spherical(match drive {
            Drive::Limp { friction: 0.0 } => limp,
            Drive::Limp { friction } => limp.motor(SpinMotor::new([0.0; 3], friction)),
            Drive::Spring(spring) => {
                let target = Pose::<D3>::from_frame(DFrame3::new(DVec3::ZERO, target));
                limp.spring(spring).target_rotation(target.rotation)
            }
            // The engine takes a ball joint's velocity in the world's frame.
            Drive::Motor { max_torque, seconds } => {
                let turn = |entity, frame: Pose<D>| {
                    world.body(entity).map(|it| (it.pose().to_frame() * frame.to_frame()).rotation)
                };
                let (a, b) = (turn(old.entity_a, old.frame_a)?, turn(old.entity_b, old.frame_b)?);
                let velocity = scaled_axis(a * target * b.transpose()) / f64::from(seconds);
                let velocity = <[f64; 3]>::from(velocity).map(|part| part as f32);
                limp.motor(SpinMotor::new(velocity, max_torque))
            }
        });
        Ok(Joint { kind, ..*old })
    }
}

impl Hinge {
    fn driven<D: Dimension>(&self, old: &Joint<D>, drive: Drive, from: f64, to: f64) -> Joint<D> {
        let mut joint = Joint { frame_b: self.child_frame(self.middle), ..*old };
        let to = self.reach.map_or(to, |reach| to.clamp(self.middle - reach, self.middle + reach));
        let limp = self.limp();
        joint.kind = JointKind::Revolute(match drive {
            Drive::Limp { friction: 0.0 } => limp,
            Drive::Limp { friction } => limp.motor(TorqueMotor::new(0.0, friction)),
            Drive::Spring(spring) if self.reach.is_some() => {
                // Box2D's spring takes the shorter way round, even if a limit bars it.
                let to = if D::N == 2 { to.clamp(from - STRIDE, from + STRIDE) } else { to };
                limp.spring(spring).target_angle(radians(to - self.middle))
            }
            // Box3D's spring does not wrap its angle, and would spin a joint that overshot ±π for
            // ever. Turning the frame keeps the target at 0.
            Drive::Spring(spring) => {
                joint.frame_b = self.child_frame(to);
                limp.spring(spring)
            }
            Drive::Motor { max_torque, seconds } => {
                // A free joint takes the shorter way round, and a limited one has only one.
                let whole = if self.reach.is_none() { libm::round(to - from) } else { 0.0 };
                let speed = radians(to - from - whole) / seconds;
                limp.motor(TorqueMotor::new(speed, max_torque))
            }
        });
        joint
    }
}
