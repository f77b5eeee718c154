//! Ground support, between the header's records and the model.

use crate::capi::failure::{Failure, Outcome};
use crate::capi::pointer::gather;
use crate::capi::records::*;
use crate::ground::{Collider, Ground, GroundContact, GroundSupport, Solid};
use crate::limits::MAX_MESH_ELEMENTS;
use crate::math::{DFrame3, DMat3, DVec3};

impl From<boxlock_dpose> for DFrame3 {
    fn from(boxlock_dpose { position, x_axis, y_axis, z_axis }: boxlock_dpose) -> Self {
        let axes @ [x, y, z] = [x_axis, y_axis, z_axis].map(DVec3::from);
        let is_unturned = axes == [DVec3::ZERO; 3];
        Self::new(
            position,
            if is_unturned { DMat3::IDENTITY } else { DMat3::from_columns(x, y, z) },
        )
    }
}

impl From<DFrame3> for boxlock_dpose {
    fn from(DFrame3 { position, rotation }: DFrame3) -> Self {
        let [position, x_axis, y_axis, z_axis] =
            [position, rotation.x_axis, rotation.y_axis, rotation.z_axis].map(Into::into);
        Self { position, x_axis, y_axis, z_axis }
    }
}

impl boxlock_ground {
    pub(in crate::capi) fn decode(self) -> Outcome<Ground> {
        let ground = Ground::new(self.up, self.height).and_then(|it| it.with_margin(self.margin));
        ground.map_err(|error| Failure::from(error).after("ground: "))
    }
}

impl boxlock_collider {
    /// A copy of what a mesh points at, for `lower` to borrow.
    pub(in crate::capi) fn vertices(&self) -> Outcome<Vec<DVec3>> {
        let count = if self.kind == BOXLOCK_SOLID_MESH { self.vertex_count } else { 0 };
        // SAFETY: the count came with the pointer.
        let vertices = unsafe { self.vertices.items("vertices", count, MAX_MESH_ELEMENTS) }?;
        gather(vertices.map(|vertex| Ok(vertex.into())))
    }

    pub(in crate::capi) fn decode<'a>(&self, vertices: &'a [DVec3]) -> Outcome<Collider<'a>> {
        let Self { radius, length, .. } = *self;
        let solid = match self.kind {
            BOXLOCK_SOLID_SPHERE => Solid::Sphere { radius },
            BOXLOCK_SOLID_CAPSULE => Solid::Capsule { radius, length },
            BOXLOCK_SOLID_BOX => Solid::Box { half_extents: self.half_extents.into() },
            BOXLOCK_SOLID_CYLINDER => Solid::Cylinder { radius, height: length },
            BOXLOCK_SOLID_MESH => Solid::Mesh { vertices },
            other => return Err(Failure::kind(other, "BOXLOCK_SOLID_")),
        };
        Ok(solid.at(self.pose.into()))
    }
}

impl From<GroundContact> for boxlock_ground_contact {
    fn from(contact: GroundContact) -> Self {
        let (support, axis, radius, quarter_turns) = match contact.support {
            GroundSupport::Material => (BOXLOCK_SUPPORT_MATERIAL, DVec3::ZERO, 0.0, 0),
            GroundSupport::WorldOffset(_) => (BOXLOCK_SUPPORT_WORLD_OFFSET, DVec3::ZERO, 0.0, 0),
            GroundSupport::CylinderRim { axis, radius, quarter_turns, .. } => {
                (BOXLOCK_SUPPORT_CYLINDER_RIM, axis, radius, quarter_turns)
            }
        };
        Self {
            collider: contact.collider as u32,
            support,
            point: contact.point.into(),
            normal: contact.normal.into(),
            depth: contact.depth,
            support_point: contact.support_point.into(),
            material_point: contact.material_point.into(),
            offset: contact.support.world_offset().into(),
            body_axis: contact.body_axis.into(),
            axis: axis.into(),
            radius,
            quarter_turns: quarter_turns.into(),
            reserved: 0,
        }
    }
}

impl boxlock_ground_contact {
    pub(in crate::capi) fn decode(self) -> Outcome<GroundContact> {
        let (axis, offset, radius) = (self.axis.into(), self.offset.into(), self.radius);
        let support = match (self.support, u8::try_from(self.quarter_turns)) {
            (BOXLOCK_SUPPORT_MATERIAL, _) => GroundSupport::Material,
            (BOXLOCK_SUPPORT_WORLD_OFFSET, _) => GroundSupport::WorldOffset(offset),
            (BOXLOCK_SUPPORT_CYLINDER_RIM, Ok(quarter_turns @ 0..4)) => {
                GroundSupport::CylinderRim { axis, radius, quarter_turns, offset }
            }
            (support, _) => {
                return Err(Failure::invalid(format_args!(
                    "contact: support is {support} and quarter_turns {}, which no contact has",
                    self.quarter_turns
                )));
            }
        };
        Ok(GroundContact {
            collider: self.collider as usize,
            point: self.point.into(),
            normal: self.normal.into(),
            depth: self.depth,
            support,
            support_point: self.support_point.into(),
            material_point: self.material_point.into(),
            body_axis: self.body_axis.into(),
        })
    }
}
