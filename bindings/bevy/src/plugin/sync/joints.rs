//! The commands that make, change and remove joints.

use std::mem::discriminant;

use bevy::prelude::*;
use boxlock::{Command, JointChange};

use super::super::simulation::{Replaced, Simulation};
use super::super::*;
use super::order::{self, Newcomer};

fn change_to(joint: &boxlock::Joint<D>) -> JointChange<D> {
    JointChange::default()
        .kind(joint.kind)
        .frame_a(joint.frame_a)
        .frame_b(joint.frame_b)
        .collide_connected(joint.collide_connected)
        .constraint_hertz(joint.constraint_hertz)
        .constraint_damping_ratio(joint.constraint_damping_ratio)
        .force_threshold(joint.force_threshold)
        .torque_threshold(joint.torque_threshold)
}

impl Simulation {
    fn ends(&self, joint: &Joint) -> [Option<u64>; 2] {
        [joint.body1, joint.body2].map(|body| self.registry.id(body))
    }

    /// Removes the joints that cannot go on. One whose body has been removed is already gone.
    pub(super) fn remove_joints(&mut self, changes: &[Replaced]) {
        let mut commands = Vec::new();
        for &Replaced { entity, ref old, .. } in changes {
            let Some(new) = self.registry.get(entity) else { continue };
            let goes_on = old.node.joint().zip(new.node.joint()).is_some_and(|(was, is)| {
                discriminant(&was.kind) == discriminant(&is.kind)
                    && self.ends(is) == old.links.ends
                    && old.node.parts.id == new.node.parts.id
            });
            if goes_on || old.node.joint().is_none() {
                continue;
            }
            self.registry.relink(entity, |links| (links.joint, links.ends) = default());
            if let Some(id) = old.links.joint.filter(|&id| self.timeline.joint(id).is_ok()) {
                commands.push((id, entity, Command::RemoveJoint { joint: id }));
            }
        }
        self.command_all(commands);
    }

    pub(super) fn update_joints(&mut self, world: &World, changes: &[Replaced]) {
        let (mut commands, mut joints) = (Vec::new(), Vec::new());
        for &Replaced { entity, ref old, .. } in changes {
            let Some(new) = self.registry.get(entity) else { continue };
            let Some(joint) = new.node.joint() else { continue };
            let (ends, is_changed) = (self.ends(joint), old.node.joint() != Some(joint));
            match (new.links.joint, ends) {
                (Some(id), _) if is_changed => {
                    let command = Command::ConfigureJoint { joint: id, change: change_to(joint) };
                    commands.push((id, entity, command));
                }
                (None, [Some(a), Some(b)]) if is_changed || ends != new.links.ends => {
                    let mut definition = joint.definition;
                    (definition.entity_a, definition.entity_b) = (a, b);
                    joints.push(Newcomer::new(entity, &new.node.parts, [a, b, 0, 0], definition));
                }
                (None, _) if is_changed => {
                    let field = if ends[0].is_none() { "body1" } else { "body2" };
                    let error = invalid("joint", field, "is not a body in the simulation");
                    self.news.refuse(entity, error);
                }
                _ => {}
            }
            self.registry.relink(entity, |links| links.ends = ends);
        }
        self.command_all(commands);

        order::sort(world, &mut joints);
        for Newcomer { entity, id, definition, .. } in joints {
            let joint = order::id_for(id, &mut self.next_ids.joint);
            if self.command(entity, Command::CreateJoint { joint, definition }) {
                self.registry.relink(entity, |links| links.joint = Some(joint));
            }
        }
    }
}
