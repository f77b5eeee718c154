// What the compiler must accept and refuse in a user's program. It is never run.

import { type Command, type Snapshot, World2, World3 } from "boxlock";

using plane = new World2({ gravity: [0, -9.8] });
using space = new World3({ gravity: { x: 0, y: -9.8, z: 0 } });

plane.spawn(1n, { rotation: 0.5, shapes: [{ geometry: { segment: { a: [0, 0], b: [1, 0] } } }] });
space.spawn(1, { rotation: { axis: [0, 1, 0], angle: 1 }, position: space.body(1).position });
space.spawn(2, space.definition(1).definition);
space.drive(1, { throttle: 1 });
export const saved: Snapshot<3> = World3.readSnapshot(new Uint8Array());
export const command: Command<2> = { applyImpulse: { entity: 1, impulse: [1, 0] } };
export const speeds: number[] = plane.events().map((it) => (it.kind === "hit" ? it.speed : 0));

// @ts-expect-error A vector of the plane.
space.applyForce(1, [1, 2]);
// @ts-expect-error A geometry of space.
plane.addShape(1, { geometry: { cylinder: { halfHeight: 1, radius: 1 } } });
// @ts-expect-error A vehicle in the plane.
plane.drive(1, { throttle: 1 });
// @ts-expect-error A snapshot of space.
plane.restore(saved);
// @ts-expect-error A ray may miss.
export const entity = plane.raycast({ origin: [0, 0], end: [1, 0] }).entity;
// @ts-expect-error Ids come back as bigints.
export const isFloor = plane.body(1).entity === 1;
// @ts-expect-error Not every event has a point.
export const points = plane.events().map((event) => event.point);
