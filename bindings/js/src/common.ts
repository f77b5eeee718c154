// What every entry exports.

export type { Bytes } from "./check.js";
export { BoxlockError, type ErrorCode } from "./error.js";
export type { Digest, History } from "./history.js";
export type { Source } from "./load.js";
export type { Poses } from "./poses.js";
export type { Queries } from "./queries.js";
export { type Replay, verify } from "./replay.js";
export { Runner } from "./runner.js";
export type { ReadOptions, Snapshot, WriteOptions } from "./snapshot.js";
export type * from "./types/bodies.js";
export type * from "./types/characters.js";
export type * from "./types/commands.js";
export type * from "./types/drawing.js";
export type * from "./types/events.js";
export type * from "./types/joints.js";
export type * from "./types/math.js";
export type * from "./types/queries.js";
export type * from "./types/shapes.js";
export type * from "./types/vehicles.js";
export type { RecordOptions, World } from "./world.js";
