import * as check from "./check.js";
import type { Handle } from "./handle.js";
import { History, send } from "./history.js";
import type { Body, BodyChange, Mass } from "./types/bodies.js";
import type { CharacterMove, CharacterState } from "./types/characters.js";
import type * as c from "./types/commands.js";
import type { Joint, JointChange } from "./types/joints.js";
import type { AngularLike, Dimension, Id, Pose, VectorLike } from "./types/math.js";
import type { Shape, ShapeChange } from "./types/shapes.js";
import type { Vehicle, VehicleControls } from "./types/vehicles.js";

/** One method for each command, under that command's name, and no other. */
export class Commands<D extends Dimension> extends History<D> {
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    super(handle);
    this.#handle = handle;
  }

  #send(command: string, keys: object, more: object = {}): object {
    return send(this.#handle, { [command]: { ...check.object(command, more), ...keys } });
  }

  /** Creates a body under an id of your choice. */
  spawn(entity: Id, body: Body<D> = {}): void {
    this.#send("spawn", { entity }, body);
  }

  /** Removes a body and its joints. */
  remove(entity: Id): void {
    this.#send("remove", { entity });
  }

  /** Gives a body another position, rotation or both, and keeps its velocity. */
  teleport(entity: Id, pose: Pose<D>): void {
    this.#send("teleport", { entity }, pose);
  }

  /** Has a kinematic body move to a pose in the next step, and stop there. */
  setTarget(entity: Id, pose: Pose<D>): void {
    this.#send("setTarget", { entity }, pose);
  }

  setVelocity(entity: Id, velocity: c.Velocity<D>): void {
    this.#send("setVelocity", { entity }, velocity);
  }

  /** Changes the settings that are given, and leaves the others. */
  configure(entity: Id, change: BodyChange<D>): void {
    this.#send("configure", { entity }, change);
  }

  /** Gives a body a mass that stands in for that of its shapes. */
  setMass(entity: Id, mass: Mass<D>): void {
    this.#send("setMass", { entity }, mass);
  }

  /** Returns a body to the mass of its shapes. */
  resetMass(entity: Id): void {
    this.#send("resetMass", { entity });
  }

  /** Pushes a body during the next step, at a point of the world or else at its centre of mass. */
  applyForce(entity: Id, force: VectorLike<D>, point?: VectorLike<D>): void {
    this.#send("applyForce", { entity, force, point });
  }

  /** Strikes a body, at a point of the world or else at its centre of mass. */
  applyImpulse(entity: Id, impulse: VectorLike<D>, point?: VectorLike<D>): void {
    this.#send("applyImpulse", { entity, impulse, point });
  }

  /** Turns a body during the next step. */
  applyTorque(entity: Id, torque: AngularLike<D>): void {
    this.#send("applyTorque", { entity, torque });
  }

  applyAngularImpulse(entity: Id, impulse: AngularLike<D>): void {
    this.#send("applyAngularImpulse", { entity, impulse });
  }

  /** Blows on a body during the next step. */
  applyWind(entity: Id, wind: c.Wind<D>): void {
    this.#send("applyWind", { entity }, wind);
  }

  /** Adds a shape to a body, and gives its index. */
  addShape(entity: Id, shape: Shape<D>): number {
    return (this.#send("addShape", { entity, shape }) as { shapeIndex: number }).shapeIndex;
  }

  /** Removes a shape. The others keep their indices. */
  removeShape(entity: Id, shapeIndex: number): void {
    this.#send("removeShape", { entity, shapeIndex });
  }

  replaceShape(entity: Id, shapeIndex: number, shape: Shape<D>): void {
    this.#send("replaceShape", { entity, shapeIndex, shape });
  }

  /** Changes a shape's material or filter. */
  configureShape(entity: Id, shapeIndex: number, change: ShapeChange<D>): void {
    this.#send("configureShape", { entity, shapeIndex }, change);
  }

  /** Creates a joint under an id of your choice. Joints and entities are numbered apart. */
  createJoint(joint: Id, definition: Joint<D>): void {
    this.#send("createJoint", { joint }, definition);
  }

  /** Changes the settings that are given. A `kind` replaces limits, springs and motors as a whole. */
  configureJoint(joint: Id, change: JointChange<D>): void {
    this.#send("configureJoint", { joint }, change);
  }

  removeJoint(joint: Id): void {
    this.#send("removeJoint", { joint });
  }

  /** Walks a kinematic body, which is where it ends up at once, and says what that came to. */
  moveCharacter(entity: Id, motion: CharacterMove<D>): CharacterState<D> {
    return this.#send("moveCharacter", { entity }, motion) as CharacterState<D>;
  }

  /** Puts wheels under a body, or changes those that it has. */
  setVehicle(this: Commands<3>, entity: Id, vehicle: Vehicle): void {
    this.#send("setVehicle", { entity }, vehicle);
  }

  /** Sets a vehicle's controls, which hold until the next call. Any that is left out is released. */
  drive(this: Commands<3>, entity: Id, controls: VehicleControls): void {
    this.#send("drive", { entity }, controls);
  }

  /** Takes the wheels away, and leaves the chassis. */
  removeVehicle(this: Commands<3>, entity: Id): void {
    this.#send("removeVehicle", { entity });
  }

  /** Changes gravity, and wakes every body. */
  setGravity(gravity: VectorLike<D>): void {
    this.#send("setGravity", { gravity });
  }

  explode(explosion: c.Explosion<D>): void {
    this.#send("explode", {}, explosion);
  }

  /** Creates a radial field, or replaces the one with this id. */
  setField(field: Id, definition: c.Field<D>): void {
    this.#send("setField", { field }, definition);
  }

  removeField(field: Id): void {
    this.#send("removeField", { field });
  }
}
