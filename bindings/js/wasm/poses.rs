//! Poses in bulk: every id, then every position, then every rotation.

use std::io::Write;

use boxlock::draw::Smoother;
use boxlock::{Dimension, Pose};

use crate::exchange::{Outcome, Output, call};
use crate::world::{World, unopened};
use crate::{D, components};

fn write(output: &mut Output, poses: impl Iterator<Item = (u64, Pose<D>)>) -> Outcome {
    let poses: Vec<_> = poses.collect();
    let entities: Vec<_> = poses.iter().map(|(entity, _)| entity.to_le_bytes()).collect();
    let positions = poses.iter().map(|(_, pose)| <[f32; D::N]>::from(pose.position));
    let positions: Vec<_> = positions.map(|it| it.map(f32::to_le_bytes)).collect();
    let rotations = poses.iter().map(|(_, pose)| components(pose.rotation));
    let rotations: Vec<_> = rotations.map(|it| it.map(f32::to_le_bytes)).collect();
    output.write_all(entities.as_flattened())?;
    output.write_all(positions.as_flattened().as_flattened())?;
    Ok(output.write_all(rotations.as_flattened().as_flattened())?)
}

#[unsafe(no_mangle)]
extern "C" fn poses(world: &mut World) -> bool {
    call(|_, output| write(output, world.timeline()?.bodies().map(|it| (it.entity, it.pose()))))
}

#[unsafe(no_mangle)]
extern "C" fn moved_poses(world: &mut World) -> bool {
    call(|_, output| write(output, world.timeline()?.moved().map(|it| (it.entity, it.pose()))))
}

/// A setting that is NaN is left at its default.
#[unsafe(no_mangle)]
extern "C" fn smooth(
    World { runner, smoother, .. }: &mut World,
    alpha: f32,
    seconds: f32,
    half_life: f32,
    max_correction: f32,
) -> bool {
    let usual = Smoother::<D>::default();
    let given = |value: f32, usual| if value.is_nan() { usual } else { value };
    smoother.half_life = given(half_life, usual.half_life);
    smoother.max_correction = given(max_correction, usual.max_correction);
    call(|_, output| {
        smoother.update(runner.timeline::<D>().ok_or_else(unopened)?, alpha, seconds)?;
        write(output, smoother.changed().iter().copied())
    })
}

#[unsafe(no_mangle)]
extern "C" fn smooth_removed(world: &World) -> bool {
    let mut removed = world.smoother.removed().iter();
    call(|_, output| Ok(removed.try_for_each(|entity| output.write_all(&entity.to_le_bytes()))?))
}
