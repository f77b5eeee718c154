// A scene in boxlock and in Rapier, with the same friction, tick rate and substeps, and no sleep.

import Rapier2 from "@dimforge/rapier2d-deterministic-compat";
import Rapier3 from "@dimforge/rapier3d-deterministic-compat";
import { type Dimension, init, type World, World2, World3 } from "boxlock";

import type { Part, Scene, Triple } from "./scenes.js";

await Promise.all([init(), Rapier2.init(), Rapier3.init()]);

export interface Contender {
  step(): void;
  /** Reads every pose as a renderer would, and gives the mean height. */
  draw(): number;
  free(): void;
}

export function boxlock({ dimension, floor, bodies }: Scene): Contender {
  const config = { sleep: false };
  const world: World<Dimension> = dimension === 2 ? new World2(config) : new World3(config);
  const vector = (xyz: Triple): Float64Array => Float64Array.from(xyz.slice(0, dimension));
  for (const [entity, { position, size }] of [floor, ...bodies].entries()) {
    const geometry =
      typeof size === "number"
        ? { ball: { radius: size } }
        : { box: { halfExtents: vector(size) } };
    const kind = entity === 0 ? "static" : "dynamic";
    world.spawn(entity, { kind, position: vector(position), shapes: [{ geometry }] });
  }
  return {
    step: world.step.bind(world),
    free: world.free.bind(world),
    draw(): number {
      const { positions } = world.movedPoses();
      let sum = 0;
      for (let i = 1; i < positions.length; i += dimension) sum += positions[i] ?? 0;
      return sum / bodies.length;
    },
  };
}

export function rapier({ dimension, floor, bodies }: Scene): Contender {
  // The two packages have the same calls, and that of the plane ignores a last z.
  const either: unknown = dimension === 2 ? Rapier2 : Rapier3;
  const { World, RigidBodyDesc, ColliderDesc } = either as typeof Rapier3;
  const world = new World({ x: 0, y: -10, z: 0 });
  world.numSolverIterations = 4;
  const add = (body: Rapier3.RigidBodyDesc, { position, size }: Part): Rapier3.RigidBody => {
    const added = world.createRigidBody(body.setTranslation(...position).setCanSleep(false));
    const form = typeof size === "number" ? ColliderDesc.ball(size) : ColliderDesc.cuboid(...size);
    world.createCollider(form.setFriction(0.6), added);
    return added;
  };
  add(RigidBodyDesc.fixed(), floor);
  const movers = bodies.map((part) => add(RigidBodyDesc.dynamic(), part));
  return {
    step: world.step.bind(world),
    free: world.free.bind(world),
    draw(): number {
      let sum = 0;
      for (const body of movers) {
        sum += body.translation().y;
        body.rotation();
      }
      return sum / bodies.length;
    },
  };
}
