// The package in headless Chromium: as plain modules, and bundled in the example.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { answers, path, read } from "./common.mjs";

const { chromium } = createRequire(path("bindings/js/package.json"))("playwright-core");
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const server = createServer(({ url }, response) => {
  if (!existsSync(`.${url}`)) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": TYPES[extname(url)] ?? "application/octet-stream" });
  response.end(readFileSync(`.${url}`));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  server.close();
});

/** A page whose clock moves only when it is told to, with its errors and the modules that it fetched. */
async function open(file) {
  const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
  const [errors, modules] = [[], []];
  page.setDefaultTimeout(0);
  page.on("pageerror", (error) => errors.push(error));
  page.on("request", (request) =>
    modules.push(...(/boxlock\dd(?=.*\.wasm$)/.exec(request.url()) ?? [])),
  );
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(`http://127.0.0.1:${server.address().port}/${file}`);
  return { page, errors, modules };
}

for (const n of [2, 3]) {
  test(`${n}D: a page without a bundler gives the native bits, from one module`, async () => {
    const imports = { boxlock: `./node_modules/boxlock/dist/${n}d.js` };
    writeFileSync("plain.html", `<script type="importmap">${JSON.stringify({ imports })}</script>`);
    const script = read(`tests/data/scripts/every-operation-${n}d.jsonl`);
    const expected = answers(script, "--save", "browser.snapshot");
    const resumed = `{"boxlock":1,"dimension":${n}}\n{"step":{"ticks":90}}`;
    const { digest } = JSON.parse(answers(resumed, "--load", "browser.snapshot")[1]);

    const { page, errors, modules } = await open("plain.html");
    const play = async ([script, name]) => {
      const { init, Runner, [name]: World } = await import("boxlock");
      await init();
      const runner = new Runner();
      const bytes = await (await globalThis.fetch("browser.snapshot")).arrayBuffer();
      const world = new World(World.readSnapshot(bytes));
      for (let i = 0; i < 90; i++) world.step();
      return [
        script
          .split("\n")
          .map((line) => runner.answer(line))
          .filter(Boolean),
        world.digest,
      ];
    };
    assert.deepEqual(await page.evaluate(play, [script, `World${n}`]), [expected, digest]);
    assert.deepEqual([errors, modules], [[], [`boxlock${n}d`]]);
  });
}

test("in the bundled example a poke makes the peers differ, and a rollback mends that", async () => {
  const isSource = (file) => !/(node_modules|dist)$/.test(file);
  cpSync(path("bindings/js/example"), "example", { recursive: true, filter: isSource });
  const vite = path("bindings/js/node_modules/vite/bin/vite.js");
  execFileSync(process.execPath, [vite, "build", "example", "--base", "./"]);
  const { page, errors, modules } = await open("example/dist/index.html");

  const shown = (i) => page.evaluate((i) => document.getElementById(`status-${i}`).textContent, i);
  const status = async (i) => {
    const [, predicted, tick, confirmed, at, rollbacks] =
      /predicted (\w+) at tick (\d+)\s+confirmed (\w+) at tick (\d+)\s+rollbacks (\d+)/.exec(
        await shown(i),
      );
    return { predicted, tick: +tick, confirmed, at: +at, rollbacks: +rollbacks };
  };
  const run = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    const [a, b] = [await status(0), await status(1)];
    assert.equal(a.confirmed, b.confirmed);
    assert.equal(await page.textContent("#verdict"), `The digests agree at tick ${a.at}.`);
    return [a, b];
  };
  const poke = async (i) => {
    const { x, y, width, height } = await page.locator(`#world-${i}`).boundingBox();
    await page.mouse.click(x + width * (0.42 + 0.16 * i), y + height * 0.9);
  };
  while (errors.length === 0 && (await shown(0)) === "") await page.clock.runFor(16);
  await page.fill("#delay", "400");
  await page.fill("#loss", "50");

  let [a, b] = await run(1000);
  assert.equal(a.predicted, b.predicted);
  await poke(0);
  [a, b] = await run(250);
  assert.notEqual(a.predicted, b.predicted);
  const pokedBy = a.tick;
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, "two-peers.png") });
  }
  await poke(1);
  [a, b] = await run(2000);
  assert.deepEqual([a.predicted, a.rollbacks, b.rollbacks], [b.predicted, 1, 1]);
  assert.ok(a.at > pokedBy);

  // With nothing getting through both wait, and afterwards they go on.
  await page.fill("#loss", "100");
  const [waiting] = await run(3000);
  assert.equal((await run(500))[0].tick, waiting.tick);
  await page.fill("#loss", "0");
  assert.ok((await run(2000))[0].at > waiting.tick);
  assert.deepEqual([errors, modules], [[], ["boxlock2d"]]);
});
