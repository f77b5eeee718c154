// The entry "boxlock/3d", which downloads Box3D alone.

import { load, type Source } from "./load.js";
import type { Snapshot } from "./snapshot.js";
import type { Config } from "./types/commands.js";
import { World } from "./world.js";

export * from "./common.js";

/** Loads the 3D module, from beside this file unless told otherwise. Await it before all else. */
export function init(source?: Source): Promise<void> {
  return load(3, source ?? new URL("./boxlock3d.wasm", import.meta.url));
}

/** A world in space, on Box3D. */
export class World3 extends World<3> {
  static readonly dimension = 3;

  /** An empty world with these settings, or the world of a snapshot. */
  constructor(from: Config<3> | Snapshot<3> = {}) {
    super(3, from);
  }
}
