//! What a vehicle needs to know of a native world.

use super::{BodyKey, Convex, World, sys};
use crate::math::{DMat3, DVec3, Dimension, Widen};
use crate::model::{Filter, ShapeRef};

/// What a wheel stands on. All is in the world.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    pub(crate) body: BodyKey,
    pub(crate) shape: ShapeRef,
    pub(crate) point: DVec3,
    pub(crate) normal: DVec3,
    pub(crate) material_id: u64,
    pub(crate) friction: f64,
    pub(crate) surface_velocity: DVec3,
}

/// How a body takes a push, and the pushes that it has for the next step. All is in the world.
pub(crate) struct Response {
    pub(crate) center: DVec3,
    pub(crate) force: DVec3,
    pub(crate) torque: DVec3,
    pub(crate) inverse_inertia: DMat3,
}

fn double(vector: [f32; 3]) -> DVec3 {
    vector.map(f64::from).into()
}

impl<D: Dimension> World<D> {
    /// The first shape that a tyre can roll on. `bottom` is its lowest point.
    pub(crate) fn wheel_cast(
        &self,
        chassis: BodyKey,
        filter: Filter,
        tyre: &Convex<D>,
        [bottom, translation]: [D::Vector; 2],
    ) -> Option<Ground> {
        let wheel = sys::bl_wheel {
            tyre: tyre.record(),
            category_bits: filter.category_bits,
            mask_bits: filter.mask_bits,
            group: filter.group,
            chassis: chassis.0,
            bottom: bottom.widen(),
            translation: translation.widen(),
        };
        let mut raw = sys::bl_ground::default();
        // SAFETY: the world and the chassis are alive, and the tyre's points are borrowed.
        let found = unsafe { call!(self.table, wheel_cast(self.as_ptr(), &wheel, &mut raw)) };
        (found != 0).then(|| Ground {
            body: BodyKey(raw.body),
            shape: ShapeRef::new(raw.hit.side.entity, raw.hit.side.shape_index),
            point: double(raw.hit.point),
            normal: double(raw.hit.normal),
            material_id: raw.hit.material_id,
            friction: raw.friction.into(),
            surface_velocity: double(raw.surface_velocity),
        })
    }

    pub(crate) fn response(&self, key: BodyKey) -> Response {
        let mut raw = sys::bl_response::default();
        // SAFETY: the world and the body are alive.
        unsafe { call!(self.table, read_response(self.as_ptr(), key.0, &mut raw)) };
        let [center, force, torque] = [raw.center, raw.force, raw.torque].map(double);
        let [x, y, z] = raw.inverse_inertia.map(double);
        Response { center, force, torque, inverse_inertia: DMat3::from_columns(x, y, z) }
    }
}
