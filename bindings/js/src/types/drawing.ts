import type { Dimension, Id, Vector, VectorLike } from "./math.js";

export interface DrawOptions<D extends Dimension> {
  /** The edges of shapes, and marks for joints. Both are on by default. */
  outlines?: boolean;
  joints?: boolean;
  /** Triangles: the surfaces of shapes in 3D, and their insides in 2D. */
  surfaces?: boolean;
  /** The axis-aligned box around each shape. */
  bounds?: boolean;
  /** A cross and the normal where the last step found bodies touching. */
  contacts?: boolean;
  /** The size of the marks for joints and contacts. The default is 0.2. */
  markSize?: number;
  /** Only these bodies. */
  entities?: Iterable<Id>;
  /** Only what reaches into the box between these two corners. */
  region?: readonly [VectorLike<D>, VectorLike<D>];
  /** Gives each point in the frame of its body, to make a model that is then only moved. */
  local?: boolean;
}

/** What a line or a triangle is part of. Later releases may add styles. */
export type Style =
  | "static"
  | "kinematic"
  | "awake"
  | "asleep"
  | "disabled"
  | "sensor"
  | "bounds"
  | "joint"
  | "contact";

export interface Drawing<D extends Dimension> {
  lines: { entity: bigint; style: Style; points: [Vector<D>, Vector<D>] }[];
  triangles: { entity: bigint; style: Style; points: [Vector<D>, Vector<D>, Vector<D>] }[];
}

/** A frame of the screen. */
export interface Frame {
  /** The share of a tick that has passed since the last step, from 0 to 1. */
  alpha: number;
  /** The time since the last frame. */
  seconds: number;
  /** The seconds in which what is left of a correction halves. The default is 0.05. */
  halfLife?: number;
  /** A correction of more than this many metres is shown at once. The default is 2. */
  maxCorrection?: number;
}
