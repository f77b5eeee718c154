import type { Angular, AngularLike, Dimension, Only, Pose } from "./math.js";
import type { Rotation, Vector, VectorLike } from "./math.js";
import type { Shape } from "./shapes.js";

export type BodyKind = "static" | "kinematic" | "dynamic";

/** The axes that a body cannot move along or turn about. */
export interface Locks<D extends Dimension> {
  linearX?: boolean;
  linearY?: boolean;
  linearZ?: Only<3, D, boolean>;
  angularX?: Only<3, D, boolean>;
  angularY?: Only<3, D, boolean>;
  angularZ?: boolean;
}

type Row = readonly [number, number, number];

export interface Mass<D extends Dimension, V = VectorLike<D>> {
  mass: number;
  /** The centre of mass, in the body's frame. */
  center?: V;
  /** About the centre of mass. The default is zero, which means that nothing turns the body. */
  inertia?: D extends 2 ? number : readonly [Row, Row, Row];
}

/** The settings of a body that can change later. */
export interface BodyChange<D extends Dimension> {
  /** The default is "dynamic". */
  kind?: BodyKind;
  /** Whether it is also kept from passing through bodies that move. */
  bullet?: boolean;
  gravityScale?: number;
  linearDamping?: number;
  angularDamping?: number;
  canSleep?: boolean;
  /** The speed below which it may fall asleep. The default is 0.05. */
  sleepSpeed?: number;
  awake?: boolean;
  /** A disabled body is out of the simulation and of all queries. */
  enabled?: boolean;
  /** Whether radial fields act on it. */
  fields?: boolean;
  locks?: Locks<D>;
}

export interface Body<D extends Dimension> extends BodyChange<D>, Pose<D> {
  linearVelocity?: VectorLike<D>;
  angularVelocity?: AngularLike<D>;
  /** Lifts the limit on its spin, for a wheel. */
  fastRotation?: boolean;
  /** Stands in for the mass of its shapes. */
  mass?: Mass<D> | null;
  /** A shape's index is its place here. */
  shapes?: readonly Shape<D>[];
}

/** Where a body is and how it moves: the state that a digest covers. */
export interface BodyState<D extends Dimension> {
  entity: bigint;
  kind: BodyKind;
  position: Vector<D>;
  rotation: Rotation<D>;
  linearVelocity: Vector<D>;
  angularVelocity: Angular<D>;
  /** False for a sleeping, static or disabled body. */
  awake: boolean;
}
