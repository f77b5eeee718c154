//! The triangles that a reader finds, in metres and with y up.

use std::collections::{BTreeSet, HashMap};

use boxlock::Vec3;
use boxlock::limits::{MAX_MESH_ELEMENTS, MAX_SPAN};
use boxlock::math::DVec3;

use super::Outcome;

/// Of the names that a message offers.
const MAX_NAMES: usize = 20;

#[derive(Default)]
pub(super) struct Model {
    /// Each place once, so that bodies slide over the seams that a model has for its textures.
    pub(super) vertices: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    by_place: HashMap<[u32; 3], u32>,
    scale: f64,
    z_up: bool,
    only: Option<String>,
    /// The names that were passed over, and whether any was not.
    others: BTreeSet<String>,
    is_found: bool,
    /// Triangles that have been announced.
    expected: usize,
}

impl Model {
    pub(super) fn new(scale: f64, z_up: bool, only: Option<String>) -> Self {
        Self { scale, z_up, is_found: only.is_none(), only, ..Self::default() }
    }

    /// Whether a part of the file that has this name is to be read.
    pub(super) fn wants(&mut self, name: Option<&str>) -> bool {
        let is_wanted = self.only.is_none() || self.only.as_deref() == name;
        self.is_found |= is_wanted;
        if !is_wanted && self.others.len() < MAX_NAMES {
            self.others.extend(name.map(|name| format!("{name:.60}")));
        }
        is_wanted
    }

    /// For before triangles are read, since a small file can stand for very many.
    pub(super) fn expect(&mut self, triangles: usize) -> Outcome {
        self.expected = self.expected.saturating_add(triangles.max(1));
        if self.expected > MAX_MESH_ELEMENTS {
            return Err(format!("has more triangles than the limit of {MAX_MESH_ELEMENTS}"));
        }
        Ok(())
    }

    /// One with two corners in the same place is left out.
    pub(super) fn add(&mut self, corners: [DVec3; 3]) -> Outcome {
        let places @ [a, b, c] =
            [self.place(corners[0])?, self.place(corners[1])?, self.place(corners[2])?];
        if a != b && b != c && c != a {
            self.triangles.push(places.map(|place| {
                *self.by_place.entry(place.map(f32::to_bits)).or_insert_with(|| {
                    self.vertices.push(place.into());
                    self.vertices.len() as u32 - 1
                })
            }));
        }
        Ok(())
    }

    fn place(&self, DVec3 { x, y, z }: DVec3) -> Outcome<[f32; 3]> {
        let upright = if self.z_up { [x, z, -y] } else { [x, y, z] };
        // Adding zero turns -0.0 into 0.0.
        let place = upright.map(|c| (c * self.scale) as f32 + 0.0);
        if place.iter().all(|c| c.abs() <= MAX_SPAN) {
            return Ok(place);
        }
        let cause = match upright.iter().all(|c| c.is_finite()) {
            true => format!("is over {MAX_SPAN} m from the origin; --scale converts other units"),
            false => "is not finite".into(),
        };
        Err(format!("the vertex {:?} {cause}", [x, y, z].map(|c| c as f32)))
    }

    /// For when the whole file has been read.
    pub(super) fn check(&self) -> Outcome {
        let has_area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|index| self.vertices[index as usize]);
            // Box3D leaves out a triangle of under a quarter of a square millimetre.
            (b - a).cross(c - a).length() >= 5e-7
        };
        match &self.only {
            Some(name) if !self.is_found => {
                Err(format!("has nothing named {name:?}; its names include {:?}", self.others))
            }
            _ if self.expected == 0 => Err("has no faces".into()),
            _ if !self.triangles.iter().any(has_area) => {
                Err("has no face of even a square millimetre; --scale converts other units".into())
            }
            _ => Ok(()),
        }
    }
}
