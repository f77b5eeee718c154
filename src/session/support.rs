//! [Ground support](crate::ground) for the bodies of a 3D session.

use std::f64::consts::TAU;

use super::Session;
use crate::engine::FloatMode;
use crate::ground::{Collider, Ground, GroundContact, Solid};
use crate::math::{D3, DFrame3, DMat3, DVec3, Pose, Vec3};
use crate::model::check::{Checked, Fault, Locate};
use crate::model::limits::MIN_SEGMENT;
use crate::model::{Error, Geometry, Result, Subject, hull};

/// What [`Session::ground_contacts`] takes a cylinder for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cylinders {
    /// The prism that Box3D simulates, whose supports are its corners. These are where it rests.
    Prisms,
    /// The round cylinder that holds the prism, whose supports slide smoothly along its rims. They
    /// lie up to `radius · (1 − cos(π / sides))` too deep: 0.86% of the radius with 24 sides.
    Round,
}

impl Session<D3> {
    /// Where a body's solid shapes meet a plane, as [`Ground::contacts`] finds it. The plane is
    /// the caller's, and need not be a body.
    ///
    /// A contact's [`collider`](GroundContact::collider) is its shape's index, and
    /// [`Pose::to_frame`] gives the pose that its methods take.
    ///
    /// # Errors
    /// There is no such body, it is not finite, or it has a height field or a compound.
    pub fn ground_contacts(
        &self,
        entity: u64,
        ground: &Ground,
        cylinders: Cylinders,
    ) -> Result<Vec<GroundContact>> {
        let _mode = FloatMode::enter();
        self.stable()?;
        let subject = Subject::Entity(entity);
        let mut parts = Vec::new();
        for (index, shape) in self.shapes(entity)?.filter(|(_, shape)| !shape.sensor) {
            let index = index as usize;
            let found = parts_of(&shape.geometry, cylinders).at("shapes", index).of(subject)?;
            parts.extend(found.into_iter().map(|part| (index, part)));
        }
        let colliders: Vec<_> = parts.iter().map(|(_, part)| part.collider()).collect();
        let mut contacts =
            ground.contacts(&self.body(entity)?.pose().to_frame(), &colliders).map_err(
                |error| Error::invalid(subject, "the support", format!("is refused: {error}")),
            )?;
        for contact in &mut contacts {
            contact.collider = parts[contact.collider].0;
        }
        Ok(contacts)
    }
}

/// A [`Collider`] that owns its vertices.
enum Part {
    Solid(Collider<'static>),
    Vertices(Vec<DVec3>),
}

impl Part {
    fn collider(&self) -> Collider<'_> {
        match self {
            Self::Solid(collider) => *collider,
            Self::Vertices(vertices) => Solid::Mesh { vertices }.into(),
        }
    }
}

fn parts_of(geometry: &Geometry<D3>, cylinders: Cylinders) -> Checked<Vec<Part>> {
    let wide = |v: Vec3| DVec3::from(v.to_xyz().map(f64::from));
    let vertices = |points: &[Vec3]| Part::Vertices(points.iter().copied().map(wide).collect());
    let frame = |position, rotation| Pose::<D3> { position, rotation }.to_frame();
    let ball = |center: Vec3, radius: f32| {
        let frame = DFrame3::new(wide(center), DMat3::IDENTITY);
        Part::Solid(Solid::Sphere { radius: radius.into() }.at(frame))
    };
    Ok(vec![match *geometry {
        Geometry::Ball { radius, center } => ball(center, radius),
        Geometry::Capsule { a, b, radius } if (b - a).dot(b - a) <= MIN_SEGMENT * MIN_SEGMENT => {
            ball(a * 0.5 + b * 0.5, radius)
        }
        Geometry::Capsule { a, b, radius } => return Ok(vec![ball(a, radius), ball(b, radius)]),
        Geometry::Box { half_extents, center, rotation, .. } => {
            Part::Solid(Solid::Box { half_extents: wide(half_extents) }.at(frame(center, rotation)))
        }
        // Those corners that the engine is given, which for a large cloud are not all.
        Geometry::Hull { ref points, .. } => vertices(&hull::corners::<D3>(points)?),
        Geometry::Mesh(ref mesh) => vertices(mesh.vertices()),
        Geometry::Cylinder { half_height, radius, center, rotation, sides } => {
            let (half, radius) = (f64::from(half_height), f64::from(radius));
            let frame = frame(center, rotation);
            match cylinders {
                Cylinders::Prisms => Part::Vertices(prism(&frame, half, radius, sides)),
                Cylinders::Round => {
                    let z_to_y = DMat3::from_columns(DVec3::X, -DVec3::Z, DVec3::Y);
                    let frame = frame * DFrame3::new(DVec3::ZERO, z_to_y);
                    Part::Solid(Solid::Cylinder { radius, height: 2.0 * half }.at(frame))
                }
            }
        }
        _ => {
            let reason = format!("is a {}, which is ground and cannot rest on it", geometry.name());
            return Err(Fault::new("geometry", reason));
        }
    }])
}

/// The corners as `b3CreateCylinder` lays them out: from +x toward +z.
fn prism(frame: &DFrame3, half_height: f64, radius: f64, sides: u32) -> Vec<DVec3> {
    let edge = |side| {
        let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(sides));
        [half_height, -half_height].map(|y| frame.point([radius * cos, y, radius * sin]))
    };
    (0..sides).flat_map(edge).collect()
}
