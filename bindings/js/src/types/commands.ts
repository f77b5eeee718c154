import type { BoxlockError } from "../error.js";
import type { Body, BodyChange, Mass } from "./bodies.js";
import type { CharacterMove } from "./characters.js";
import type { Joint, JointChange } from "./joints.js";
import type { AngularLike, Dimension, Id, Only, Pose, VectorLike } from "./math.js";
import type { Shape, ShapeChange } from "./shapes.js";
import type { Vehicle, VehicleControls } from "./vehicles.js";

/** The settings of a world. Peers need the same ones, but for `historyTicks`. */
export interface Config<D extends Dimension> {
  /** The default is 10 along -y. */
  gravity?: VectorLike<D>;
  /** Steps in a second. The default is 60. */
  tickRate?: number;
  /** The default is 4. */
  subSteps?: number;
  /** These three are on by default. */
  sleep?: boolean;
  continuous?: boolean;
  warmStarting?: boolean;
  /** The speed from which a collision is a `hit` event. The default is 1. */
  hitSpeed?: number;
  /** The speed from which bodies bounce. The default is 1. */
  restitutionSpeed?: number;
  /** The default is 400. */
  maxSpeed?: number;
  /** How stiff contacts are, and how fast they push bodies apart. The defaults are 30, 10 and 3. */
  contactHertz?: number;
  contactDampingRatio?: number;
  contactSpeed?: number;
  /** How many ticks it can go back. The default is 3,600, and 0 keeps none. */
  historyTicks?: number;
  /** Each version keeps its bits in every later release. The default is the newest. */
  simulationVersion?: number;
}

export interface Velocity<D extends Dimension> {
  /** That of the centre of mass. */
  linear?: VectorLike<D>;
  angular?: AngularLike<D>;
}

export interface Wind<D extends Dimension> {
  velocity: VectorLike<D>;
  /** The default is 1. */
  drag?: number;
  lift?: number;
  maxSpeed?: Only<3, D, number> | null;
}

export interface Explosion<D extends Dimension> {
  center: VectorLike<D>;
  /** For each metre, or square metre, of a shape that faces it. */
  impulse: number;
  radius: number;
  /** How far beyond the radius it fades out. */
  falloff?: number;
  maskBits?: Id;
}

/** A pull toward a point that fades to nothing at a radius. */
export interface Field<D extends Dimension> {
  center: VectorLike<D>;
  /** The acceleration next to the centre. A negative one pushes away. */
  strength: number;
  radius: number;
}

interface Entity {
  entity: Id;
}

interface ShapeOf extends Entity {
  shapeIndex: number;
}

/** A change to a world, as data. Its one key is the name of the method that does the same. */
export type Command<D extends Dimension> =
  | { spawn: Entity & Body<D> }
  | { remove: Entity }
  | { teleport: Entity & Pose<D> }
  | { setTarget: Entity & Pose<D> }
  | { setVelocity: Entity & Velocity<D> }
  | { configure: Entity & BodyChange<D> }
  | { setMass: Entity & Mass<D> }
  | { resetMass: Entity }
  | { applyForce: Entity & { force: VectorLike<D>; point?: VectorLike<D> } }
  | { applyImpulse: Entity & { impulse: VectorLike<D>; point?: VectorLike<D> } }
  | { applyTorque: Entity & { torque: AngularLike<D> } }
  | { applyAngularImpulse: Entity & { impulse: AngularLike<D> } }
  | { applyWind: Entity & Wind<D> }
  | { addShape: Entity & { shape: Shape<D> } }
  | { removeShape: ShapeOf }
  | { replaceShape: ShapeOf & { shape: Shape<D> } }
  | { configureShape: ShapeOf & ShapeChange<D> }
  | { createJoint: { joint: Id } & Joint<D> }
  | { configureJoint: { joint: Id } & JointChange<D> }
  | { removeJoint: { joint: Id } }
  | { moveCharacter: Entity & CharacterMove<D> }
  | Only<3, D, { setVehicle: Entity & Vehicle }>
  | Only<3, D, { drive: Entity & VehicleControls }>
  | Only<3, D, { removeVehicle: Entity }>
  | { setGravity: { gravity: VectorLike<D> } }
  | { explode: Explosion<D> }
  | { setField: { field: Id } & Field<D> }
  | { removeField: { field: Id } };

/** A scheduled command that was refused when it fell due. */
export interface Skipped<D extends Dimension> {
  tick: number;
  command: Command<D>;
  error: BoxlockError;
}
