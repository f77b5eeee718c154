//! Snapshots, in memory and as bytes.

use boxlock::portable::Options;
use boxlock::script::Runner;
use boxlock::{Checkpoint, Timeline};

use crate::D;
use crate::exchange::{call, create};
use crate::world::World;

type Snapshot = Checkpoint<D>;

fn options(base: Option<&Snapshot>) -> Options<'_, D> {
    base.map_or_else(Options::default, |base| Options::default().base(base.snapshot()))
}

#[unsafe(no_mangle)]
extern "C" fn snapshot_new(world: &mut World) -> Option<Box<Snapshot>> {
    create(|_| Ok(world.timeline()?.save()))
}

#[unsafe(no_mangle)]
extern "C" fn snapshot_free(_: Box<Snapshot>) {}

#[unsafe(no_mangle)]
extern "C" fn snapshot_into(world: &mut World, snapshot: &mut Snapshot) -> bool {
    call(|_, _| world.timeline().map(|timeline| timeline.save_into(snapshot)))
}

#[unsafe(no_mangle)]
extern "C" fn snapshot_tick(snapshot: &Snapshot) -> u64 {
    snapshot.snapshot().tick()
}

#[unsafe(no_mangle)]
extern "C" fn restore(world: &mut World, snapshot: &Snapshot) -> bool {
    call(|_, _| Ok(world.timeline()?.restore(snapshot)?))
}

#[unsafe(no_mangle)]
extern "C" fn world_from_snapshot(snapshot: &Snapshot) -> Option<Box<World>> {
    create(|_| {
        let mut timeline = Timeline::new(*snapshot.snapshot().config())?;
        timeline.restore(snapshot)?;
        Ok(Runner::from(timeline).into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn snapshot_write(snapshot: &Snapshot, base: Option<&Snapshot>) -> bool {
    call(|_, output| Ok(snapshot.write_with(output, options(base))?))
}

/// A negative `max_bytes` leaves the limit at its default.
#[unsafe(no_mangle)]
extern "C" fn snapshot_read(
    base: Option<&Snapshot>,
    max_bytes: f64,
    scene_only: bool,
) -> Option<Box<Snapshot>> {
    let options = options(base).scene_only(scene_only);
    let options = if max_bytes < 0.0 { options } else { options.max_bytes(max_bytes as usize) };
    create(|bytes| Ok(Snapshot::read_with(bytes.as_slice(), options)?))
}
