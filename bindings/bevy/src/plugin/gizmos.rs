//! Draws what collides.

use bevy::prelude::*;
use boxlock::draw::{Drawing, Options};

use super::*;

/// Draws the simulation's outlines and joints as gizmos, at their exact poses.
#[derive(Clone, Copy, Debug, Default)]
pub struct PhysicsDebugPlugin;

/// What [`PhysicsDebugPlugin`] draws.
#[derive(Resource, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PhysicsDebug {
    /// Whether it draws at all. On by default.
    pub enabled: bool,
    /// Adds bounds or contacts, or keeps to a region of a large level.
    pub options: Options<D>,
}

impl Default for PhysicsDebug {
    fn default() -> Self {
        Self { enabled: true, options: Options::default() }
    }
}

impl Plugin for PhysicsDebugPlugin {
    fn build(&self, app: &mut App) {
        let is_wanted = resource_exists::<Physics>.and_then(resource_exists::<GizmoConfigStore>);
        app.init_resource::<PhysicsDebug>().add_systems(PostUpdate, draw.run_if(is_wanted));
    }
}

fn draw(
    physics: Res<Physics>,
    mut debug: ResMut<PhysicsDebug>,
    mut drawing: Local<Drawing<D>>,
    mut gizmos: Gizmos,
    mut commands: Commands,
) {
    let Some(timeline) = physics.timeline().ok().filter(|_| debug.enabled) else { return };
    if let Err(error) = timeline.draw(&debug.options, &mut drawing) {
        debug.enabled = false;
        let refused = Refused { entity: None, error };
        return commands.queue(|world: &mut World| events::send_refusal(world, refused));
    }
    for line in &drawing.lines {
        let [start, end] = line.points.map(|point| Vec3::from_array(point.to_xyz()));
        gizmos.line(start, end, Color::srgb_from_array(line.style.color().map(unit)));
    }
}

fn unit(channel: u8) -> f32 {
    f32::from(channel) / 255.0
}
