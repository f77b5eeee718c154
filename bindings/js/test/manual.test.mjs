// The types as a user's compiler sees them, and the README's examples.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { path } from "./common.mjs";

function node(...args) {
  const run = spawnSync(process.execPath, args, { encoding: "utf8" });
  assert.equal(run.status, 0, run.stdout + run.stderr);
  return run.stdout;
}

test("the types accept and refuse what they should, and the README's examples run", () => {
  const readme = readFileSync("node_modules/boxlock/README.md", "utf8");
  const blocks = [...readme.matchAll(/^```ts\n(.*?)^```/gms)].map((block) => block[1]);
  writeFileSync("readme.ts", blocks.join("\n"));
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  node(path("bindings/js/node_modules/typescript/bin/tsc"), ...options, "readme.ts", "typing.ts");
  const height = Number(/rests at (\S+)/.exec(node("readme.js"))[1]);
  assert.ok(Math.abs(height - 1) < 0.005, `${height}`);
});
