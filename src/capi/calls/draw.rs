//! Debug geometry, and smooth poses.

use std::any::Any;

use super::prelude::*;
use crate::draw::{Drawing, Options, Smoother};
use crate::{D2, D3, Error};

/// Every outline and joint, in the world.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_draw_options() -> boxlock_draw_options {
    let (flags, mark_size) =
        (BOXLOCK_DRAW_OUTLINES | BOXLOCK_DRAW_JOINTS, Options::<D2>::default().mark_size);
    boxlock_draw_options { flags, mark_size, ..Default::default() }
}

/// The lines and triangles of what really collides, body by body. `options` may be NULL for the
/// default. If either buffer is short, both counts say what is needed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_draw(
    session: In<boxlock_session>,
    options: In<boxlock_draw_options>,
    lines: Out<boxlock_line>,
    line_capacity: u32,
    line_count: Out<u32>,
    triangles: Out<boxlock_triangle>,
    triangle_capacity: u32,
    triangle_count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let lines = unsafe { Buffer::new(lines, line_capacity, line_count) };
    // SAFETY: the same.
    let triangles = unsafe { Buffer::new(triangles, triangle_capacity, triangle_count) };
    let options = options.optional().unwrap_or(boxlock_default_draw_options());
    read!(session, |world| {
        let mut drawing = Drawing::default();
        world.draw(&options.decode::<D>()?, &mut drawing)?;
        lines.fill(drawing.lines).and(triangles.fill(drawing.triangles))
    })
}

/// Says where to draw each body in a frame. It only reads a session, and may outlive it. The
/// message of a failed call that takes no session is the thread's.
pub struct boxlock_smoother {
    /// A `Smoother` of the dimension that it was made for.
    typed: Box<dyn Any + Send + Sync>,
}

impl Held for boxlock_smoother {
    const NAME: &'static str = "smoother";
    const TAG: [u8; 8] = *b"bl:frame";
}

/// A call that reads a smoother of either dimension.
macro_rules! with_smoother {
    ($handle:expr, |$smoother:ident| $body:expr) => {
        call(|| {
            let typed = &$handle.handle()?.read()?.typed;
            if let Some($smoother) = typed.downcast_ref::<Smoother<D2>>() {
                return $body;
            }
            let $smoother = typed.downcast_ref::<Smoother<D3>>().expect("it is of 2D or 3D");
            $body
        })
    };
}

/// Makes a smoother for sessions of this one's dimension. It has no bodies until its first frame.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_smoother_create(
    session: In<boxlock_session>,
    smoother: Out<*mut boxlock_smoother>,
) -> boxlock_status {
    smoother.offer(std::ptr::null_mut());
    read!(session, |_world| smoother
        .create(|| Ok(boxlock_smoother { typed: Box::new(Smoother::<D>::default()) })))
}

/// Does nothing with NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_smoother_destroy(smoother: Out<boxlock_smoother>) {
    // SAFETY: the header asks that no other call be using it.
    unsafe { smoother.destroy() }
}

/// A frame with the default blending of corrections.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_default_frame(alpha: f32, seconds: f32) -> boxlock_frame {
    let Smoother::<D2> { half_life, max_correction, .. } = Smoother::default();
    boxlock_frame { alpha, seconds, half_life, max_correction }
}

/// Works out where to draw each body in a frame: between its last two ticks, and with a rollback's
/// correction spread over the frames that follow. Call it once for each frame, after that frame's
/// steps and rollbacks. After the first call, its cost follows the bodies that move.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_smooth(
    session: In<boxlock_session>,
    smoother: Out<boxlock_smoother>,
    frame: In<boxlock_frame>,
) -> boxlock_status {
    let smoother = In::from(smoother);
    read!(session, |world| {
        let frame = frame.read("frame")?;
        let typed = &mut smoother.handle()?.write()?.typed;
        let other = || Failure::invalid("smoother: is for sessions of the other dimension");
        let smoother = typed.downcast_mut::<Smoother<D>>().ok_or_else(other)?;
        (smoother.half_life, smoother.max_correction) = (frame.half_life, frame.max_correction);
        Ok(smoother.update(world, frame.alpha, frame.seconds)?)
    })
}

/// The bodies that are new in this frame, or are drawn elsewhere than in the last for any reason,
/// sorted by entity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_smoother_copy_changed(
    smoother: In<boxlock_smoother>,
    bodies: Out<boxlock_drawn_body>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(bodies, capacity, count) };
    with_smoother!(smoother, |smoother| buffer.fill(smoother.changed()))
}

/// The bodies that the last frame had and this one has not, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_smoother_copy_removed(
    smoother: In<boxlock_smoother>,
    entities: Out<u64>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(entities, capacity, count) };
    with_smoother!(smoother, |smoother| buffer.fill(smoother.removed().iter().copied()))
}

/// Where to draw a body in this frame.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_smoother_get_pose(
    smoother: In<boxlock_smoother>,
    entity: u64,
    pose: Out<boxlock_pose>,
) -> boxlock_status {
    with_smoother!(smoother, |smoother| pose
        .write("pose", smoother.pose(entity).ok_or(Error::UnknownEntity(entity))?))
}
