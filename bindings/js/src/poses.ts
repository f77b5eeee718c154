import type { Engine } from "./engine.js";

/** The poses of many bodies. The arrays are copies, so they can be kept or sent to a worker. */
export interface Poses {
  entities: BigUint64Array<ArrayBuffer>;
  /** For each body x and y, and in 3D z. */
  positions: Float32Array<ArrayBuffer>;
  /** For each body the cosine and sine of its angle in 2D, and a quaternion's x, y, z and w in 3D. */
  rotations: Float32Array<ArrayBuffer>;
}

/** @internal Reads what wasm/poses.rs wrote. */
export function readPoses(engine: Engine): Poses {
  const { buffer } = engine.output().slice();
  const position = engine.dimension;
  const rotation = position === 2 ? 2 : 4;
  const count = buffer.byteLength / (8 + 4 * (position + rotation));
  return {
    entities: new BigUint64Array(buffer, 0, count),
    positions: new Float32Array(buffer, 8 * count, position * count),
    rotations: new Float32Array(buffer, (8 + 4 * position) * count),
  };
}
