//! Geometry, shapes and bodies.

use std::sync::Arc;

use super::Flags;
use crate::capi::failure::{Failure, Outcome};
use crate::capi::form::boxlock_form;
use crate::capi::pointer::{In, gather};
use crate::capi::records::*;
use crate::limits::{MAX_HULL_POINTS, MAX_MESH_ELEMENTS, MAX_SHAPES};
use crate::math::{Vector, Widen};
use crate::*;

impl boxlock_geometry {
    /// The default shape of it, which for a form also has the extra materials.
    pub(in crate::capi) fn shape<D: Dimension>(&self) -> Outcome<Shape<D>> {
        match self.kind {
            // SAFETY: for this kind the host gives a handle, whose tag is then checked.
            BOXLOCK_GEOMETRY_FORM => unsafe { self.points.cast::<boxlock_form>() }.decode(),
            _ => self.decode().map(Shape::new),
        }
    }

    pub(in crate::capi) fn decode<D: Dimension>(&self) -> Outcome<Geometry<D>> {
        let Self { radius, half_height, .. } = *self;
        let [center, half_extents, a, b] =
            [self.center, self.half_extents, self.a, self.b].map(boxlock_vec3::vector);
        let rotation = || self.rotation.decode::<D>("rotation");
        let points = |limit| self.points(limit).map(Arc::from);
        Ok(match self.kind {
            BOXLOCK_GEOMETRY_BALL => Geometry::Ball { radius, center },
            BOXLOCK_GEOMETRY_BOX => {
                Geometry::Box { half_extents, center, rotation: rotation()?, radius }
            }
            BOXLOCK_GEOMETRY_CAPSULE => Geometry::Capsule { a, b, radius },
            BOXLOCK_GEOMETRY_HULL => Geometry::Hull { points: points(MAX_HULL_POINTS)?, radius },
            BOXLOCK_GEOMETRY_SEGMENT => Geometry::Segment { a, b },
            BOXLOCK_GEOMETRY_CHAIN | BOXLOCK_GEOMETRY_LOOP => {
                let closed = self.kind == BOXLOCK_GEOMETRY_LOOP;
                Geometry::Chain {
                    points: points(MAX_SHAPES + 1)?,
                    closed,
                    material_indices: Arc::default(),
                }
            }
            BOXLOCK_GEOMETRY_CYLINDER => {
                let sides = if self.sides == 0 { 24 } else { self.sides };
                Geometry::Cylinder { half_height, radius, center, rotation: rotation()?, sides }
            }
            BOXLOCK_GEOMETRY_MESH => Geometry::Mesh(self.mesh()?),
            BOXLOCK_GEOMETRY_MEDIAN_SPLIT_MESH => Geometry::Mesh(self.mesh()?.median_split()),
            BOXLOCK_GEOMETRY_FORM => self.shape()?.geometry,
            other => return Err(Failure::kind(other, "BOXLOCK_GEOMETRY_")),
        })
    }

    fn mesh(&self) -> Outcome<Mesh> {
        Ok(Mesh::new(self.points::<Vec3>(MAX_MESH_ELEMENTS)?, self.triangles()?))
    }

    fn points<V: Vector>(&self, limit: usize) -> Outcome<Vec<V>> {
        // SAFETY: the count came with the pointer.
        let points = unsafe { self.points.items("points", self.point_count, limit) }?;
        gather(points.map(|point| Ok(point.vector())))
    }

    fn triangles(&self) -> Outcome<Vec<[u32; 3]>> {
        // SAFETY: the header asks for three indices for each triangle of the count.
        unsafe { self.triangles.cast().array("triangles", self.triangle_count, MAX_MESH_ELEMENTS) }
    }
}

impl In<boxlock_geometry> {
    /// The form of a query. With no pose it lies as the geometry says.
    pub(in crate::capi) fn placed<D: Dimension>(
        self,
        name: &str,
        pose: In<boxlock_pose>,
    ) -> Outcome<Placed<D>> {
        let within = |failure: Failure| failure.after(format_args!("{name}."));
        let geometry = self.read(name)?.decode().map_err(within)?;
        let Pose::<D> { position, rotation } =
            pose.optional().unwrap_or_default().decode().map_err(within)?;
        Ok(Placed { geometry, position, rotation })
    }
}

impl boxlock_shape {
    pub(super) fn decode<D: Dimension>(&self) -> Outcome<Shape<D>> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_SHAPE_NO_SENSOR_EVENTS)?;
        let surface_velocity = self.surface_velocity.tangent::<D>()?;
        let Self { category_bits, mask_bits, group, .. } = *self;
        let Shape { geometry, extra_materials, .. } =
            self.geometry.shape().map_err(|failure| failure.after("geometry."))?;
        Ok(Shape {
            geometry,
            density: self.density,
            friction: self.friction,
            restitution: self.restitution,
            rolling_resistance: self.rolling_resistance,
            surface_velocity,
            material_id: self.material_id,
            extra_materials,
            sensor: flags.has(BOXLOCK_SHAPE_SENSOR),
            filter: Filter { category_bits, mask_bits, group },
            one_way: (self.one_way != Default::default()).then(|| self.one_way.vector()),
            contact_events: !flags.has(BOXLOCK_SHAPE_NO_CONTACT_EVENTS),
            hit_events: !flags.has(BOXLOCK_SHAPE_NO_HIT_EVENTS),
            sensor_events: !flags.has(BOXLOCK_SHAPE_NO_SENSOR_EVENTS),
        })
    }
}

fn kind(kind: u32) -> Outcome<BodyKind> {
    match kind {
        BOXLOCK_KIND_STATIC => Ok(BodyKind::Static),
        BOXLOCK_KIND_KINEMATIC => Ok(BodyKind::Kinematic),
        BOXLOCK_KIND_DYNAMIC => Ok(BodyKind::Dynamic),
        other => Err(Failure::kind(other, "BOXLOCK_KIND_")),
    }
}

fn locks(bits: u32) -> Outcome<Locks> {
    let locks = Flags::up_to("locks", bits, BOXLOCK_LOCK_ANGULAR_Z)?;
    Ok(Locks {
        linear_x: locks.has(BOXLOCK_LOCK_LINEAR_X),
        linear_y: locks.has(BOXLOCK_LOCK_LINEAR_Y),
        linear_z: locks.has(BOXLOCK_LOCK_LINEAR_Z),
        angular_x: locks.has(BOXLOCK_LOCK_ANGULAR_X),
        angular_y: locks.has(BOXLOCK_LOCK_ANGULAR_Y),
        angular_z: locks.has(BOXLOCK_LOCK_ANGULAR_Z),
    })
}

impl boxlock_body {
    pub(super) fn decode<D: Dimension>(&self, shapes: Vec<Shape<D>>) -> Outcome<Body<D>> {
        let flags = Flags::up_to("flags", self.flags, BOXLOCK_BODY_FAST_ROTATION)?;
        Ok(Body {
            kind: kind(self.kind)?,
            position: self.position.vector(),
            rotation: self.rotation.decode::<D>("rotation")?,
            linear_velocity: self.linear_velocity.vector(),
            angular_velocity: self.angular_velocity.angular::<D>("angular_velocity")?,
            bullet: flags.has(BOXLOCK_BODY_BULLET),
            gravity_scale: self.gravity_scale,
            linear_damping: self.linear_damping,
            angular_damping: self.angular_damping,
            can_sleep: !flags.has(BOXLOCK_BODY_NO_SLEEP),
            sleep_speed: self.sleep_speed,
            awake: !flags.has(BOXLOCK_BODY_ASLEEP),
            enabled: !flags.has(BOXLOCK_BODY_DISABLED),
            fast_rotation: flags.has(BOXLOCK_BODY_FAST_ROTATION),
            fields: !flags.has(BOXLOCK_BODY_NO_FIELDS),
            locks: locks(self.locks)?,
            shapes,
            ..Body::default()
        })
    }
}

impl boxlock_mass {
    pub(super) fn decode<D: Dimension>(self) -> Outcome<Mass<D>> {
        let rows =
            [self.inertia_x, self.inertia_y, self.inertia_z].map(|row| [row.x, row.y, row.z]);
        if D::N == 2 && rows.as_flattened()[..8] != [0.0; 8] {
            return Err(Failure::invalid(
                "the inertia must be 0 but for inertia_z.z: 2D turns about z",
            ));
        }
        Ok(Mass { mass: self.mass, center: self.center.vector(), inertia: Widen::narrow(rows) })
    }
}

impl boxlock_body_change {
    pub(super) fn decode(&self) -> Outcome<BodyChange> {
        let changes = Flags::up_to("changes", self.changes, BOXLOCK_CHANGE_SLEEP_SPEED)?;
        let set = Flags::up_to("set_flags", self.set_flags, BOXLOCK_BODY_NO_FIELDS)?;
        let clear = Flags::up_to("clear_flags", self.clear_flags, BOXLOCK_BODY_NO_FIELDS)?;
        if set.has(self.clear_flags) {
            let both = self.set_flags & self.clear_flags;
            return Err(Failure::invalid(format_args!(
                "set_flags and clear_flags both have {both:#x}"
            )));
        }
        let on = |flag| (set.has(flag) || clear.has(flag)).then_some(set.has(flag));
        let off = |flag| on(flag).map(|on| !on);
        let number = |change, value| changes.has(change).then_some(value);
        Ok(BodyChange {
            kind: changes.given(BOXLOCK_CHANGE_KIND, || kind(self.kind))?,
            bullet: on(BOXLOCK_BODY_BULLET),
            gravity_scale: number(BOXLOCK_CHANGE_GRAVITY_SCALE, self.gravity_scale),
            linear_damping: number(BOXLOCK_CHANGE_LINEAR_DAMPING, self.linear_damping),
            angular_damping: number(BOXLOCK_CHANGE_ANGULAR_DAMPING, self.angular_damping),
            can_sleep: off(BOXLOCK_BODY_NO_SLEEP),
            sleep_speed: number(BOXLOCK_CHANGE_SLEEP_SPEED, self.sleep_speed),
            awake: off(BOXLOCK_BODY_ASLEEP),
            enabled: off(BOXLOCK_BODY_DISABLED),
            fields: off(BOXLOCK_BODY_NO_FIELDS),
            locks: changes.given(BOXLOCK_CHANGE_LOCKS, || locks(self.locks))?,
        })
    }
}
