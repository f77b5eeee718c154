import type { ShapeRef } from "./events.js";
import type { Dimension, Id, Vector, VectorLike } from "./math.js";
import type { QueryFilter } from "./queries.js";

/** What a character meets. */
export interface CharacterScope {
  /** The default is what its own shape's filter meets. */
  filter?: QueryFilter | null;
  /** Entities that it walks through. */
  exclude?: Iterable<Id>;
}

/** One move of a kinematic body with a capsule or, in 2D, a box. */
export interface CharacterMove<D extends Dimension> extends CharacterScope {
  /** How far it tries to go. Gravity is yours to add. */
  translation: VectorLike<D>;
  /** The default is +y. */
  up?: VectorLike<D>;
  /** The steepest slope that counts as ground. The default is 50°. */
  maxSlope?: number;
  /** How far it is pulled down to stay on ground that falls away. */
  snap?: number;
  /** The highest ledge that it walks onto. */
  stepHeight?: number;
  /** Whether it goes as far along a slope as it would on the flat. */
  keepSpeed?: boolean;
  /** With one, it pushes, weighs on and is shoved by dynamic bodies. Without, it is immovable. */
  mass?: number | null;
  /** The most that it pushes with, in newtons. The default is 10 for each kilogram. */
  strength?: number | null;
  /** Whether it moves and turns with what it stands on. */
  carry?: boolean;
  /** Whether it ignores one-way platforms in this move. */
  dropThrough?: boolean;
}

export interface CharacterState<D extends Dimension> {
  /** How far it really went. */
  translation: Vector<D>;
  grounded: boolean;
  /** The shape that it stands on. */
  ground: ShapeRef | null;
  groundNormal: Vector<D>;
  /** How that shape's surface moves under it. */
  groundVelocity: Vector<D>;
  /** How far it went, and was carried or shoved, over one tick. */
  velocity: Vector<D>;
  /** Whether no free place is left for it. */
  crushed: boolean;
  /** What it ran into. A normal points toward the character, so a ceiling's points down. */
  hits: { shape: ShapeRef; point: Vector<D>; normal: Vector<D> }[];
}
