// Each method does what its script operation does in the command line.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { init, World2 } from "boxlock";

import { answers, DIMENSIONS, read } from "./common.mjs";

await init();

const camel = (name) => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
const schema = JSON.parse(read("docs/script.schema.json")).$defs;

/** The keys that each method takes as arguments of their own. An object of the rest follows. */
const ARGUMENTS = {
  applyForce: ["entity", "force", "point"],
  applyImpulse: ["entity", "impulse", "point"],
  applyTorque: ["entity", "torque"],
  applyAngularImpulse: ["entity", "impulse"],
  addShape: ["entity", "shape"],
  replaceShape: ["entity", "shapeIndex", "shape"],
  setGravity: ["gravity"],
  batch: ["commands"],
  schedule: ["tick", "command"],
  unschedule: ["fromTick"],
  state: ["entities"],
  characterFits: ["entity", "geometry"],
  overlapPoint: ["point"],
  overlapShape: ["shape"],
  overlap: ["a", "b"],
  cast: ["moving", "translation", "fixed"],
  distance: ["a", "b"],
};
const LEADING = ["entity", "shapeIndex", "joint", "field", "tick"];
const RENAMED = { batch: "applyAll", state: "bodies", circleSweep: "sweep", save: "snapshot" };

/** JSON with camelCase keys, and with each whole number or bigint as its digits. */
function plain(value) {
  if (typeof value === "bigint" || Number.isInteger(value)) return String(value);
  if (typeof value === "number") return Math.fround(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [camel(key), plain(it)]));
}

const parse = (line) =>
  JSON.parse(line.replace(/(?<=[:[,])\d{16,}(?=[,\]}])/g, '"$&"'), (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).map(([key, it]) => [camel(key), it]))
      : value,
  );

function call(target, line) {
  const [[name, keys]] = Object.entries(line);
  if (name === "at") return call(target.at(keys.tick), keys.query);
  const own = ARGUMENTS[name] ?? LEADING.filter((key) => key in keys);
  const rest = Object.entries(keys).filter(([key]) => !own.includes(key));
  return target[RENAMED[name] ?? name](...own.map((key) => keys[key]), Object.fromEntries(rest));
}

/** Poses in bulk, as a script has them. */
function unpack({ changed, removed }, n) {
  const row = (floats, keys, i) =>
    Object.fromEntries(keys.map((key, j) => [key, floats[keys.length * i + j]]));
  const pose = (entity, i) => ({
    entity,
    position: row(changed.positions, [..."xyz".slice(0, n)], i),
    rotation: row(changed.rotations, n === 2 ? ["cos", "sin"] : [..."xyzw"], i),
  });
  return { changed: Array.from(changed.entities, pose), removed: [...removed] };
}

for (const { n, World } of DIMENSIONS) {
  test(`${n}D: every operation gives the command line's answer through its method`, () => {
    const script = read(`tests/data/scripts/every-operation-${n}d.jsonl`);
    const [header, ...lines] = script
      .split("\n")
      .filter((it) => it.startsWith("{"))
      .map(parse);
    const expected = answers(script).slice(1).map(parse);
    const [world, saved] = [new World(header.config), new Map()];
    for (const [i, line] of lines.entries()) {
      const { tick, digest, at, ...wanted } = expected[i];
      let found;
      if (line.step) {
        found = Array.from(
          { length: line.step.ticks },
          () => (world.step(), world.events()),
        ).flat();
      } else if (line.save) saved.set(line.save.name, world.snapshot());
      else if (line.restore) world.restore(saved.get(line.restore.name));
      else if (line.discard) saved.get(line.discard.name).free();
      else if (line.smooth) found = unpack(world.smooth(line.smooth), n);
      else found = call(world, line);

      const { hit, ...rest } = wanted;
      const values = Object.values(rest);
      const result = hit === false ? null : values.length > 1 ? rest : values[0];
      assert.deepEqual(plain(found), plain(result), JSON.stringify(line));
      assert.deepEqual([world.tick, world.digest], [tick, (at ? null : digest) ?? world.digest]);
    }
  });
}

test("every operation of the script format has a method", () => {
  const groups = [schema.Command, schema.Control, schema.Query];
  const names = groups.flatMap((group) => Object.keys(group.properties)).map(camel);
  const missing = names.filter((name) => !((RENAMED[name] ?? name) in World2.prototype));
  // A snapshot is an object here, which frees itself.
  assert.deepEqual(missing, ["discard"]);
});

test("every key of the script format is in the types", () => {
  const folder = "node_modules/boxlock/dist";
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".d.ts"));
  const types = names.map((name) => readFileSync(`${folder}/${name}`, "utf8")).join();
  const keys = new Set();
  JSON.stringify({ ...schema, Header: {}, Control: {}, Step: {}, Query: {} }, (key, value) => {
    if (key === "properties") Object.keys(value).forEach((name) => keys.add(camel(name)));
    return value;
  });
  const missing = [...keys].filter((key) => !new RegExp(`\\b${key}\\??:`).test(types));
  // These are other spellings of `ball`.
  assert.deepEqual(missing, ["circle", "sphere"]);
});
