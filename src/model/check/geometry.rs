//! Checks of geometry. Whether a hull has any volume is found when it is built.

use super::{
    Checked, Fault, Locate, count, length_of, only_in, point, range, require, rotation, spell,
    within,
};
use crate::math::{Dimension, Vector};
use crate::model::limits::{
    MAX_COMPOUND_CHILDREN, MAX_CYLINDER_SIDES, MAX_HULL_POINTS, MAX_LENGTH, MAX_MESH_ELEMENTS,
    MAX_SHAPES, MAX_SPAN, MIN_HULL_THICKNESS, MIN_LENGTH, MIN_SEGMENT,
};
use crate::model::{Compound, Geometry, HeightField, Mesh};

/// The most points that the engine takes for a form in a query.
pub(crate) const fn convex_points_limit(dimension: usize) -> usize {
    if dimension == 2 { 8 } else { 64 }
}

impl<D: Dimension> Geometry<D> {
    /// Checks the form of a shape.
    pub(crate) fn check(&self) -> Checked {
        self.check_values()?;
        match self {
            Self::Box { radius, .. } | Self::Hull { radius, .. } if *radius != 0.0 && D::N == 3 => {
                Err(Fault::new("radius", "rounds a shape only in 2D"))
            }
            Self::Box { half_extents, center, .. } => {
                let smallest =
                    half_extents.to_xyz()[..D::N].iter().fold(f32::MAX, |a, b| a.min(*b));
                resolvable("half_extents", smallest, *center)
            }
            Self::Hull { points, .. } => {
                length_of("points", points.len(), D::N + 1, MAX_HULL_POINTS)
            }
            Self::Segment { a, b } => only_in::<D>(2, "segment").and_then(|()| apart("b", *a, *b)),
            Self::Chain { points, closed, material_indices } => {
                chain::<D>(points, *closed)?;
                one_material_each(material_indices, self.native_count(), "segment")
            }
            Self::Cylinder { half_height, radius, center, .. } => {
                let (thin, thick) = (half_height.min(*radius), half_height.max(*radius));
                let field = if half_height < radius { "half_height" } else { "radius" };
                range(field, thin, MIN_HULL_THICKNESS * thick, MAX_SPAN)?;
                resolvable(field, thin.min(radius / 8.0), *center)
            }
            Self::Mesh(mesh) => only_in::<D>(3, "mesh").and_then(|()| mesh.check()),
            Self::HeightField(grid) => only_in::<D>(3, "height_field").and_then(|()| grid.check()),
            Self::Compound(parts) => only_in::<D>(3, "compound").and_then(|()| parts.check()),
            _ => Ok(()),
        }
    }

    /// Checks a form for a query, which only needs its points and so may be flat or thin.
    pub(crate) fn check_convex(&self) -> Checked {
        if !self.is_convex() {
            return Err(Fault::new("geometry", format!("is a {}, must be convex", self.name())));
        }
        if let Self::Hull { points, .. } = self {
            length_of("points", points.len(), 1, convex_points_limit(D::N))?;
        }
        self.check_values()
    }

    fn check_values(&self) -> Checked {
        let size = |field, value| range(field, value, MIN_LENGTH, MAX_LENGTH);
        let rounding = |value| range("radius", value, 0.0, MAX_LENGTH);
        match self {
            Self::Ball { radius, center } => size("radius", *radius).and(point("center", *center)),
            Self::Box { half_extents, center, rotation: turn, radius } => {
                let mut axes = ["x", "y", "z"].into_iter().zip(half_extents.to_xyz()).take(D::N);
                axes.try_for_each(|(axis, half)| size(axis, half)).within("half_extents")?;
                point("center", *center).and(rotation("rotation", *turn)).and(rounding(*radius))
            }
            Self::Capsule { a, b, radius } => {
                point("a", *a).and(point("b", *b)).and(size("radius", *radius))
            }
            Self::Hull { points, radius } => all("points", points, MAX_SPAN).and(rounding(*radius)),
            Self::Segment { a, b } => point("a", *a).and(point("b", *b)),
            Self::Chain { points, .. } => all("points", points, MAX_LENGTH),
            Self::Cylinder { half_height, radius, center, rotation: turn, sides } => {
                only_in::<D>(3, "cylinder")?;
                range("half_height", *half_height, MIN_SEGMENT, MAX_SPAN)?;
                range("radius", *radius, MIN_SEGMENT, MAX_SPAN)?;
                count("sides", *sides as usize, 3, MAX_CYLINDER_SIDES as usize)?;
                point("center", *center).and(rotation("rotation", *turn))
            }
            Self::Mesh(_) | Self::HeightField(_) | Self::Compound(_) => Ok(()),
        }
    }
}

fn all<V: Vector>(field: &str, points: &[V], max: f32) -> Checked {
    points.iter().enumerate().try_for_each(|(index, p)| within("", *p, max).at(field, index))
}

fn apart<V: Vector>(field: &str, from: V, to: V) -> Checked {
    let gap = to - from;
    if gap.dot(gap) > MIN_SEGMENT * MIN_SEGMENT {
        return Ok(());
    }
    let reason =
        format!("is {} from the point before, must be over {MIN_SEGMENT}", spell(gap.length()));
    Err(Fault::new(field, reason))
}

/// Corners are stored in the body's frame, where a small form far from the origin would collapse.
fn resolvable<V: Vector>(field: &str, size: f32, center: V) -> Checked {
    let reason = "is under 1e-5 of the distance to `center`, too small for a 32-bit float";
    require(size >= 1e-5 * center.length(), field, reason)
}

fn chain<D: Dimension>(points: &[D::Vector], closed: bool) -> Checked {
    only_in::<D>(2, "chain")?;
    length_of("points", points.len(), if closed { 3 } else { 2 }, MAX_SHAPES)?;
    (1..points.len() + usize::from(closed)).try_for_each(|next| {
        let index = next % points.len();
        apart("", points[next - 1], points[index]).at("points", index)
    })
}

fn one_material_each(indices: &[u8], parts: usize, part: &str) -> Checked {
    if indices.is_empty() || indices.len() == parts {
        return Ok(());
    }
    let reason = format!("has {} items, must have {parts}: one for each {part}", indices.len());
    Err(Fault::new("material_indices", reason))
}

// What has been built was checked then, so sharing a large form costs nothing.

impl Mesh {
    fn check(&self) -> Checked {
        if self.0.built.get().is_some() {
            return Ok(());
        }
        let vertices = self.vertices().len();
        length_of("vertices", vertices, 3, MAX_MESH_ELEMENTS)?;
        length_of("triangles", self.triangles().len(), 1, MAX_MESH_ELEMENTS)?;
        one_material_each(self.material_indices(), self.triangles().len(), "triangle")?;
        all("vertices", self.vertices(), MAX_SPAN)?;
        self.triangles().iter().enumerate().try_for_each(|(index, corners)| {
            let highest = corners.iter().copied().max().unwrap_or_default() as usize;
            if highest < vertices {
                return Ok(());
            }
            let reason = format!("names vertex {highest}, but there are only {vertices}");
            Err(Fault::new("", reason)).at("triangles", index)
        })
    }
}

impl HeightField {
    fn check(&self) -> Checked {
        if self.0.built.get().is_some() {
            return Ok(());
        }
        let (columns, points, scale) =
            (self.columns() as usize, self.heights().len(), self.scale());
        length_of("heights", points, 4, MAX_MESH_ELEMENTS)?;
        count("columns", columns, 2, points / 2)?;
        if points % columns != 0 {
            let reason = format!("has {points} items, must be whole rows of {columns}");
            return Err(Fault::new("heights", reason));
        }
        let rows = points / columns;
        range("scale.x", scale.x, 2.0 * MIN_SEGMENT, MAX_SPAN / (columns - 1) as f32)?;
        range("scale.y", scale.y, MIN_LENGTH, MAX_SPAN)?;
        range("scale.z", scale.z, 2.0 * MIN_SEGMENT, MAX_SPAN / (rows - 1) as f32)?;
        let tallest = MAX_SPAN / scale.y;
        let [lowest, highest] = self.range().unwrap_or([-tallest, tallest]);
        range("range[0]", lowest, -tallest, tallest)?;
        range("range[1]", highest, lowest, tallest)?;
        for (index, height) in self.heights().iter().enumerate() {
            range("", *height, lowest, highest).at("heights", index)?;
        }
        let cells = (columns - 1) * (rows - 1);
        one_material_each(self.material_indices(), cells, "cell")?;
        self.holes().iter().enumerate().try_for_each(|(index, cell)| {
            count("", *cell as usize, 0, cells - 1).at("holes", index)
        })
    }
}

impl Compound {
    fn check(&self) -> Checked {
        if self.0.built.get().is_some() {
            return Ok(());
        }
        length_of("children", self.children().len(), 1, MAX_COMPOUND_CHILDREN)?;
        let mut elements = 0;
        for (index, child) in self.children().iter().enumerate() {
            if child.needs_static_body() {
                let reason = format!("is a {}, which a compound cannot hold", child.name());
                return Err(Fault::new("", reason)).at("children", index);
            }
            if let Geometry::Mesh(mesh) = child {
                let reason = "name a material, but a compound has only its shape's own";
                require(mesh.highest_material() == 0, "material_indices", reason)
                    .at("children", index)?;
                elements += mesh.vertices().len().max(mesh.triangles().len());
                if elements > MAX_MESH_ELEMENTS {
                    let reason =
                        format!("have over {MAX_MESH_ELEMENTS} vertices or triangles in all");
                    return Err(Fault::new("children", reason));
                }
            }
            child.check().at("children", index)?;
        }
        Ok(())
    }
}
