import type { Dimension, Id, Pose, Vector, VectorLike } from "./math.js";
import type { Geometry } from "./shapes.js";

/** A key that is left out is zero or false, so an empty filter matches nothing. */
export interface QueryFilter {
  categoryBits?: Id;
  maskBits?: Id;
  includeSensors?: boolean;
}

/** Which shapes a query sees. The default is every layer, without sensors. */
export interface Scope {
  filter?: QueryFilter;
  /** Entities to pass over. */
  exclude?: Iterable<Id>;
}

/** A convex form at a pose in the world. */
export interface Placed<D extends Dimension> extends Pose<D> {
  geometry: Geometry<D>;
}

export interface Ray<D extends Dimension> extends Scope {
  origin: VectorLike<D>;
  end: VectorLike<D>;
}

export interface Sweep<D extends Dimension> extends Scope {
  start: VectorLike<D>;
  end: VectorLike<D>;
  radius: number;
  /** How much of the way to look along. The default is all of it. */
  maxFraction?: number;
}

export interface ShapeCast<D extends Dimension> extends Scope {
  shape: Placed<D>;
  translation: VectorLike<D>;
}

export interface Impact<D extends Dimension> {
  /** In the world. */
  point: Vector<D>;
  /** Out of what was hit, or zero if the cast began inside it. */
  normal: Vector<D>;
  /** How far along the whole way, from 0 to 1. */
  fraction: number;
}

export interface Hit<D extends Dimension> extends Impact<D> {
  entity: bigint;
  shapeIndex: number;
  /** That of the surface there, unless it is 0. */
  materialId?: bigint;
}

export interface CapsuleHit {
  entity: bigint;
  shapeIndex: number;
  /** From the capsule's start to the nearest point of the shape. */
  distance: number;
}

export interface Separation<D extends Dimension> {
  /** It is 0 if they overlap. */
  distance: number;
  pointA: Vector<D>;
  pointB: Vector<D>;
  /** From the first form toward the second. */
  normal: Vector<D>;
}
