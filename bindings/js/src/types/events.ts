import type { Dimension, Vector } from "./math.js";

/** One shape of one body. */
export interface ShapeRef {
  entity: bigint;
  shapeIndex: number;
  /** In a contact, the segment of a chain or the child of a compound, unless that is 0. */
  part?: number;
}

export interface Pair {
  /** The sensor if there is one, and otherwise the lower side. */
  a: ShapeRef;
  b: ShapeRef;
}

export interface Touch<D extends Dimension> {
  /** In the world. */
  point: Vector<D>;
  /** From `a` toward `b`. */
  normal: Vector<D>;
}

/** Something that a step reported. An end names both sides even if one has been removed. */
export type Event<D extends Dimension> = Pair & { tick: number } & (
    | (Touch<D> & { kind: "begin"; penetration: number; speed: number })
    | (Touch<D> & { kind: "hit"; speed: number })
    | { kind: "end" | "sensor_begin" | "sensor_end" }
    | { kind: "joint_threshold"; joint: bigint }
  );

/** Side `a` is the body that was asked about. */
export interface ContactPoint<D extends Dimension> extends Pair, Touch<D> {
  /** Negative for a gap. */
  penetration: number;
  /** Along the normal over one step. Times the tick rate, it is a force. */
  impulse: number;
}
