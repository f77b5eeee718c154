import * as check from "./check.js";
import type { Body, BodyState, Mass } from "./types/bodies.js";
import type { CharacterScope, CharacterState } from "./types/characters.js";
import type { Config, Field } from "./types/commands.js";
import type { Drawing, DrawOptions } from "./types/drawing.js";
import type { ContactPoint, Event, Pair, ShapeRef } from "./types/events.js";
import type { Joint, JointState } from "./types/joints.js";
import type { Dimension, Id, Vector, VectorLike } from "./types/math.js";
import type * as q from "./types/queries.js";
import type { Geometry } from "./types/shapes.js";
import type { Vehicle, VehicleState } from "./types/vehicles.js";

/** Sends one operation of a script, and gives its answer without the tick. */
export type Ask = (operation: string, keys: object) => unknown;

/** All that reads a world and changes nothing. Queries see every command so far, and need no step. */
export class Queries<D extends Dimension> {
  readonly #ask: Ask;

  /** @internal */
  constructor(ask: Ask) {
    this.#ask = ask;
  }

  /** One key of an answer. */
  #get(key: string, operation: string, keys: object = {}): unknown {
    return (this.#ask(operation, keys) as Record<string, unknown>)[key];
  }

  #nearest(operation: string, keys: object): unknown {
    const { hit, ...found } = this.#ask(operation, keys) as { hit: boolean };
    return hit ? found : null;
  }

  /** Where a body is and how it moves. */
  body(entity: Id): BodyState<D> {
    const [body] = this.bodies([entity]) as [BodyState<D>];
    return body;
  }

  /** The same for some bodies or for all, sorted by entity. */
  bodies(entities?: Iterable<Id>): BodyState<D>[] {
    return this.#get("bodies", "state", { entities }) as BodyState<D>[];
  }

  /** The bodies that the last step moved. */
  moved(): BodyState<D>[] {
    return this.#get("bodies", "moved") as BodyState<D>[];
  }

  /** The events of the last step, sorted by pair. Every begin gets exactly one end. */
  events(): Event<D>[] {
    return this.#get("events", "events") as Event<D>[];
  }

  /** The pairs of solid shapes that have begun to touch and not ended. */
  contacts(): Pair[] {
    return this.#get("contacts", "contacts") as Pair[];
  }

  /** The same for sensors, which are side `a`. */
  sensorOverlaps(): Pair[] {
    return this.#get("sensorOverlaps", "sensorOverlaps") as Pair[];
  }

  /** The points at which a body touches others. */
  contactPoints(entity: Id): ContactPoint<D>[] {
    return this.#get("contactPoints", "contactPoints", { entity }) as ContactPoint<D>[];
  }

  /** A definition that would spawn the body as it is now, and the index of each of its shapes. */
  definition(entity: Id): { definition: Required<Body<D>>; shapeIndices: number[] } {
    return this.#ask("definition", { entity }) as ReturnType<this["definition"]>;
  }

  /** The mass that a body is simulated with. It is zero unless the body is dynamic. */
  mass(entity: Id): Required<Mass<D, Vector<D>>> {
    return this.#ask("mass", { entity }) as Required<Mass<D, Vector<D>>>;
  }

  /** What a character's last move came to. */
  character(entity: Id): CharacterState<D> {
    return this.#ask("character", { entity }) as CharacterState<D>;
  }

  /** Whether a character has room for another form where it is, as when it stands up. */
  characterFits(entity: Id, geometry: Geometry<D>, scope: CharacterScope = {}): boolean {
    const keys = { ...check.object("scope", scope), entity, geometry };
    return this.#get("fits", "characterFits", keys) as boolean;
  }

  /** A vehicle's definition. */
  vehicle(entity: Id): Vehicle {
    return this.#get("definition", "vehicle", { entity }) as Vehicle;
  }

  /** Every vehicle, sorted by its chassis. */
  vehicles(): (Vehicle & { entity: bigint })[] {
    return this.#get("vehicles", "vehicles") as (Vehicle & { entity: bigint })[];
  }

  /** A vehicle's controls and speed, and each wheel's pose, contact and slip. */
  vehicleState(entity: Id): VehicleState {
    return this.#ask("vehicleState", { entity }) as VehicleState;
  }

  /** A joint's definition. */
  joint(joint: Id): Joint<D> {
    return this.#get("definition", "joint", { joint }) as Joint<D>;
  }

  /** Every joint, sorted by id. */
  joints(): (Joint<D> & { joint: bigint })[] {
    return this.#get("joints", "joints") as (Joint<D> & { joint: bigint })[];
  }

  /** How a joint stands, and what it bore in the last step. */
  jointState(joint: Id): JointState<D> {
    return this.#ask("jointState", { joint }) as JointState<D>;
  }

  /** Every radial field, sorted by id. */
  fields(): (Field<D> & { field: bigint })[] {
    return this.#get("fields", "fields") as (Field<D> & { field: bigint })[];
  }

  /** The settings, with the gravity that holds now. */
  settings(): Required<Config<D>> {
    return this.#get("config", "settings") as Required<Config<D>>;
  }

  /** Lines and triangles of what really collides, for debugging or to make a body's model from. */
  draw(options: DrawOptions<D> = {}): Drawing<D> {
    return this.#ask("draw", options) as Drawing<D>;
  }

  /** The first shape on a ray. One that starts inside a shape hits it at fraction 0. */
  raycast(ray: q.Ray<D>): q.Hit<D> | null {
    return this.#nearest("raycast", ray) as q.Hit<D> | null;
  }

  /** Every shape on a ray, nearest first. */
  raycastAll(ray: q.Ray<D>): q.Hit<D>[] {
    return this.#get("hits", "raycastAll", ray) as q.Hit<D>[];
  }

  /** The first shape in the way of a moving ball. */
  sweep(ball: q.Sweep<D>): q.Hit<D> | null {
    return this.#nearest("sweep", ball) as q.Hit<D> | null;
  }

  /** Every shape in the way of a moving ball, nearest first. */
  sweepAll(ball: q.Sweep<D>): q.Hit<D>[] {
    return this.#get("hits", "sweepAll", ball) as q.Hit<D>[];
  }

  /** The first shape in the way of a moving convex form. */
  castShape(cast: q.ShapeCast<D>): q.Hit<D> | null {
    return this.#nearest("castShape", cast) as q.Hit<D> | null;
  }

  /** Every shape in the way of a moving convex form, nearest first. */
  castShapeAll(cast: q.ShapeCast<D>): q.Hit<D>[] {
    return this.#get("hits", "castShapeAll", cast) as q.Hit<D>[];
  }

  /** The shapes that reach into a box along the axes, sorted. */
  overlapAabb(box: q.Scope & { min: VectorLike<D>; max: VectorLike<D> }): ShapeRef[] {
    return this.#get("hits", "overlapAabb", box) as ShapeRef[];
  }

  /** The shapes that hold a point, sorted. */
  overlapPoint(point: VectorLike<D>, scope: q.Scope = {}): ShapeRef[] {
    const keys = { ...check.object("scope", scope), point };
    return this.#get("hits", "overlapPoint", keys) as ShapeRef[];
  }

  /** The shapes that overlap a convex form, sorted. */
  overlapShape(shape: q.Placed<D>, scope: q.Scope = {}): ShapeRef[] {
    const keys = { ...check.object("scope", scope), shape };
    return this.#get("hits", "overlapShape", keys) as ShapeRef[];
  }

  /** The shapes that overlap a capsule, each with its distance from the start, nearest first. */
  overlapCapsule(capsule: Omit<q.Sweep<D>, "maxFraction">): q.CapsuleHit[] {
    return this.#get("hits", "overlapCapsule", capsule) as q.CapsuleHit[];
  }

  /** Whether two forms overlap. This does not look at the world. */
  overlap(a: q.Placed<D>, b: q.Placed<D>): boolean {
    return this.#get("overlap", "overlap", { a, b }) as boolean;
  }

  /** Where one form meets another as it moves. This does not look at the world. */
  cast(moving: q.Placed<D>, translation: VectorLike<D>, fixed: q.Placed<D>): q.Impact<D> | null {
    return this.#nearest("cast", { moving, translation, fixed }) as q.Impact<D> | null;
  }

  /** How far apart two forms are. This does not look at the world. */
  distance(a: q.Placed<D>, b: q.Placed<D>): q.Separation<D> {
    return this.#ask("distance", { a, b }) as q.Separation<D>;
  }
}
