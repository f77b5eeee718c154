import type { Dimension, Id, Only, Points, RotationLike, VectorLike } from "./math.js";

type Indices = readonly number[] | Uint8Array | Uint16Array | Uint32Array;

/** What a shape looks like, in its body's frame. It has one key, as in `{ ball: { radius: 1 } }`. */
export type Geometry<D extends Dimension> =
  | { ball: { radius: number; center?: VectorLike<D> } }
  | { box: Box<D> }
  | { capsule: { a: VectorLike<D>; b: VectorLike<D>; radius: number } }
  | { hull: Hull<D> }
  | Only<2, D, { segment: { a: VectorLike<2>; b: VectorLike<2> } } | { chain: Chain }>
  | Only<3, D, { cylinder: Cylinder } | { mesh: Mesh } | { heightField: HeightField }>
  | Only<3, D, { compound: { children: readonly Geometry<3>[] } }>;

export interface Box<D extends Dimension> {
  halfExtents: VectorLike<D>;
  center?: VectorLike<D>;
  rotation?: RotationLike<D>;
  /** Rounds its corners. */
  radius?: Only<2, D, number>;
}

/** The smallest convex form around some points. In 2D at most 8 of them can be corners. */
export interface Hull<D extends Dimension> {
  points: Points<D>;
  /** Rounds its corners. */
  radius?: Only<2, D, number>;
}

/** A line of ground, which is solid from the right of its direction. */
export interface Chain {
  points: Points<2>;
  closed?: boolean;
  /** The material of each segment. */
  materialIndices?: Indices;
}

export interface Cylinder {
  halfHeight: number;
  radius: number;
  center?: VectorLike<3>;
  rotation?: RotationLike<3>;
  /** The default is 24. */
  sides?: number;
}

/** Triangles for a level. A mesh that moves falls through other meshes, so give a prop hulls. */
export interface Mesh {
  vertices: Points<3>;
  /** Counter-clockwise as seen from outside. A typed array has all the indices in a row. */
  triangles: readonly (readonly [number, number, number])[] | Uint16Array | Uint32Array;
  /** The material of each triangle. */
  materialIndices?: Indices;
  /** Whether vertices at one place count as one. */
  welded?: boolean;
  /** Whether its search tree is split at the median. */
  medianSplit?: boolean;
}

export interface HeightField {
  columns: number;
  /** Row by row. */
  heights: readonly number[] | Float32Array | Float64Array;
  scale?: VectorLike<3>;
  /** The numbers of the cells that are left out. */
  holes?: Indices;
  /** The material of each cell. */
  materialIndices?: Indices;
  /** The lowest and highest height that it can hold. Tiles that must meet need the same. */
  range?: readonly [number, number] | null;
}

export interface Material<D extends Dimension> {
  /** The default is 0.6. */
  friction?: number;
  restitution?: number;
  rollingResistance?: number;
  /** That of a conveyor belt: a speed along the surface in 2D, and a vector in 3D. */
  surfaceVelocity?: D extends 2 ? number : VectorLike<3>;
  /** A number of your own, which a cast's hit gives back. */
  materialId?: Id;
}

/** Two shapes collide if each one's category is in the other's mask. */
export interface Filter {
  /** The default is 1. */
  categoryBits?: Id;
  /** The default is every bit. */
  maskBits?: Id;
  /** Shapes of one positive group always collide, and those of one negative group never do. */
  group?: number;
}

/** One part of a body. Its own material is number 0. */
export interface Shape<D extends Dimension> extends Material<D> {
  geometry: Geometry<D>;
  /** The default is 1. */
  density?: number;
  /** Materials 1, 2 and so on, for a geometry's `materialIndices`. */
  extraMaterials?: readonly Material<D>[];
  /** Whether it only reports what enters and leaves it. */
  sensor?: boolean;
  filter?: Filter;
  /** Makes it a one-way platform, which is solid only from the side that this points to. */
  oneWay?: VectorLike<D> | null;
  /** Each kind of event is on by default. */
  contactEvents?: boolean;
  hitEvents?: boolean;
  sensorEvents?: boolean;
}

export interface ShapeChange<D extends Dimension> extends Material<D> {
  density?: number;
  filter?: Filter;
  /** Which of the shape's materials changes. The default is 0. */
  materialIndex?: number;
}
