// The game: a scene, and what a player's input does to it. Every peer runs the same.

import { type Geometry, type Vec2, World2 } from "boxlock/2d";

/** The room, in metres. */
export const WIDTH = 20;
export const HEIGHT = 14;
export const TICK_RATE = 60;

/** Entities below this are walls, the ball is this one, and the rest are boxes. */
export const BALL = 4n;
export const BALL_RADIUS = 1;
export const BOX_HALF = 0.45;

export function createWorld(): World2 {
  const world = new World2({ tickRate: TICK_RATE });
  const box = (x: number, y: number): Geometry<2> => ({ box: { halfExtents: [x, y] } });
  const walls = [
    { position: { x: 0, y: -2 }, geometry: box(WIDTH, 2) },
    { position: { x: 0, y: HEIGHT + 2 }, geometry: box(WIDTH, 2) },
    { position: { x: -WIDTH / 2 - 2, y: 0 }, geometry: box(2, 2 * HEIGHT) },
    { position: { x: WIDTH / 2 + 2, y: 0 }, geometry: box(2, 2 * HEIGHT) },
  ];
  let entity = 0;
  for (const { position, geometry } of walls) {
    world.spawn(entity++, { kind: "static", position, shapes: [{ geometry }] });
  }
  const ball = { geometry: { ball: { radius: BALL_RADIUS } }, density: 0.5, restitution: 0.6 };
  world.spawn(entity++, { position: [-7.5, 6], shapes: [ball] });
  for (let row = 0; row < 9; row++) {
    for (let column = 0; column < 9 - row; column++) {
      const position = { x: column + row / 2 - 4, y: BOX_HALF * (2 * row + 1) };
      world.spawn(entity++, { position, shapes: [{ geometry: box(BOX_HALF, BOX_HALF) }] });
    }
  }
  // From here on, every command can be rolled back.
  world.start();
  world.expectRollback();
  return world;
}

export function poke(world: World2, center: Vec2): void {
  world.explode({ center, impulse: 9, radius: 1.5, falloff: 2 });
}
