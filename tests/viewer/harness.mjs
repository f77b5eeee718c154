// Makes pages with the command line, and uses them as a person does: by pointer, keys and eye.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

// Only `require` looks in NODE_PATH.
const { chromium } = createRequire(import.meta.url)("playwright-core");

const directory = mkdtempSync(join(tmpdir(), "boxlock-viewer-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(directory, { recursive: true });
});

/** Writes a script whose lines are values or JSON text, and gives its name. */
export function script(name, dimension, lines) {
  const spelt = [{ boxlock: 1, dimension }, ...lines].map((it) =>
    typeof it === "string" ? it : JSON.stringify(it),
  );
  writeFileSync(join(directory, name), spelt.join("\n"));
  return name;
}

export function boxlock(status, ...args) {
  const run = spawnSync(resolve(process.env.BOXLOCK), args, { cwd: directory, encoding: "utf8" });
  assert.equal(run.status, status, run.stderr);
  return run.stdout;
}

class Viewer {
  constructor(page) {
    this.page = page;
  }

  async open(hash = "") {
    await this.page.goto(`${pathToFileURL(join(directory, "page.html"))}${hash}`);
  }

  async view(file, status = 0) {
    boxlock(status, "view", file, "-o", "page.html");
    await this.open();
  }

  /** Waits until what was asked for has been drawn. */
  drawn() {
    return this.page.evaluate(async () => {
      for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    });
  }

  async text(selector) {
    await this.drawn();
    return (await this.page.textContent(selector)).trim();
  }

  async tick() {
    return Number(await this.text("#tick"));
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The pixels whose red, green and blue pass a test: their count and middle, on the page. */
  async find(passes, canvas = "#scene") {
    await this.drawn();
    return this.page.evaluate(`(${measure})(document.querySelector("${canvas}"), ${passes})`);
  }

  /** Whether the scene is what shows at a point of the page. */
  isUncovered({ x, y }) {
    return this.page.evaluate((at) => document.elementFromPoint(...at)?.id === "scene", [x, y]);
  }

  async drag({ x, y }, dx, dy) {
    const { mouse } = this.page;
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + dx, y + dy);
    await mouse.up();
  }

  /** The selected entity, or null. */
  async click({ x, y }) {
    await this.page.mouse.click(x, y);
    await this.drawn();
    return (await this.page.isVisible("#inspector"))
      ? (await this.text("h2")).replace("entity ", "")
      : null;
  }

  /** The inspector's rows, as lists of cells. */
  async rows() {
    await this.drawn();
    return this.page.$$eval("#inspector tr", (rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
    );
  }
}

/** Runs in the page. */
function measure(canvas, passes) {
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  copy.drawImage(canvas, 0, 0);
  const { data, width } = copy.getImageData(0, 0, canvas.width, canvas.height);
  let [count, x, y, light] = [0, 0, 0, 0];
  for (let pixel = 0; pixel < data.length / 4; pixel++) {
    const [r, g, b] = [data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]];
    if (!passes(r, g, b)) continue;
    [count, x, y, light] = [count + 1, x + (pixel % width), y + pixel / width, light + r + g + b];
  }
  const { left, top } = canvas.getBoundingClientRect();
  return { count, x: left + x / count, y: top + y / count, light: light / count };
}

/** A test with a fresh page, which must log no error, open no dialog and fetch nothing. */
export function pageTest(name, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 800, height: 480 }, offline: true });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on(
      "request",
      (request) => request.url().includes("/page.html") || faults.push(request.url()),
    );
    page.on("console", (message) => {
      // A wrong WebGL call is only a warning.
      if (message.type() === "error" || message.text().includes("INVALID_"))
        faults.push(message.text());
    });
    try {
      await body(new Viewer(page));
    } finally {
      const { SCREENSHOTS } = process.env;
      if (SCREENSHOTS) await page.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
      await page.close();
      assert.deepEqual(faults, []);
    }
  });
}
