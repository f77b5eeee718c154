import type { Spring } from "./joints.js";
import type { Rot3, Vec3, VectorLike } from "./math.js";
import type { Filter } from "./shapes.js";

/** Cast wheels under a 3D body. Strengths are for each kilogram, so any chassis drives the same. */
export interface Vehicle {
  wheels: readonly Wheel[];
  /** In the chassis's frame. The defaults are +z and +y. */
  forward?: VectorLike<3>;
  up?: VectorLike<3>;
  /** What full throttle gives from rest, in m/s². The default is 6. */
  acceleration?: number;
  /** In W/kg. The default is 120. */
  power?: number;
  /** Where the motor stops pushing. The defaults are 50, and 12 in reverse. */
  topSpeed?: number;
  reverseSpeed?: number;
  /** What full brakes give, in m/s². The default is 12. */
  braking?: number;
  /** What slows it while there is no throttle, in m/s². The default is 0.5. */
  coasting?: number;
  /** The air slows it, and presses it down, by these times the square of its speed. */
  drag?: number;
  downforce?: number;
  /** How fast the steering follows its control, in full locks a second. The default is 4. */
  steeringSpeed?: number;
  /** The stiffness of a bar between mirrored wheels, as a share of their springs'. */
  antiRoll?: number;
  /** Where sideways grip acts: at 0 on the ground, and at 1 as high as the centre of mass. */
  rollCenter?: number;
  /** The rate at which pitch and roll decay in the air. */
  airDamping?: number;
  /** These three aids are on by default. */
  antiLock?: boolean;
  tractionControl?: boolean;
  stabilityControl?: boolean;
  /** Which shapes the wheels stand on. The default is the filter of the chassis's first solid shape. */
  filter?: Filter | null;
}

export interface Wheel {
  /** Where its centre is at the top of its travel, in the chassis's frame. */
  position: VectorLike<3>;
  radius: number;
  /** The default is 0.2. */
  width?: number;
  /** How far it can hang down. The default is 0.3. */
  travel?: number;
  /** The default is 1.5 Hz with a damping ratio of 0.5. */
  suspension?: Spring;
  /** How far full lock turns it. The default is 0. */
  steering?: number;
  /** Its parts of the motor's and the brakes' force, against the other wheels'. The default is 1. */
  drive?: number;
  brake?: number;
  /** Whether the handbrake locks it. On by default. */
  handbrake?: boolean;
  /** Its grip is the geometric mean of this and the ground's friction. The default is 2. */
  friction?: number;
  /** How sharply the tyre answers, in m/s² for each radian of slip. The default is 200. */
  stiffness?: number;
}

export interface VehicleControls {
  /** From -1, which is full reverse, to 1. */
  throttle?: number;
  /** From -1, which is full lock to the left, to 1. */
  steering?: number;
  /** From 0 to 1. */
  brake?: number;
  handbrake?: boolean;
}

export interface VehicleState {
  controls: Required<VehicleControls>;
  /** How far the steering has followed its control. */
  steering: number;
  /** Along its forward direction. */
  speed: number;
  /** Whether any wheel has a contact. */
  grounded: boolean;
  wheels: WheelState[];
}

export interface WheelState {
  /** In the world, with its steering and rolling. */
  position: Vec3;
  rotation: Rot3;
  /** How far it hangs below the top of its travel. */
  extension: number;
  steeringAngle: number;
  spin: number;
  contact: WheelContact | null;
}

export interface WheelContact {
  entity: bigint;
  shapeIndex: number;
  materialId: bigint;
  point: Vec3;
  normal: Vec3;
  /** All that the ground pushes the wheel with, and the part of that along the normal. */
  force: Vec3;
  load: number;
  /** How fast the tread moves backward, and the wheel to its right, over the ground. */
  forwardSlip: number;
  sideSlip: number;
  /** Whether the tyre is at the end of its grip. */
  skidding: boolean;
}
