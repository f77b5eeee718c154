// What is the package's own: ids, typed arrays, snapshots as objects, and errors.

import assert from "node:assert/strict";
import { test } from "node:test";

import { init, Runner } from "boxlock";

import { ball, DIMENSIONS, drop, refuses, steps } from "./common.mjs";

await init();

for (const dimension of DIMENSIONS) {
  const { n, World, v } = dimension;
  const Other = DIMENSIONS[3 - n].World;

  test(`${n}D: ids and masks keep all 64 bits`, () => {
    const world = drop(dimension);
    const [entity, bit] = [2n ** 64n - 2n, 2n ** 63n + 1n];
    const shape = ball(0.5, { filter: { categoryBits: bit }, materialId: entity - 1n });
    world.spawn(entity, { position: v(9, 0.4), shapes: [shape] });
    world.step();
    assert.equal(world.events().find((event) => event.kind === "begin").b.entity, entity);
    assert.deepEqual([...world.poses().entities], [1n, 2n, entity]);
    assert.deepEqual([world.contains(entity), world.contains(entity + 1n)], [true, false]);
    assert.deepEqual(world.definition(entity).definition.shapes[0].filter, {
      categoryBits: bit,
      maskBits: 2n ** 64n - 1n,
      group: 0,
    });
    const ray = { origin: v(9, 5), end: v(9, -5) };
    const hit = world.raycast({ ...ray, filter: { categoryBits: 1, maskBits: 2n ** 63n } });
    assert.deepEqual([hit.entity, hit.materialId], [entity, entity - 1n]);
    assert.equal(world.raycast({ ...ray, exclude: new Set([entity]) }).entity, 1n);

    refuses(() => world.spawn(2 ** 53), "invalid", /^spawn.entity: is 9007199254740992.*bigint/);
    refuses(() => world.raycast({ ...ray, exclude: [2 ** 60] }), "invalid", /exclude\[0\]/);
    refuses(() => world.spawn(2n ** 64n), "syntax", /from 0 to 18446744073709551615/);
    refuses(() => world.contains(-1n), "invalid", /^entity: is -1/);
  });

  test(`${n}D: poses in bulk are those of the bodies, and outlive the memory's growth`, () => {
    const world = drop(dimension);
    world.setVelocity(2, { linear: v(1, 0, 2), angular: n === 2 ? 3 : [1, 2, 3] });
    steps(world, 10);
    const [all, moved, bodies] = [world.poses(), world.movedPoses(), world.bodies()];
    for (let i = 3; i < 20000; i++) world.spawn(i, { position: v(i / 8, 9), shapes: [ball(0.01)] });

    const flat = (some, key) => Float32Array.from(some.flatMap((it) => Object.values(it[key])));
    const pack = (some) => ({
      entities: BigUint64Array.from(some, (body) => body.entity),
      positions: flat(some, "position"),
      rotations: flat(some, "rotation"),
    });
    assert.deepEqual(all, pack(bodies));
    assert.deepEqual(moved, pack(bodies.slice(1)));
    assert.equal(world.bodyCount, 19999);
    world.free();
  });

  test(`${n}D: smooth poses lie between ticks, and tell of a body that is gone`, () => {
    const world = new World({ gravity: v(0, 0) });
    world.spawn(2n ** 63n, { kind: "kinematic", linearVelocity: v(60, 0) });
    world.spawn(1, { kind: "static" });
    assert.equal(world.smooth({ alpha: 0, seconds: 0 }).changed.entities.length, 2);
    world.step();
    world.remove(1);
    const { changed, removed } = world.smooth({ alpha: 0.25, seconds: 0.01 });
    assert.deepEqual([[...changed.entities], [...removed]], [[2n ** 63n], [1n]]);
    assert.ok(Math.abs(changed.positions[0] - 0.25) < 1e-6);
    refuses(() => world.smooth({ alpha: 1, seconds: 0, halfLife: -1 }), "invalid", /halfLife/);
  });

  test(`${n}D: typed arrays, objects and a negative zero go in as they are`, () => {
    const corners = [v(0, 0, 0), v(1, 0, 0), v(0, 1, 0), v(0.25, 0.25, 1)];
    const shapes = (flat) => [
      { geometry: { hull: { points: flat(corners, Float32Array) } } },
      n === 2
        ? {
            geometry: {
              chain: { points: flat([v(9, 0), v(5, 0), v(2, 1), v(0, 3)], Float64Array) },
            },
          }
        : {
            geometry: {
              mesh: {
                vertices: flat(corners, Float32Array),
                triangles: flat([[0, 1, 2]], Uint16Array),
              },
            },
          },
    ];
    const world = new World();
    const position = Object.fromEntries(v(-0, 0.1, 2).map((it, i) => ["xyz"[i], it]));
    world.spawn(1, { kind: "static", position, shapes: shapes((rows) => rows) });
    const typed = shapes((rows, Type) => Type.from(rows.flat()));
    world.spawn(2, { kind: "static", position: Float32Array.from(v(-0, 0.1, 2)), shapes: typed });
    assert.deepEqual(world.definition(2), world.definition(1));
    assert.deepEqual(world.body(1).position, position);

    const ragged = { geometry: { hull: { points: new Float32Array(7) } } };
    refuses(() => world.addShape(1, ragged), "syntax", /hull.points: has 7 numbers/);
  });

  test(`${n}D: a snapshot restores, is saved over, and outlives its world`, () => {
    const world = drop(dimension, { historyTicks: 0 });
    const base = world.snapshot();
    const saved = world.snapshot();
    steps(world, 30);
    assert.equal(world.snapshot(saved), saved);
    const digest = steps(world, 30);
    world.restore(saved);
    assert.equal(steps(world, 30), digest);
    world.free();

    const bytes = saved.toBytes({ base });
    assert.equal(steps(new World(World.readSnapshot(bytes.buffer, { base })), 30), digest);
    refuses(() => World.readSnapshot(bytes), "wrong_base", /base/);
    refuses(() => World.readSnapshot(saved.toBytes(), { maxBytes: 10 }), "limit", /10/);
    refuses(() => World.readSnapshot(saved.toBytes().subarray(0, 99)), "invalid", /cut/);
    refuses(() => World.readSnapshot(bytes, { max_bytes: 10 }), "invalid", /unknown option/);
    refuses(() => Other.readSnapshot(saved.toBytes()), "invalid", /[23]D|dimension/);
    refuses(() => new Other(saved), "invalid", /other dimension/);
  });

  test(`${n}D: a command as data is applied or scheduled, and nothing else is`, () => {
    const world = drop(dimension);
    world.apply({ teleport: { entity: 2, position: v(4, 5) } });
    assert.equal(world.body(2).position.x, 4);
    refuses(() => world.apply({ step: { ticks: 5 } }), "syntax", /unknown command "step"/);
    refuses(
      () => world.applyAll([{ remove: { entity: 2 } }, { remove: { entity: 3 } }]),
      "unknown_entity",
      /3/,
    );
    assert.ok(world.contains(2));

    world.schedule(0, { resetMass: { entity: 7 } });
    world.step();
    const [{ tick, command, error }] = world.skipped();
    assert.deepEqual(
      [tick, command, error.code],
      [0, { resetMass: { entity: 7n } }, "unknown_entity"],
    );
  });

  test(`${n}D: the history is bounded and cleared`, () => {
    const world = drop(dimension, { historyTicks: 10 });
    world.expectRollback();
    world.setMemoryBudget(1);
    const digest = steps(world, 30);
    refuses(() => world.rewind(19), "out_of_history", /holds ticks 20 to 30/);
    world.rewind(25);
    assert.equal(steps(world, 5), digest);
    world.clearHistory();
    assert.deepEqual(world.history(), { first: 30, last: 30 });
    refuses(() => world.digestAt(29), "out_of_history", /tick 29/);
  });

  test(`${n}D: a wrong argument is an error that names it, and changes nothing`, () => {
    const world = drop(dimension);
    const before = world.snapshot().toBytes();
    const loop = {};
    loop.locks = loop;
    for (const [call, code, message] of [
      [() => world.spawn(2), "duplicate_entity", /^entity 2 already exists$/],
      [
        () => world.spawn(3, { shapes: [ball(-1)] }),
        "invalid",
        /^entity 3: shapes\[0\].*radius is -1/,
      ],
      [() => world.spawn(3, { gravityScal: 1 }), "syntax", /`gravityScal`.*`gravityScale`/],
      [() => world.spawn(3, 5), "invalid", /is 5, must be an object/],
      [() => world.spawn(3, loop), "limit", /nested too deep/],
      [() => world.spawn(1.5), "invalid", /entity: is 1.5/],
      [() => world.spawn(), "syntax", /entity/],
      [() => world.teleport(2, v(1, 2)), "invalid", /an array, must be an object/],
      [() => world.applyForce(2, v(1, 1), v(NaN, 0)), "invalid", /point\[0\]: is NaN/],
      [() => world.applyForce(2, [1]), "syntax", /expected \d items, found 1/],
      [() => world.applyForce(2, () => 1), "syntax", /force: is a function/],
      [() => world.raycast(), "syntax", /./],
      [() => world.restore({}), "invalid", /must be a Snapshot/],
      [() => world.digestAt(-1), "invalid", /^tick: is -1/],
      [() => world.replayOfLast(-1), "invalid", /seconds is -1/],
      [() => world.stopRecording(), "invalid", /no recording/],
      [() => World.readSnapshot("file.snapshot"), "invalid", /must be a Uint8Array/],
      [() => new World({ tickRate: 0 }), "invalid", /^config: tickRate is 0/],
      [() => new World(60), "syntax", /config/],
      [() => new Runner().answer(7), "invalid", /must be a string/],
    ]) {
      refuses(call, code, message);
    }
    assert.deepEqual(world.snapshot().toBytes(), before);
  });

  test(`${n}D: what has been freed is an error to use`, () => {
    const [world, other, runner] = [drop(dimension), drop(dimension), new Runner()];
    const [past, snapshot] = [world.at(0), world.snapshot()];
    for (const it of [world, world, snapshot, runner]) it[Symbol.dispose]();
    for (const call of [
      () => world.step(),
      () => world.tick,
      () => world.poses(),
      () => past.bodies(),
    ]) {
      refuses(call, "freed", /^the world has been freed$/);
    }
    refuses(() => runner.answer(""), "freed", /freed/);
    for (const call of [
      () => other.restore(snapshot),
      () => snapshot.toBytes(),
      () => new World(snapshot),
    ]) {
      refuses(call, "freed", /^the snapshot has been freed$/);
    }
    const freeing = {
      get bullet() {
        return (other.free(), true);
      },
    };
    refuses(() => other.spawn(3, { locks: {}, shapes: [freeing] }), "freed", /freed/);
  });

  test(`${n}D: freeing makes room under the limit on worlds`, () => {
    const worlds = [];
    refuses(
      () => {
        for (;;) worlds.push(new World());
      },
      "limit",
      /1024/,
    );
    worlds.forEach((world) => world.free());
    assert.equal(new World().tick, 0);
  });
}
