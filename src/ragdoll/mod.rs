//! A [rig](crate::rig) as bodies in a session: a ragdoll, or hit boxes that follow a pose.
//!
//! A [`Skeleton`] only writes commands and reads a session. It holds nothing that changes, so a
//! rollback has nothing of it to restore, and a replay file plays without it.
//!
//! ```
//! use boxlock::ragdoll::Skeleton;
//! use boxlock::rig::{Bone, Rig};
//! use boxlock::{Config, Pose, Session2};
//!
//! let arm = Rig::from_bones([Bone::root(3.0), Bone::planar(0, [3.0, 0.0], 2.0)])?;
//! let skeleton = Skeleton::new(arm, 10, 0.2)?;
//!
//! let mut world = Session2::new(Config::default())?;
//! world.apply_all(skeleton.spawn_ragdoll(Pose::at([0.0, 5.0]), &[0.0, 0.25])?)?;
//! assert_eq!(world.body(11)?.position, [3.0, 5.0].into());
//! assert_eq!(skeleton.values(&world)?, [0.0, 0.25]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ball;
mod drive;
mod hinge;

use std::ops::Range;

pub use ball::BallJoint;
use ball::Socket;
pub use drive::Drive;
use hinge::Hinge;

use crate::engine::FloatMode;
use crate::math::{DFrame3, DVec3, Dimension, Pose, Vector};
use crate::model::check::{self, Locate};
use crate::model::{Body, BodyChange, BodyKind, Command, Error, Joint, Result, Shape, Subject};
use crate::rig::{Bone, Rig, RigError};
use crate::session::Session;

const SUBJECT: Subject = Subject::Named("skeleton");

/// A rig, with a body for each bone and the ids that they have in a session.
///
/// Bone `i` is entity `first_id + i`, and the joint at its base is joint `first_id + i`. A body's
/// frame is its bone's: the origin at the base, and x along the bone. A bone that a
/// [ball joint](Self::ball_joint) has taken in has neither.
///
/// A *placement* is the frame in which the rig is posed, and *values* are joint values in turns, as
/// [`Rig::pose`] takes them. Give the commands to [`Session::apply_all`] or its like on a timeline,
/// so that they act whole or not at all.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton<D: Dimension> {
    rig: Rig,
    first_id: u64,
    bodies: Vec<Body<D>>,
    links: Vec<Link>,
    self_collision: bool,
}

/// What is at the base of a bone.
#[derive(Clone, Debug, PartialEq)]
enum Link {
    Hinge(Hinge),
    Ball(Socket),
    /// Its hinge is part of its child's ball joint, and it has no body.
    Merged,
}

/// The capsule from a bone's base to its tip, in the frame of its body. With no length it is a ball.
pub fn capsule<D: Dimension>(bone: &Bone, radius: f32) -> Shape<D> {
    let _mode = FloatMode::enter();
    let tip = D::Vector::from_xyz([bone.length as f32, 0.0, 0.0]);
    Shape::capsule(D::Vector::default(), tip, radius)
}

impl<D: Dimension> Skeleton<D> {
    /// A skeleton whose bones are [`capsule`]s of one radius and the default material.
    ///
    /// # Errors
    /// The rig is inadmissible, or in 2D not planar, or its ids would pass `u64::MAX`.
    pub fn new(rig: Rig, first_id: u64, radius: f32) -> Result<Self> {
        Self::with_bodies(rig, first_id, |_, bone| Body::dynamic().shape(capsule(bone, radius)))
    }

    /// A skeleton whose bodies come from a function of each bone and its index. Their kinds,
    /// positions and rotations are set when they are spawned.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with_bodies(
        rig: Rig,
        first_id: u64,
        mut body: impl FnMut(usize, &Bone) -> Body<D>,
    ) -> Result<Self> {
        let usable =
            if D::N == 2 { rig.planar().map(drop) } else { rig.check().map_err(Into::into) };
        usable.map_err(|error| refused("the rig", &error))?;
        if first_id.checked_add(rig.len() as u64).is_none() {
            let reason = format!("is {first_id}, which leaves no room for {} ids", rig.len());
            return Err(Error::invalid(SUBJECT, "first_id", reason));
        }
        let bodies =
            rig.bones().iter().enumerate().map(|(index, bone)| body(index, bone)).collect();
        let _mode = FloatMode::enter();
        let links = rig.bones().iter().map(Hinge::new).map(Link::Hinge).collect();
        Ok(Self { rig, first_id, bodies, links, self_collision: false })
    }

    /// Whether bones that no joint links collide with each other. Off by default, since the limbs
    /// of most rigs overlap: each shape without a [group](field@crate::Filter::group) then gets one
    /// below −2³⁰ that follows from `first_id`.
    #[must_use]
    pub fn self_collision(self, self_collision: bool) -> Self {
        Self { self_collision, ..self }
    }

    /// Puts a ball joint at the base of a bone, as for a shoulder or a hip.
    ///
    /// A rig spells such a joint as up to three hinges, with bones of no length between them. The
    /// ball joint takes in up to two of those before this bone, and they get no body. Poses are
    /// still given and read as the values of the hinges.
    ///
    /// # Errors
    /// The skeleton is in 2D, there is no such bone or another ball joint has taken it in, or a
    /// limit is out of range.
    pub fn ball_joint(mut self, bone: usize, limits: BallJoint) -> Result<Self> {
        let _mode = FloatMode::enter();
        let refuse = |reason: &str| Err(Error::invalid(SUBJECT, format!("bone {bone}"), reason));
        match self.links.get(bone) {
            _ if D::N == 2 => return refuse("cannot have a ball joint, which exists only in 3D"),
            None => return refuse(&format!("is not among the rig's {}", self.rig.len())),
            Some(Link::Merged) => return refuse("is already part of its child's ball joint"),
            Some(_) => limits.check(bone)?,
        }
        let bones = self.rig.bones();
        let spacer_before = |&child: &usize| {
            bones[child].parent.filter(|&parent| {
                parent != 0
                    && (bones[parent].length, bones[child].offset) == (0.0, DVec3::ZERO)
                    && !matches!(self.links[parent], Link::Ball(_))
                    && bones.iter().filter(|it| it.parent == Some(parent)).count() == 1
            })
        };
        let chain = std::iter::successors(Some(bone), spacer_before).take(3);
        let mut hinges: Vec<_> = chain.map(|index| (index, Hinge::new(&bones[index]))).collect();
        hinges.reverse();
        hinges.iter().for_each(|&(index, _)| self.links[index] = Link::Merged);
        self.links[bone] = Link::Ball(Socket::new(limits, hinges));
        Ok(self)
    }

    /// The rig.
    pub fn rig(&self) -> &Rig {
        &self.rig
    }

    /// The ids of the bones' entities, and of their joints, in the order of the bones.
    pub fn ids(&self) -> Range<u64> {
        self.first_id..self.first_id + self.rig.len() as u64
    }

    /// Those of the [`ids`](Self::ids) that have a body: all but the bones within ball joints.
    pub fn entities(&self) -> impl Iterator<Item = u64> {
        self.ids().filter(|&entity| self.bone_of(entity).is_some())
    }

    /// The index of the bone that an entity is, such as one that a ray has hit.
    pub fn bone_of(&self, entity: u64) -> Option<usize> {
        let bone = self.ids().contains(&entity).then(|| (entity - self.first_id) as usize);
        bone.filter(|&bone| !matches!(self.links[bone], Link::Merged))
    }

    /// The commands that create a ragdoll in a pose: a dynamic body for each bone, and a revolute
    /// joint with the bone's axis and limits, or its ball joint, for each but the root.
    ///
    /// A value outside its limits is posed as given, and the first steps pull it in.
    ///
    /// # Errors
    /// The placement is out of range, or [`Rig::pose`] refuses the values.
    pub fn spawn_ragdoll(&self, placement: Pose<D>, values: &[f64]) -> Result<Vec<Command<D>>> {
        let mut commands = self.spawn(BodyKind::Dynamic, placement, values)?;
        commands.extend(self.joints());
        Ok(commands)
    }

    /// The commands that create hit boxes in a pose: a kinematic body for each bone, and no joints.
    ///
    /// # Errors
    /// As for [`spawn_ragdoll`](Self::spawn_ragdoll).
    pub fn spawn_hit_boxes(&self, placement: Pose<D>, values: &[f64]) -> Result<Vec<Command<D>>> {
        self.spawn(BodyKind::Kinematic, placement, values)
    }

    /// The commands that move hit boxes toward a pose during the next step, pushing what they meet.
    ///
    /// # Errors
    /// As for [`spawn_ragdoll`](Self::spawn_ragdoll).
    pub fn follow(&self, placement: Pose<D>, values: &[f64]) -> Result<Vec<Command<D>>> {
        self.for_each_bone(placement, values, |entity, Pose { position, rotation }| {
            Command::SetTarget { entity, position: Some(position), rotation: Some(rotation) }
        })
    }

    /// The commands that put hit boxes or a ragdoll in a pose at once, keeping their velocities.
    ///
    /// # Errors
    /// As for [`spawn_ragdoll`](Self::spawn_ragdoll).
    pub fn teleport(&self, placement: Pose<D>, values: &[f64]) -> Result<Vec<Command<D>>> {
        self.for_each_bone(placement, values, |entity, Pose { position, rotation }| {
            Command::Teleport { entity, position: Some(position), rotation: Some(rotation) }
        })
    }

    /// The commands that turn hit boxes into a ragdoll, which goes on moving as they were.
    pub fn release(&self) -> Vec<Command<D>> {
        let change = BodyChange::default().kind(BodyKind::Dynamic);
        let dynamic = self.entities().map(|entity| Command::Configure { entity, change });
        dynamic.chain(self.joints()).collect()
    }

    /// The command that joins a ragdoll's root to another body, by the root's hinge or ball joint.
    /// `placement` is in that body's frame.
    ///
    /// # Errors
    /// The placement is out of range.
    pub fn mount(&self, entity: u64, placement: Pose<D>) -> Result<Command<D>> {
        let _mode = FloatMode::enter();
        let definition = self.joint(0, entity, frame_of(placement)?);
        Ok(Command::CreateJoint { joint: self.first_id, definition })
    }

    /// The commands that remove every bone's body, and with them the joints.
    pub fn remove(&self) -> Vec<Command<D>> {
        self.entities().map(|entity| Command::Remove { entity }).collect()
    }

    /// Each bone's joint value in turns, measured from where the bodies are.
    ///
    /// A rotation tells nothing of whole turns, so a value is within half a turn of the middle of
    /// its limits or, if they span a full turn, in the turn of them that is nearest to 0. The
    /// value of a root that is not [mounted](Self::mount) is 0: its body's pose is the placement.
    ///
    /// A ball joint of three hinges gives the values that pose it as it is. One of fewer can turn
    /// in ways that they cannot, and gives values that come near.
    ///
    /// # Errors
    /// A bone's body is not in the session, or the session is [unstable](Error::Unstable).
    pub fn values(&self, world: &Session<D>) -> Result<Vec<f64>> {
        world.stable()?;
        let _mode = FloatMode::enter();
        let rotation = |entity| world.body(entity).map(|body| body.pose().to_frame().rotation);
        let mut values = vec![0.0; self.rig.len()];
        for id in self.entities() {
            let (bone, own) = ((id - self.first_id) as usize, rotation(id)?);
            // The world rotation of the joint's first frame, which is `rest` on the parent.
            let base = |rest| match (self.base_of(bone).parent, world.joint(id)) {
                (Some(parent), _) => Ok(Some(rotation(self.first_id + parent as u64)? * rest)),
                (None, Ok(mount)) if mount.entity_b == id => {
                    Ok(Some(rotation(mount.entity_a)? * mount.frame_a.to_frame().rotation))
                }
                (None, _) => Result::Ok(None),
            };
            match &self.links[bone] {
                Link::Hinge(hinge) => {
                    values[bone] = base(hinge.upright)?.map_or(0.0, |base| hinge.value(base, own));
                }
                Link::Ball(socket) => {
                    if let Some(base) = base(socket.rest)? {
                        socket.read(socket.rest * base.transpose() * own, &mut values);
                    }
                }
                Link::Merged => {}
            }
        }
        Ok(values)
    }

    /// The bone whose parent and offset place this one's joint.
    fn base_of(&self, bone: usize) -> &Bone {
        match &self.links[bone] {
            Link::Ball(socket) => &self.rig.bones()[socket.hinges[0].0],
            _ => &self.rig.bones()[bone],
        }
    }

    fn joint(&self, bone: usize, parent: u64, base: DFrame3) -> Joint<D> {
        let child = self.first_id + bone as u64;
        match &self.links[bone] {
            Link::Ball(socket) => socket.joint(parent, child, base),
            _ => Hinge::new(&self.rig.bones()[bone]).joint(parent, child, base),
        }
    }

    fn spawn(&self, kind: BodyKind, placement: Pose<D>, values: &[f64]) -> Result<Vec<Command<D>>> {
        // A prime, so that ids which differ only in their high bits get groups of their own.
        const GROUPS: u64 = (1 << 30) - 35;
        let group = i32::MIN + (self.first_id % GROUPS) as i32;
        self.for_each_bone(placement, values, |entity, Pose { position, rotation }| {
            let template = self.bodies[(entity - self.first_id) as usize].clone();
            let mut body = Body { kind, position, rotation, ..template };
            for shape in &mut body.shapes {
                if !self.self_collision && shape.filter.group == 0 {
                    shape.filter.group = group;
                }
            }
            Command::Spawn { entity, body }
        })
    }

    fn joints(&self) -> Vec<Command<D>> {
        let _mode = FloatMode::enter();
        let joint = |id: u64| {
            let bone = self.bone_of(id)?;
            let Bone { parent, offset, .. } = *self.base_of(bone);
            let base = DFrame3 { position: offset, ..DFrame3::IDENTITY };
            let definition = self.joint(bone, self.first_id + parent? as u64, base);
            Some(Command::CreateJoint { joint: id, definition })
        };
        self.ids().filter_map(joint).collect()
    }

    fn for_each_bone(
        &self,
        placement: Pose<D>,
        values: &[f64],
        command: impl Fn(u64, Pose<D>) -> Command<D>,
    ) -> Result<Vec<Command<D>>> {
        let _mode = FloatMode::enter();
        let placement = frame_of(placement)?;
        let frames = self.rig.frames(values).map_err(|error| refused("the pose", &error))?;
        let poses = frames.into_iter().map(|frame| Pose::from_frame(placement * frame));
        let bodies = self.ids().zip(poses).filter(|&(entity, _)| self.bone_of(entity).is_some());
        Ok(bodies.map(|(entity, pose)| command(entity, pose)).collect())
    }
}

fn frame_of<D: Dimension>(placement: Pose<D>) -> Result<DFrame3> {
    check::pose(placement).within("placement").of(SUBJECT)?;
    Ok(placement.to_frame())
}

/// A session's error, so that a [`Game`](crate::Game) can hand it on.
fn refused(what: &str, error: &RigError) -> Error {
    Error::invalid(SUBJECT, what, format!("is refused: {error}"))
}
