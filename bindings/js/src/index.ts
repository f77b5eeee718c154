// The entry "boxlock", which has both dimensions.

import { init as init2 } from "./2d.js";
import { init as init3 } from "./3d.js";
import * as check from "./check.js";
import type { Source } from "./load.js";

export { World2 } from "./2d.js";
export { World3 } from "./3d.js";
export * from "./common.js";

/** Loads both modules, from beside this file unless told otherwise. Await it before all else. */
export async function init(sources: { "2d"?: Source; "3d"?: Source } = {}): Promise<void> {
  check.options(sources, "2d", "3d");
  await Promise.all([init2(sources["2d"]), init3(sources["3d"])]);
}
