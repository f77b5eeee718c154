//! Casts and overlaps against a session's shapes, now or at a past tick.

use super::defaults::boxlock_default_query_options;
use super::prelude::*;
use crate::capi::convert::Sight;
use crate::*;

/// Makes a request, and has `$answer` put it to the world that the options name.
macro_rules! query {
    ($session:ident, $options:ident, $make:expr, |$world:ident, $request:ident| $answer:expr) => {
        $session.call(|handle| {
            let options = $options.optional().unwrap_or_else(|| boxlock_default_query_options());
            let Sight { filter, exclude, tick } = options.decode()?;
            // The past is played in a second world, which the timeline owns.
            match tick {
                Some(tick) => {
                    let mut session = handle.write()?;
                    with_world!(session, timeline_mut, |timeline| {
                        let $request = &$make.filter(filter).exclude(exclude);
                        let $world = timeline.at(tick)?;
                        $answer
                    })
                }
                None => {
                    let session = handle.read()?;
                    with_world!(session, timeline, |$world| {
                        let $request = &$make.filter(filter).exclude(exclude);
                        $answer
                    })
                }
            }
        })
    };
}

fn all<T: Into<R>, R>(buffer: Buffer<R>, find: impl FnOnce(&mut Vec<T>) -> Result<()>) -> Outcome {
    let mut hits = Vec::new();
    find(&mut hits)?;
    buffer.fill(hits)
}

/// The first shape along a ray. Equal fractions go to the lower entity and shape index. A ray that
/// starts inside a shape hits it at fraction 0.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_raycast(
    session: In<boxlock_session>,
    origin: boxlock_vec3,
    end: boxlock_vec3,
    options: In<boxlock_query_options>,
    hit: Out<boxlock_hit>,
) -> boxlock_status {
    query!(
        session,
        options,
        RaycastRequest::<D>::new(origin.in_space::<D>(), end.in_space::<D>()),
        |world, request| hit.write("hit", world.raycast(request)?)
    )
}

/// Every shape along a ray, each once, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_raycast_all(
    session: In<boxlock_session>,
    origin: boxlock_vec3,
    end: boxlock_vec3,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        RaycastRequest::<D>::new(origin.in_space::<D>(), end.in_space::<D>()),
        |world, request| all(buffer, |hits| world.raycast_all(request, hits))
    )
}

/// The first shape that a moving ball meets. As all casts do, it stops about 5 mm deep.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_sweep(
    session: In<boxlock_session>,
    start: boxlock_vec3,
    end: boxlock_vec3,
    radius: f32,
    options: In<boxlock_query_options>,
    hit: Out<boxlock_hit>,
) -> boxlock_status {
    boxlock_sweep_partway(session, start, end, radius, 0.0, options, hit)
}

/// The same, searching only as far as `max_fraction` of the segment, which is at most 1. 0 is all
/// of it. A hit's fraction is still along the whole segment.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_sweep_partway(
    session: In<boxlock_session>,
    start: boxlock_vec3,
    end: boxlock_vec3,
    radius: f32,
    max_fraction: f32,
    options: In<boxlock_query_options>,
    hit: Out<boxlock_hit>,
) -> boxlock_status {
    query!(
        session,
        options,
        sweep::<D>(start, end, radius).max_fraction(max_fraction),
        |world, request| hit.write("hit", world.sweep(request)?)
    )
}

fn sweep<D: Dimension>(start: boxlock_vec3, end: boxlock_vec3, radius: f32) -> SweepRequest<D> {
    SweepRequest::new(start.in_space::<D>(), end.in_space::<D>(), radius)
}

/// Every shape that a moving ball meets, each once, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_sweep_all(
    session: In<boxlock_session>,
    start: boxlock_vec3,
    end: boxlock_vec3,
    radius: f32,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    unsafe {
        boxlock_sweep_all_partway(session, start, end, radius, 0.0, options, hits, capacity, count)
    }
}

/// The same, as far as `max_fraction`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_sweep_all_partway(
    session: In<boxlock_session>,
    start: boxlock_vec3,
    end: boxlock_vec3,
    radius: f32,
    max_fraction: f32,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        sweep::<D>(start, end, radius).max_fraction(max_fraction),
        |world, request| all(buffer, |hits| world.sweep_all(request, hits))
    )
}

/// The first shape that a convex form meets as it moves from a pose. NULL is the origin.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_cast_shape(
    session: In<boxlock_session>,
    geometry: In<boxlock_geometry>,
    pose: In<boxlock_pose>,
    translation: boxlock_vec3,
    options: In<boxlock_query_options>,
    hit: Out<boxlock_hit>,
) -> boxlock_status {
    query!(
        session,
        options,
        CastShapeRequest::<D>::new(geometry.placed("geometry", pose)?, translation.in_space::<D>()),
        |world, request| hit.write("hit", world.cast_shape(request)?)
    )
}

/// Every shape that a moving convex form meets, each once, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_cast_shape_all(
    session: In<boxlock_session>,
    geometry: In<boxlock_geometry>,
    pose: In<boxlock_pose>,
    translation: boxlock_vec3,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        CastShapeRequest::<D>::new(geometry.placed("geometry", pose)?, translation.in_space::<D>()),
        |world, request| all(buffer, |hits| world.cast_shape_all(request, hits))
    )
}

/// The shapes that overlap an axis-aligned box, sorted. As in all overlaps, it tests the shapes
/// themselves, and a gap of up to 0.5 mm counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_overlap_aabb(
    session: In<boxlock_session>,
    min: boxlock_vec3,
    max: boxlock_vec3,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_shape_ref>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        OverlapAabbRequest::<D>::new(min.in_space::<D>(), max.in_space::<D>()),
        |world, request| all(buffer, |hits| world.overlap_aabb(request, hits))
    )
}

/// The shapes that hold a point, sorted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_overlap_point(
    session: In<boxlock_session>,
    point: boxlock_vec3,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_shape_ref>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        OverlapPointRequest::<D>::new(point.in_space::<D>()),
        |world, request| all(buffer, |hits| world.overlap_point(request, hits))
    )
}

/// The shapes that overlap a convex form at a pose, sorted. NULL is the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_overlap_shape(
    session: In<boxlock_session>,
    geometry: In<boxlock_geometry>,
    pose: In<boxlock_pose>,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_shape_ref>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        OverlapShapeRequest::<D>::new(geometry.placed("geometry", pose)?),
        |world, request| all(buffer, |hits| world.overlap_shape(request, hits))
    )
}

/// The shapes that overlap a capsule, nearest to its start first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn boxlock_overlap_capsule(
    session: In<boxlock_session>,
    start: boxlock_vec3,
    end: boxlock_vec3,
    radius: f32,
    options: In<boxlock_query_options>,
    hits: Out<boxlock_capsule_hit>,
    capacity: u32,
    count: Out<u32>,
) -> boxlock_status {
    // SAFETY: the capacity came with the pointer.
    let buffer = unsafe { Buffer::new(hits, capacity, count) };
    query!(
        session,
        options,
        OverlapCapsuleRequest::<D>::new(start.in_space::<D>(), end.in_space::<D>(), radius),
        |world, request| all(buffer, |hits| world.overlap_capsule(request, hits))
    )
}

/// Writes 1 if a character has room where it is for another capsule or, in 2D, box, as when it
/// stands up. With NULL options it meets what its own shape's filter meets.
#[unsafe(no_mangle)]
pub extern "C" fn boxlock_character_fits(
    session: In<boxlock_session>,
    entity: u64,
    geometry: In<boxlock_geometry>,
    options: In<boxlock_query_options>,
    fits: Out<u32>,
) -> boxlock_status {
    query!(
        session,
        options,
        CharacterFitsRequest::<D>::new(
            entity,
            geometry.placed("geometry", In::default())?.geometry
        ),
        |world, request| {
            let filter = options.optional().and(request.filter);
            let request = CharacterFitsRequest { filter, ..request.clone() };
            fits.write("fits", world.character_fits(&request)?)
        }
    )
}
