//! Where a body meets a plane, and how each such point moves with it.

use super::prelude::*;
use crate::capi::convert::{Flags, each};
use crate::limits::MAX_BODY_SHAPES;
use crate::math::DMat3;
use crate::{Cylinders, D3};

/// The most contacts that one body has with the ground.
pub const BOXLOCK_MAX_GROUND_CONTACTS: u32 = 4;
const _: () = assert!(BOXLOCK_MAX_GROUND_CONTACTS as usize == crate::ground::Ground::MAX_CONTACTS);

/// Takes a cylinder for a round one, whose supports slide smoothly along its rims, and not for the
/// prism that the engine simulates.
pub const BOXLOCK_GROUND_ROUND_CYLINDERS: u32 = 0x1;

/// The deepest points by which a body made of colliders meets the ground, deepest first, with the
/// same bits on every machine. A NULL pose is the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_ground_contacts(
    ground: In<boxlock_ground>,
    pose: In<boxlock_dpose>,
    colliders: In<boxlock_collider>,
    collider_count: u32,
    contacts: Out<boxlock_ground_contact>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(contacts, capacity, count) };
    call(|| {
        let ground = ground.read("ground")?.decode()?;
        // SAFETY: the count came with the pointer.
        let records = unsafe { colliders.items("colliders", collider_count, MAX_BODY_SHAPES) }?;
        let owned = each("colliders", records, |record| Ok((record, record.vertices()?)))?;
        let colliders =
            each("colliders", owned.iter(), |(record, vertices)| record.decode(vertices))?;
        let pose = pose.optional().map(Into::into).unwrap_or_default();
        buffer.fill(ground.contacts(&pose, &colliders)?)
    })
}

/// The same for the solid shapes of a body in a 3D session, which must have no height field or
/// compound. `flags` are `BOXLOCK_GROUND_*`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_copy_ground_contacts(
    session: In<boxlock_session>,
    entity: u64,
    ground: In<boxlock_ground>,
    flags: u32,
    contacts: Out<boxlock_ground_contact>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(contacts, capacity, count) };
    session.reading(|session| {
        let flat = || Failure::invalid("the session is 2D, and ground support is 3D");
        let world = session.runner.timeline::<D3>().ok_or_else(flat)?;
        let flags = Flags::up_to("flags", flags, BOXLOCK_GROUND_ROUND_CYLINDERS)?;
        let round = flags.has(BOXLOCK_GROUND_ROUND_CYLINDERS);
        let cylinders = if round { Cylinders::Round } else { Cylinders::Prisms };
        buffer.fill(world.ground_contacts(entity, &ground.read("ground")?.decode()?, cylinders)?)
    })
}

/// Follows a contact's support point to another pose of its body. A NULL pose is the origin.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_ground_follow(
    contact: In<boxlock_ground_contact>,
    pose: In<boxlock_dpose>,
    support: Out<boxlock_support>,
) -> boxlock_status {
    call(|| {
        let contact = contact.read("contact")?.decode()?;
        let pose = pose.optional().map(Into::into).unwrap_or_default();
        let DMat3 { x_axis, y_axis, z_axis } = contact.jacobian_at(&pose)?.rotation;
        let all = [contact.support_point_at(&pose)?, x_axis, y_axis, z_axis];
        if !all.iter().all(|vector| vector.is_finite()) {
            return Err(Failure::invalid("contact: its support point is not finite at this pose"));
        }
        let [point, about_x, about_y, about_z] = all.map(Into::into);
        support.write("support", boxlock_support { point, about_x, about_y, about_z })
    })
}

/// The pose of a 3D body, as the calls above take it.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_dpose_of(
    position: boxlock_vec3,
    rotation: boxlock_rotation,
) -> boxlock_dpose {
    // Only a 2D pose can be refused.
    let pose = || boxlock_pose { position, rotation }.decode::<D3>().unwrap_or_default();
    compute(|| pose().to_frame().into())
}
