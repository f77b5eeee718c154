export type Dimension = 2 | 3;

/**
 * An id or a mask, of 64 bits. Give a bigint, or a number up to `Number.MAX_SAFE_INTEGER`. It always
 * comes back as a bigint.
 */
export type Id = number | bigint;

export interface Vec2 {
  x: number;
  y: number;
}

export interface Vec3 extends Vec2 {
  z: number;
}

export interface Rot2 {
  cos: number;
  sin: number;
}

/** A quaternion of length 1. */
export interface Rot3 extends Vec3 {
  w: number;
}

export type Vector<D extends Dimension> = D extends 2 ? Vec2 : Vec3;
export type Rotation<D extends Dimension> = D extends 2 ? Rot2 : Rot3;
/** A spin or a torque. */
export type Angular<D extends Dimension> = D extends 2 ? number : Vec3;

type Floats = Float32Array | Float64Array;

/** A vector as it may be given. */
export type VectorLike<D extends Dimension> =
  | Vector<D>
  | Floats
  | (D extends 2 ? readonly [number, number] : readonly [number, number, number]);

/** An angle in 2D. In 3D a quaternion, an angle about an axis, or the x and z of a heading. */
export type RotationLike<D extends Dimension> = D extends 2
  ? number | Rot2
  : | Rot3
    | Floats
    | readonly [number, number, number, number]
    | { axis: VectorLike<3>; angle: number }
    | { heading: VectorLike<2> };

export type AngularLike<D extends Dimension> = D extends 2 ? number : VectorLike<3>;

/** A list of vectors, or a typed array of all their components in a row. */
export type Points<D extends Dimension> = readonly VectorLike<D>[] | Floats;

export interface Pose<D extends Dimension> {
  position?: VectorLike<D>;
  rotation?: RotationLike<D>;
}

/** `T` in dimension `In`, and nothing in the other. */
export type Only<In extends Dimension, D extends Dimension, T> = D extends In ? T : never;
