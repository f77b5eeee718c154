//! Arbitrary queries, and what must hold of any answer.

use boxlock::limits::MAX_LENGTH;
use boxlock::math::Vector;
use boxlock::{
    BodyKind, CastHit, CastShapeRequest, CharacterFitsRequest, OverlapAabbRequest,
    OverlapCapsuleRequest, OverlapPointRequest, OverlapShapeRequest, Placed, QueryFilter,
    RaycastRequest, Result, Session, SweepRequest, pairwise,
};

use super::commands::layers;
use super::dice::{Dice, Space};
use super::forms;
use super::trial::trace;

/// How many values of `choice` give different queries.
pub(super) const CHOICES: u8 = 8;

/// Makes a query, and gives its name if it was answered.
pub(super) fn ask<D: Space>(
    dice: &mut Dice,
    world: &Session<D>,
    choice: u8,
) -> Result<&'static str> {
    let [from, to]: [D::Vector; 2] = [(); 2].map(|()| dice.point());
    let radius = dice.number(f32::MIN_POSITIVE, 1.0, MAX_LENGTH);
    let filter = dice.maybe(2, |dice| {
        QueryFilter::new(layers(dice), layers(dice)).include_sensors(dice.one_in(2))
    });
    let exclude = dice.list(2, |dice| dice.below(32) as u64);
    macro_rules! scoped {
        ($request:expr) => {{
            let mut request = $request.exclude(exclude.clone());
            request.filter = filter;
            trace("query", &request);
            request
        }};
    }
    macro_rules! cast {
        ($nearest:ident, $all:ident, $request:expr) => {{
            let (request, mut hits) = (scoped!($request), Vec::new());
            world.$all(&request, &mut hits)?;
            hits.extend(world.$nearest(&request)?);
            hits.iter().for_each(|hit| check_hit(world, hit));
            stringify!($nearest)
        }};
    }
    macro_rules! overlap {
        ($method:ident, $request:expr) => {{
            let mut hits = Vec::new();
            world.$method(&scoped!($request), &mut hits)?;
            for hit in hits {
                assert!(world.shape(hit.entity, hit.shape_index).is_ok(), "{hit:?} is not there");
                assert!(!exclude.contains(&hit.entity), "{hit:?} was excluded");
            }
            stringify!($method)
        }};
    }
    Ok(match choice {
        0 => cast!(raycast, raycast_all, RaycastRequest::new(from, to)),
        1 => {
            let request =
                SweepRequest::new(from, to, radius).max_fraction(dice.number(0.0, 1.0, 1.0));
            cast!(sweep, sweep_all, request)
        }
        2 => cast!(cast_shape, cast_shape_all, CastShapeRequest::new(placed(dice), to)),
        3 => overlap!(overlap_aabb, OverlapAabbRequest::new(from, to)),
        4 => overlap!(overlap_point, OverlapPointRequest::new(from)),
        5 => overlap!(overlap_capsule, OverlapCapsuleRequest::new(from, to, radius)),
        6 if dice.one_in(2) => {
            let kinematic = world.bodies().filter(|body| body.kind == BodyKind::Kinematic);
            let entity = kinematic.map(|body| body.entity).nth(dice.below(2)).unwrap_or_default();
            let form = if dice.one_in(3) { forms::any(dice) } else { forms::capsule(dice) };
            world.character_fits(&scoped!(CharacterFitsRequest::new(entity, form)))?;
            "character_fits"
        }
        6 => overlap!(overlap_shape, OverlapShapeRequest::new(placed(dice))),
        _ => {
            let (a, b) = (placed::<D>(dice), placed(dice));
            trace("pairwise", &(&a, to, &b));
            pairwise::overlap(&a, &b)?;
            let apart = pairwise::distance(&a, &b)?;
            assert!(apart.distance >= 0.0 && apart.distance.is_finite(), "{apart:?}");
            if let Some(impact) = pairwise::cast(&a, to, &b)? {
                assert!((0.0..=1.0).contains(&impact.fraction), "{impact:?}");
            }
            "pairwise"
        }
    })
}

fn placed<D: Space>(dice: &mut Dice) -> Placed<D> {
    Placed::new(forms::any(dice), dice.point::<D::Vector>()).rotation(D::rotation(dice))
}

fn check_hit<D: Space>(world: &Session<D>, hit: &CastHit<D>) {
    assert!(world.shape(hit.entity, hit.shape_index).is_ok(), "{hit:?} is not there");
    assert!((0.0..=1.0).contains(&hit.fraction), "{hit:?} is off the path");
    let numbers = [hit.point.to_xyz(), hit.normal.to_xyz()];
    assert!(numbers.as_flattened().iter().all(|x| x.is_finite()), "{hit:?} is not finite");
}
