//! The operations that read a session and change nothing.

use serde::Deserialize;

use super::answer::Answer;
use crate::draw::{self, Drawing};
use crate::math::Dimension;
use crate::model::serial::keyed::{ByEntity, ByField, ByJoint};
use crate::model::*;
use crate::pairwise;
use crate::session::Session;

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(bound = "", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Query<D: Dimension> {
    State {
        entities: Option<Vec<u64>>,
    },
    Moved {},
    Events {},
    Contacts {},
    SensorOverlaps {},
    ContactPoints {
        entity: u64,
    },
    Definition {
        entity: u64,
    },
    Mass {
        entity: u64,
    },
    Character {
        entity: u64,
    },
    CharacterFits(CharacterFitsRequest<D>),
    Joint {
        joint: u64,
    },
    Joints {},
    JointState {
        joint: u64,
    },
    Fields {},
    Vehicle {
        entity: u64,
    },
    Vehicles {},
    VehicleState {
        entity: u64,
    },
    Settings {},
    Draw(draw::Options<D>),
    Raycast(RaycastRequest<D>),
    RaycastAll(RaycastRequest<D>),
    #[serde(alias = "circle_sweep")]
    Sweep(SweepRequest<D>),
    SweepAll(SweepRequest<D>),
    CastShape(CastShapeRequest<D>),
    CastShapeAll(CastShapeRequest<D>),
    OverlapAabb(OverlapAabbRequest<D>),
    OverlapPoint(OverlapPointRequest<D>),
    OverlapShape(OverlapShapeRequest<D>),
    OverlapCapsule(OverlapCapsuleRequest<D>),
    Overlap {
        a: Placed<D>,
        b: Placed<D>,
    },
    Cast {
        moving: Placed<D>,
        translation: D::Vector,
        fixed: Placed<D>,
    },
    Distance {
        a: Placed<D>,
        b: Placed<D>,
    },
}

/// What a query that fills a buffer finds.
fn found<T>(fill: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Result<Vec<T>> {
    let mut items = Vec::new();
    fill(&mut items).map(|()| items)
}

impl<D: Dimension> Query<D> {
    /// Adds nothing to the answer unless it succeeds.
    pub(super) fn answer(self, world: &Session<D>, answer: &mut Answer<'_>) -> Result<()> {
        match self {
            Self::State { entities } => state(world, entities, answer)?,
            Self::Moved {} => answer.put_all("bodies", world.stable().map(|()| world.moved())?),
            Self::Events {} => answer.put_all("events", world.events()),
            Self::Contacts {} => answer.put("contacts", world.contacts()),
            Self::SensorOverlaps {} => answer.put("sensor_overlaps", world.sensor_overlaps()),
            Self::ContactPoints { entity } => {
                answer.put("contact_points", found(|points| world.contact_points(entity, points))?);
            }
            Self::Definition { entity } => {
                let (body, shapes) = (world.definition(entity)?, world.shapes(entity)?);
                answer.put("definition", body);
                answer.put_all("shape_indices", shapes.map(|(index, _)| index));
            }
            Self::Mass { entity } => answer.merge(world.mass(entity)?),
            Self::Character { entity } => answer.merge(world.character(entity)?),
            Self::CharacterFits(it) => answer.put("fits", world.character_fits(&it)?),
            Self::Joint { joint } => answer.put("definition", world.joint(joint)?),
            Self::Joints {} => {
                let keyed = |(joint, rest)| ByJoint { joint, rest };
                answer.put_all("joints", world.joints().map(keyed));
            }
            Self::JointState { joint } => answer.merge(world.joint_state(joint)?),
            Self::Fields {} => {
                let keyed = |(field, rest)| ByField { field, rest };
                answer.put_all("fields", world.fields().map(keyed));
            }
            Self::Vehicle { entity } => answer.put("definition", world.vehicle(entity)?),
            Self::Vehicles {} => {
                let keyed = |(entity, rest)| ByEntity { entity, rest };
                answer.put_all("vehicles", world.vehicles().map(keyed));
            }
            Self::VehicleState { entity } => {
                let (state, wheels) = (world.vehicle_state(entity)?, world.wheels(entity)?);
                answer.merge(state);
                answer.put_all("wheels", wheels);
            }
            Self::Settings {} => answer.put("config", world.config().gravity(world.gravity())),
            Self::Draw(options) => {
                let mut drawing = Drawing::default();
                world.draw(&options, &mut drawing)?;
                answer.put("lines", drawing.lines);
                answer.put("triangles", drawing.triangles);
            }
            Self::Raycast(ray) => answer.merge(CastResult::from(world.raycast(&ray)?)),
            Self::Sweep(ball) => answer.merge(CastResult::from(world.sweep(&ball)?)),
            Self::CastShape(cast) => answer.merge(CastResult::from(world.cast_shape(&cast)?)),
            Self::RaycastAll(ray) => answer.put("hits", found(|h| world.raycast_all(&ray, h))?),
            Self::SweepAll(ball) => answer.put("hits", found(|h| world.sweep_all(&ball, h))?),
            Self::CastShapeAll(cast) => {
                answer.put("hits", found(|h| world.cast_shape_all(&cast, h))?)
            }
            Self::OverlapAabb(it) => answer.put("hits", found(|h| world.overlap_aabb(&it, h))?),
            Self::OverlapPoint(it) => answer.put("hits", found(|h| world.overlap_point(&it, h))?),
            Self::OverlapShape(it) => answer.put("hits", found(|h| world.overlap_shape(&it, h))?),
            Self::OverlapCapsule(it) => {
                answer.put("hits", found(|h| world.overlap_capsule(&it, h))?)
            }
            Self::Overlap { a, b } => answer.put("overlap", pairwise::overlap(&a, &b)?),
            Self::Cast { moving, translation, fixed } => {
                let impact = pairwise::cast(&moving, translation, &fixed)?;
                answer.put("hit", impact.is_some());
                answer.merge(impact.unwrap_or_default());
            }
            Self::Distance { a, b } => answer.merge(pairwise::distance(&a, &b)?),
        }
        Ok(())
    }
}

fn state<D: Dimension>(
    world: &Session<D>,
    entities: Option<Vec<u64>>,
    answer: &mut Answer<'_>,
) -> Result<()> {
    world.stable()?;
    if let Some(mut entities) = entities {
        entities.sort_unstable();
        entities.dedup();
        let bodies: Result<Vec<_>> = entities.into_iter().map(|id| world.body(id)).collect();
        answer.put("bodies", bodies?);
    } else {
        answer.put_all("bodies", world.bodies());
    }
    answer.digest = Some(world.digest());
    Ok(())
}
