//! Checks of bodies and shapes.

use super::{
    Checked, Fault, Locate, amount, count, direction, factor, length_of, optional, point, range,
    require, rotation, speed,
};
use crate::math::{Dimension, Widen};
use crate::model::limits::{MAX_FACTOR, MAX_MATERIALS, MAX_SPEED};
use crate::model::{Body, BodyChange, BodyKind, Mass, Material, Shape, ShapeChange};

impl<D: Dimension> Body<D> {
    pub(crate) fn check(&self) -> Checked {
        point("position", self.position)?;
        rotation("rotation", self.rotation)?;
        speed("linear_velocity", self.linear_velocity)?;
        speed("angular_velocity", self.angular_velocity)?;
        BodyChange::default()
            .gravity_scale(self.gravity_scale)
            .linear_damping(self.linear_damping)
            .angular_damping(self.angular_damping)
            .sleep_speed(self.sleep_speed)
            .check()?;
        optional(self.mass, |mass| mass.check().within("mass"))?;
        self.shapes.iter().enumerate().try_for_each(|(index, shape)| {
            shape.check().and_then(|()| shape.check_on(self.kind)).at("shapes", index)
        })
    }
}

impl BodyChange {
    pub(crate) fn check(&self) -> Checked {
        optional(self.gravity_scale, |v| range("gravity_scale", v, -MAX_FACTOR, MAX_FACTOR))?;
        optional(self.linear_damping, |v| factor("linear_damping", v))?;
        optional(self.angular_damping, |v| factor("angular_damping", v))?;
        optional(self.sleep_speed, |v| range("sleep_speed", v, 0.0, MAX_SPEED))
    }
}

impl<D: Dimension> Mass<D> {
    pub(crate) fn check(&self) -> Checked {
        /// Keeps a 3×3 determinant, and its inverse, inside an `f32`.
        const MOMENTS: (f32, f32) = (1e-12, 1e12);

        amount("mass", self.mass)?;
        point("center", self.center)?;
        let inertia = self.inertia.widen();
        if inertia == [[0.0; 3]; 3] {
            return Ok(());
        }
        let axes = if D::N == 2 { 2..3 } else { 0..3 };
        axes.into_iter().try_for_each(|i| range("inertia", inertia[i][i], MOMENTS.0, MOMENTS.1))?;
        let valid = D::N == 2 || is_inertia_tensor(inertia.map(|row| row.map(f64::from)));
        require(valid, "inertia", "must be symmetric and positive definite, or zero")
    }
}

fn is_inertia_tensor(m: [[f64; 3]; 3]) -> bool {
    // Scaled to a unit diagonal, so that one tolerance serves every size.
    let scaled = |i: usize, j: usize| m[i][j] / libm::sqrt(m[i][i] * m[j][j]);
    let pairs = [(0, 1), (0, 2), (1, 2)];
    let symmetric = pairs.iter().all(|&(i, j)| (scaled(i, j) - scaled(j, i)).abs() <= 1e-4);
    let [a, b, c] = pairs.map(|(i, j)| scaled(i, j));
    symmetric && a * a < 1.0 && 1.0 + 2.0 * a * b * c - a * a - b * b - c * c > 1e-6
}

impl<D: Dimension> Shape<D> {
    pub(crate) fn check(&self) -> Checked {
        self.geometry.check()?;
        amount("density", self.density)?;
        self.check_materials()?;
        optional(self.one_way, |way| direction("one_way", way))?;
        let name = self.geometry.name();
        if self.sensor && !self.geometry.is_convex() {
            return Err(Fault::new("sensor", format!("is set on a {name}, which is not convex")));
        }
        if self.one_way.is_some() && self.geometry.is_shared() {
            return Err(Fault::new("one_way", format!("is set on a {name}, which cannot have it")));
        }
        Ok(())
    }

    fn check_materials(&self) -> Checked {
        self.material(0).check()?;
        let extra = self.extra_materials.len();
        length_of("extra_materials", extra, 0, MAX_MATERIALS - 1)?;
        for (index, material) in self.extra_materials.iter().enumerate() {
            material.check().at("extra_materials", index)?;
        }
        let reason = match self.geometry.highest_material() {
            None if extra > 0 => {
                format!("are set on a {}, which has one material", self.geometry.name())
            }
            Some(highest) if usize::from(highest) > extra => {
                format!("has {extra} items, but the geometry names material {highest}")
            }
            _ => return Ok(()),
        };
        Err(Fault::new("extra_materials", reason))
    }

    /// Whether a body of this kind can carry it.
    pub(crate) fn check_on(&self, kind: BodyKind) -> Checked {
        if kind != BodyKind::Static && self.geometry.needs_static_body() {
            let reason = format!("is a {}, which needs a static body", self.geometry.name());
            return Err(Fault::new("geometry", reason));
        }
        Ok(())
    }
}

impl<D: Dimension> Material<D> {
    fn check(&self) -> Checked {
        ShapeChange::<D>::default()
            .friction(self.friction)
            .restitution(self.restitution)
            .rolling_resistance(self.rolling_resistance)
            .surface_velocity(self.surface_velocity)
            .check()
    }
}

impl<D: Dimension> ShapeChange<D> {
    pub(crate) fn check(&self) -> Checked {
        optional(self.density, |v| amount("density", v))?;
        optional(self.friction, |v| factor("friction", v))?;
        optional(self.restitution, |v| factor("restitution", v))?;
        optional(self.rolling_resistance, |v| factor("rolling_resistance", v))?;
        optional(self.surface_velocity, |v| speed("surface_velocity", v))
    }

    /// Whether this shape has the material that is to change.
    pub(crate) fn check_on(&self, shape: &Shape<D>) -> Checked {
        count("material_index", self.material_index.into(), 0, shape.extra_materials.len())
    }
}
