// The entry "boxlock/2d", which downloads Box2D alone.

import { load, type Source } from "./load.js";
import type { Snapshot } from "./snapshot.js";
import type { Config } from "./types/commands.js";
import { World } from "./world.js";

export * from "./common.js";

/** Loads the 2D module, from beside this file unless told otherwise. Await it before all else. */
export function init(source?: Source): Promise<void> {
  return load(2, source ?? new URL("./boxlock2d.wasm", import.meta.url));
}

/** A world in the plane, on Box2D. */
export class World2 extends World<2> {
  static readonly dimension = 2;

  /** An empty world with these settings, or the world of a snapshot. */
  constructor(from: Config<2> | Snapshot<2> = {}) {
    super(2, from);
  }
}
