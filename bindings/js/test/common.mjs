// The native command line, which is the oracle, and what several tests need. Start them with ./run.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { BoxlockError, World2, World3 } from "boxlock";

export const path = (...parts) => join(process.env.REPOSITORY, ...parts);
export const read = (file) => readFileSync(path(file), "utf8");

/** The files of a folder of the repository whose names match. */
export function files(folder, pattern) {
  const names = readdirSync(path(folder)).filter((name) => pattern.test(name));
  assert.notEqual(names.length, 0);
  return names.map((name) => join(folder, name));
}

export function native(args, input = "") {
  const run = spawnSync(process.env.BOXLOCK, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
  assert.ok(run.status === 0 || run.status === 1, run.stderr ?? String(run.error));
  return run.stdout.trimEnd();
}

/** The command line's answer to each line of a script. */
export const answers = (script, ...options) =>
  native(["run", "-", "--keep-going", ...options], script).split("\n");

export const DIMENSIONS = [
  { n: 2, World: World2, v: (x, y) => [x, y] },
  { n: 3, World: World3, v: (x, y, z = 0) => [x, y, z] },
];

export const ball = (radius, more) => ({ geometry: { ball: { radius } }, ...more });

/** Entity 1 is a floor whose top is at 0, and entity 2 a ball of radius 0.5 at a height of 3. */
export function drop({ World, v }, config) {
  const world = new World(config);
  const floor = { geometry: { box: { halfExtents: v(50, 0.5, 50) } } };
  world.spawn(1, { kind: "static", position: v(0, -0.5), shapes: [floor] });
  world.spawn(2, { position: v(0, 3), shapes: [ball(0.5)] });
  return world;
}

export function steps(world, count) {
  for (let i = 0; i < count; i++) world.step();
  return world.digest;
}

export function refuses(call, code, message) {
  assert.throws(call, (error) => {
    assert.ok(error instanceof BoxlockError, error);
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}
