// Loading, which needs a process in which nothing has been loaded yet, and the package's size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { init, Runner, World2 } from "boxlock/2d";
import { init as init3, World3 } from "boxlock/3d";

import { refuses } from "./common.mjs";

const dist = (name) => readFileSync(`node_modules/boxlock/dist/${name}`);

test("each dimension is loaded by itself, from any source", async () => {
  refuses(() => new World2(), "not_loaded", /await init\(\) from "boxlock\/2d"/);
  refuses(() => new Runner(), "not_loaded", /await init\(\)/);
  for (const [source, message] of [
    [new URL("missing.wasm", import.meta.url), /boxlock2d.wasm: ENOENT/],
    [new Response("", { status: 404 }), /status 404/],
    [new Response("<html>"), /magic word/],
    [dist("boxlock3d.wasm"), /another module/],
  ]) {
    await assert.rejects(init(source), { code: "not_loaded", message });
  }

  await Promise.all([init(), init()]);
  const world = new World2();
  await init();
  assert.equal(new World2(world.snapshot()).tick, 0);
  refuses(() => new World3(), "not_loaded", /boxlock\/3d/);
  assert.match(new Runner().answer('{"boxlock":1,"dimension":3}'), /other_dimension/);

  await init3(new Response(dist("boxlock3d.wasm")));
  assert.equal(new World3().dimension, 3);
});

test("running out of memory is an error, after which init() gives a new module", () => {
  const program = `
    import { init, World2 } from "boxlock/2d";
    await init();
    const world = new World2();
    const code = (call) => { try { call(); } catch (error) { return error.code; } };
    const shapes = [{ geometry: { ball: { radius: 1 } } }];
    const fill = () => { for (let i = 0; ; i++) world.spawn(i, { position: [i / 4, 0], shapes }); };
    const codes = [code(fill), code(() => new World2())];
    await init();
    console.log(...codes, code(() => world.tick), code(() => world.free()), new World2().tick);`;
  const options = ["--wasm-max-mem-pages=300", "--input-type=module", "--eval", program];
  const printed = execFileSync(process.execPath, options, { encoding: "utf8" });
  assert.equal(printed, "poisoned poisoned poisoned undefined 0\n");
});

test("a world that was forgotten is freed with the garbage", () => {
  const program = `
    import { init, World2 } from "boxlock/2d";
    await init();
    let made = 0;
    for (; made < 3000; made++) {
      new World2();
      if (made % 100 === 0) await new Promise((done) => (gc(), setImmediate(done)));
    }
    console.log(made);`;
  const options = ["--expose-gc", "--input-type=module", "--eval", program];
  assert.equal(execFileSync(process.execPath, options, { encoding: "utf8" }), "3000\n");
});

// The sizes are those of Rapier's deterministic modules, without their JavaScript.
for (const [n, rapier] of [
  [2, 562e3],
  [3, 1173e3],
]) {
  test(`${n}D is a smaller download than Rapier's`, () => {
    const scripts = readdirSync("node_modules/boxlock/dist").filter((name) => name.endsWith(".js"));
    const size = gzipSync(Buffer.concat([`boxlock${n}d.wasm`, ...scripts].map(dist))).length;
    assert.ok(size < rapier, `${size} bytes`);
  });
}
