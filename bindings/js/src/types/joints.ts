import type { Angular, AngularLike, Dimension, Id, Only, Pose } from "./math.js";
import type { RotationLike, Vector, VectorLike } from "./math.js";

export interface Limit {
  lower: number;
  upper: number;
}

export interface Spring {
  hertz: number;
  dampingRatio?: number;
}

export interface ForceMotor {
  speed?: number;
  maxForce: number;
}

export interface TorqueMotor {
  speed?: number;
  maxTorque: number;
}

/** It has one key, as in `{ weld: {} }`. Giving a limit, a spring or a motor turns it on. */
export type JointKind<D extends Dimension> =
  | { distance: DistanceJoint }
  | { revolute: RevoluteJoint }
  | { prismatic: PrismaticJoint }
  | { weld: { linearSpring?: Spring | null; angularSpring?: Spring | null } }
  | { wheel: WheelJoint<D> }
  | { motor: MotorJoint<D> }
  | { filter: Record<string, never> }
  | Only<3, D, { spherical: SphericalJoint }>
  | Only<3, D, { parallel: { spring?: Spring; maxTorque?: number } }>;

export interface DistanceJoint {
  /** The default is 1. */
  length?: number;
  limit?: Limit | null;
  spring?: Spring | null;
  springForce?: Limit | null;
  motor?: ForceMotor | null;
}

/** A hinge. In 3D it turns about the frames' z. */
export interface RevoluteJoint {
  limit?: Limit | null;
  spring?: Spring | null;
  targetAngle?: number;
  motor?: TorqueMotor | null;
}

/** It slides along the frames' x. */
export interface PrismaticJoint {
  limit?: Limit | null;
  spring?: Spring | null;
  targetTranslation?: number;
  motor?: ForceMotor | null;
}

export interface WheelJoint<D extends Dimension> {
  limit?: Limit | null;
  /** The default is 1 Hz with a damping ratio of 0.7, and `null` is none. */
  spring?: Spring | null;
  motor?: TorqueMotor | null;
  steering?: Only<3, D, Steering> | null;
}

export interface Steering {
  spring: Spring;
  maxTorque: number;
  targetAngle?: number;
  limit?: Limit | null;
}

/** It drives one body's velocity or pose against the other's. */
export interface MotorJoint<D extends Dimension> {
  linearVelocity?: VectorLike<D>;
  maxForce?: number;
  angularVelocity?: AngularLike<D>;
  maxTorque?: number;
  linearSpring?: Spring | null;
  maxSpringForce?: number;
  angularSpring?: Spring | null;
  maxSpringTorque?: number;
}

/** A ball joint. */
export interface SphericalJoint {
  /** The widest angle between the frames' z axes. */
  coneLimit?: number | null;
  twistLimit?: Limit | null;
  spring?: Spring | null;
  targetRotation?: RotationLike<3>;
  motor?: { velocity?: VectorLike<3>; maxTorque: number } | null;
}

export interface JointChange<D extends Dimension> {
  kind?: JointKind<D>;
  /** Where it holds each body, in that body's frame. */
  frameA?: Pose<D>;
  frameB?: Pose<D>;
  collideConnected?: boolean;
  constraintHertz?: number;
  constraintDampingRatio?: number;
  /** The load from which it reports a `joint_threshold` event. */
  forceThreshold?: number;
  torqueThreshold?: number;
}

export interface Joint<D extends Dimension> extends JointChange<D> {
  entityA: Id;
  entityB: Id;
  kind: JointKind<D>;
}

export interface JointState<D extends Dimension> {
  /** On the second body. */
  force: Vector<D>;
  torque: Angular<D>;
  /** A revolute joint's angle, a spherical one's twist or a 3D wheel's steering. */
  angle: number;
  /** A prismatic joint's travel or a distance joint's length. */
  translation: number;
}
