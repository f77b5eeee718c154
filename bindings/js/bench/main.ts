// Measures the package beside Rapier's deterministic npm builds. Run `./pack`, then `npm run bench`.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { boxlock, type Contender, rapier } from "./contenders.js";
import { pile, pyramid, type Scene } from "./scenes.js";

const ROUNDS = 5;
const STEPS = 120;
/** The contenders take turns of this many steps, so that a busy machine slows both alike. */
const TURN = 10;

/** Milliseconds for each step, and for each reading of the poses. */
interface Times {
  step: number;
  draw: number;
}

function processorTime(work: () => unknown, repeats: number): number {
  const before = process.cpuUsage();
  for (let i = 0; i < repeats; i++) work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

function round(scene: Scene): [Times, Times] {
  const enter = (world: Contender): Times & { world: Contender } => ({ world, step: 0, draw: 0 });
  const [ours, theirs] = [enter(boxlock(scene)), enter(rapier(scene))];
  for (let done = 0; done < STEPS; done += TURN) {
    for (const entry of [ours, theirs]) {
      entry.step +=
        processorTime(() => {
          entry.world.step();
        }, TURN) / STEPS;
      entry.draw += processorTime(() => entry.world.draw(), TURN) / STEPS;
    }
  }
  // A scene that fell apart in one of them would be other work.
  const ratio = ours.world.draw() / theirs.world.draw();
  if (!(ratio > 0.75 && ratio < 1.33)) throw new Error(`the mean heights differ by ${ratio} times`);
  ours.world.free();
  theirs.world.free();
  return [ours, theirs];
}

function row(...cells: (string | number)[]): void {
  console.log(
    `| ${cells.map((it) => (typeof it === "string" ? it : it.toFixed(2))).join(" | ")} |`,
  );
}

row("scene", "bodies", "boxlock, ms", "Rapier, ms", "times Rapier's speed", "with every pose read");
console.log("|---|--:|--:|--:|--:|--:|");
for (const scene of [pyramid(2), pile(2), pyramid(3), pile(3)]) {
  const rounds = Array.from({ length: ROUNDS }, () => round(scene));
  const best = (side: 0 | 1, key: keyof Times): number =>
    Math.min(...rounds.map((it) => it[side][key]));
  const [ours, theirs] = [best(0, "step"), best(1, "step")];
  const drawn = (theirs + best(1, "draw")) / (ours + best(0, "draw"));
  const bodies = scene.bodies.length.toLocaleString("en");
  row(`${scene.dimension}D ${scene.name}`, bodies, ours, theirs, theirs / ours, drawn);
}

function kilobytes(...files: URL[]): string {
  const bytes = gzipSync(Buffer.concat(files.map((file) => readFileSync(file))), { level: 9 });
  return Math.round(bytes.length / 1000).toLocaleString("en");
}

const dist = new URL(".", import.meta.resolve("boxlock"));
const scripts = readdirSync(dist).filter((name) => name.endsWith(".js"));
console.log();
row("gzipped, kB", "boxlock's module and all its JavaScript", "Rapier's module alone");
console.log("|---|--:|--:|");
for (const n of [2, 3]) {
  const theirs = import.meta.resolve(`@dimforge/rapier${n}d-deterministic-compat`);
  const ours = [`boxlock${n}d.wasm`, ...scripts].map((name) => new URL(name, dist));
  row(`${n}D`, kilobytes(...ours), kilobytes(new URL(`rapier_wasm${n}d_bg.wasm`, theirs)));
}
