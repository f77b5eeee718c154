import * as check from "./check.js";
import type { Engine } from "./engine.js";
import { BoxlockError } from "./error.js";
import { Handle } from "./handle.js";
import { type Digest, History } from "./history.js";
import { loadedEngines } from "./load.js";
import type { Dimension } from "./types/math.js";

function write(engine: Engine, file: string): void {
  if (typeof file !== "string") throw check.wrong("file", file, "the text of a replay file");
  engine.write(file);
}

/** A replay file that is played a tick at a time. It is read like a world, and can seek. */
export class Replay<D extends Dimension> extends History<D> {
  readonly #handle: Handle;

  /** @internal */
  constructor(engine: Engine, file: string) {
    write(engine, file);
    const handle = new Handle(engine, "world", (wasm) => wasm.world_from_replay());
    super(handle);
    this.#handle = handle;
  }

  /** Plays the next tick, or gives false at the end. A digest that differs throws `diverged`. */
  advance(): boolean {
    const before = this.tick;
    this.#handle.call((wasm, world) => wasm.advance(world));
    return this.tick > before;
  }
}

/**
 * Plays a replay file of any dimension that has been loaded, checks every digest, and says where it
 * ends. The first tick that differs throws `diverged`.
 */
export function verify(file: string): { tick: number; digest: Digest } {
  let refused: unknown;
  for (const engine of loadedEngines()) {
    try {
      write(engine, file);
      engine.call((wasm) => wasm.verify());
      const [tick, digest = ""] = engine.text().split(" ");
      return { tick: Number(tick), digest };
    } catch (error) {
      if (!(error instanceof BoxlockError) || error.code !== "other_dimension") throw error;
      refused = error;
    }
  }
  throw refused;
}
