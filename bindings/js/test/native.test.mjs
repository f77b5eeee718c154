// The same bits as the native build, and files that go both ways.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { init, Runner, verify } from "boxlock";

import { answers, DIMENSIONS, drop, files, native, read, refuses, steps } from "./common.mjs";

await init();

for (const file of [...files("tests/data/scripts", /jsonl$/), ...files("examples", /jsonl$/)]) {
  test(`a Runner answers ${file} as the command line does`, () => {
    const runner = new Runner();
    const lines = read(file).split("\n");
    assert.deepEqual(lines.map((line) => runner.answer(line)).filter(Boolean), answers(read(file)));
    runner.free();
  });
}

test("a Runner counts lines and refuses headers as the command line does", () => {
  const lines = [
    "# a comment",
    "nonsense",
    '{"boxlock":1}',
    '{"boxlock":1,"dimension":4}',
    '{"boxlock":1,"dimension":3,"config":{"tick_rate":0}}',
    '{"boxlock":1,"dimension":2,"config":{"gravity":[1]}}',
    '{"boxlock":1,"dimension":3}',
    '{"remove":{"entity":1}}',
  ];
  const runner = new Runner();
  assert.deepEqual(lines.map((line) => runner.answer(line)).slice(1), answers(lines.join("\n")));
});

for (const file of files("tests/data/replays", /d\.jsonl$/).filter((it) => !/queries/.test(it))) {
  test(`${file} verifies`, () => {
    assert.deepEqual(verify(read(file)), JSON.parse(native(["verify", "-", "--json"], read(file))));
  });
}

for (const dimension of DIMENSIONS) {
  const { n, World, v } = dimension;
  const header = `{"boxlock":1,"dimension":${n}}`;
  const after90 = (snapshot) =>
    JSON.parse(answers(`${header}\n{"step":{"ticks":90}}`, "--load", snapshot)[1]).digest;

  test(`${n}D: a world goes on exactly from the command line's snapshot, and back`, () => {
    const [saved, back] = [`native-${n}.snapshot`, `back-${n}.snapshot`];
    answers(read(`tests/data/scripts/every-operation-${n}d.jsonl`), "--save", saved);
    const snapshot = World.readSnapshot(readFileSync(saved));
    const world = new World(snapshot);
    assert.equal(world.tick, snapshot.tick);
    assert.deepEqual(world.snapshot().toBytes(), new Uint8Array(readFileSync(saved)));
    assert.equal(steps(world, 90), after90(saved));

    writeFileSync(back, world.snapshot().toBytes());
    assert.equal(steps(world, 90), after90(back));
  });

  test(`${n}D: a recording with a rollback verifies natively, plays and seeks`, () => {
    const world = drop(dimension);
    world.record({ states: true });
    steps(world, 40);
    world.rewind(20);
    world.applyImpulse(2, v(1, 0));
    const digest = steps(world, 40);
    const file = world.stopRecording();
    assert.deepEqual(JSON.parse(native(["verify", "-", "--json"], file)), { tick: 60, digest });

    const replay = World.play(file);
    while (replay.advance()) assert.equal(replay.digest, world.digestAt(replay.tick));
    replay.seek(59);
    assert.deepEqual([replay.advance(), replay.advance(), replay.digest], [true, false, digest]);
    assert.deepEqual(replay.poses(), world.poses());

    const last = world.replayOfLast(0.5);
    assert.equal(World.play(last).tick, 30);
    assert.deepEqual(verify(last), { tick: 60, digest });
  });

  test(`${n}D: a replay that differs, or is of the other dimension, is refused`, () => {
    const file = read(`tests/data/replays/version-1-${n}d.jsonl`);
    const forged = file.replace(/(?<="step":{"digest":")\w+/, "0000000000000000");
    refuses(() => verify(forged), "diverged", /^line \d+: diverged at tick 1:/);
    refuses(() => World.play(forged).advance(), "diverged", /at tick 1:/);
    refuses(() => DIMENSIONS[3 - n].World.play(file), "other_dimension", /dimension: is/);
    refuses(() => World.play(header), "invalid", /a script, not a replay file/);
  });
}
