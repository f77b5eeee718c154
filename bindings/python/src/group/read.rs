//! Reads bodies and casts rays in every world, and gives a tuple of flat arrays.

use boxlock::{BodyState, CastHit, QueryFilter, RaycastRequest, Timeline};
use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use serde::Deserialize;

use super::worlds::Worlds;
use crate::failure::{Failure, Outcome};
use crate::floats::{Row, Space, column};

/// Which shapes the rays see.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scope {
    filter: Option<QueryFilter>,
    exclude: Vec<u64>,
}

pub fn entities<D: Space>(py: Python<'_>, worlds: &Worlds) -> Outcome<Vec<u64>> {
    worlds.with::<D, _>(py, |worlds| Ok(worlds.timelines[0].bodies().map(|it| it.entity).collect()))
}

pub fn poses<'py, D: Space>(
    py: Python<'py>,
    worlds: &Worlds,
    entities: &[u64],
) -> Outcome<Bound<'py, PyTuple>> {
    let poses = bodies::<D, _>(py, worlds, entities, |body| body.pose())?;
    let arrays = (floats(py, &poses, |it| it.position), floats(py, &poses, |it| it.rotation));
    Ok(arrays.into_pyobject(py)?)
}

pub fn states<'py, D: Space>(
    py: Python<'py>,
    worlds: &Worlds,
    entities: &[u64],
) -> Outcome<Bound<'py, PyTuple>> {
    let states = bodies::<D, _>(py, worlds, entities, |body| body)?;
    let arrays = (
        floats(py, &states, |it| it.position),
        floats(py, &states, |it| it.rotation),
        floats(py, &states, |it| it.linear_velocity),
        floats(py, &states, |it| it.angular_velocity),
        scalars(py, &states, |it| it.awake),
    );
    Ok(arrays.into_pyobject(py)?)
}

pub fn raycasts<'py, D: Space>(
    py: Python<'py>,
    worlds: &Worlds,
    origins: &[D::Vector],
    ends: &[D::Vector],
    scope: &Scope,
) -> Outcome<Bound<'py, PyTuple>> {
    let count = origins.len() / worlds.len();
    let cast_all = |index: usize, world: &mut Timeline<D>| {
        let mut ray = RaycastRequest::new(D::Vector::default(), D::Vector::default());
        (ray.filter, ray.exclude) = (scope.filter, scope.exclude.clone());
        let cast = |number| {
            let row = index * count + number;
            (ray.origin, ray.end) = (origins[row], ends[row]);
            world.raycast(&ray).map_err(|it| Failure::from(it).within(format_args!("ray {number}")))
        };
        (0..count).map(cast).collect::<Outcome<Vec<_>>>()
    };
    let hits = worlds.with(py, |mut worlds| worlds.try_map(cast_all))?;
    let or_zero = |hit: &Option<CastHit<D>>| hit.unwrap_or_default();
    let arrays = (
        scalars(py, &hits, Option::is_some),
        scalars(py, &hits, |it| or_zero(it).entity),
        scalars(py, &hits, |it| or_zero(it).shape_index),
        floats(py, &hits, |it| or_zero(it).point),
        floats(py, &hits, |it| or_zero(it).normal),
        floats(py, &hits, |it| it.map_or(1.0, |hit| hit.fraction)),
        scalars(py, &hits, |it| or_zero(it).material_id),
    );
    Ok(arrays.into_pyobject(py)?)
}

fn bodies<D: Space, T: Send>(
    py: Python<'_>,
    worlds: &Worlds,
    entities: &[u64],
    part: impl Fn(BodyState<D>) -> T + Sync,
) -> Outcome<Vec<Vec<T>>> {
    let is_sorted = entities.is_sorted();
    let read = |_, world: &mut Timeline<D>| {
        let mut parts = Vec::with_capacity(entities.len());
        // For most of a world, one walk through it costs less than a search for each.
        if is_sorted && 2 * entities.len() > world.body_count() {
            for body in world.bodies() {
                if entities.get(parts.len()) == Some(&body.entity) {
                    parts.push(part(body));
                }
            }
        }
        for &entity in &entities[parts.len()..] {
            parts.push(part(world.body(entity)?));
        }
        Outcome::Ok(parts)
    };
    worlds.with(py, |mut worlds| worlds.try_map(read))
}

fn floats<'py, T, R: Row>(
    py: Python<'py>,
    worlds: &[Vec<T>],
    part: impl Fn(&T) -> R,
) -> Bound<'py, PyArray1<f32>> {
    column(worlds, part).into_pyarray(py)
}

fn scalars<'py, T, S: Element>(
    py: Python<'py>,
    worlds: &[Vec<T>],
    part: impl Fn(&T) -> S,
) -> Bound<'py, PyArray1<S>> {
    PyArray1::from_iter(py, worlds.iter().flatten().map(part))
}
