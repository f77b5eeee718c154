// One player's copy of the game. It guesses that the other player did nothing, and rolls back when
// a packet says otherwise. Packets may be late, lost, repeated or out of order.

import type { Vec2 } from "boxlock/2d";

import { createWorld, poke } from "./game.js";

/** A peer that has guessed this many ticks waits for the other. */
const MAX_GUESSED = 90;

export interface Packet {
  /** The sender's pokes by tick, of all those that it does not know to have arrived. */
  pokes: [number, Vec2][];
  /** It will poke no more before this tick. */
  tick: number;
  /** It has every poke of the receiver's before this tick. */
  heard: number;
}

export class Peer {
  readonly world = createWorld();
  rollbacks = 0;
  /** Where its player has clicked since the last tick. */
  clicked: Vec2 | undefined;

  readonly #own = new Map<number, Vec2>();
  readonly #other = new Map<number, Vec2>();
  /** Both peers must give the pokes of one tick in the same order. */
  readonly #ordered: Map<number, Vec2>[];
  #heard = 0;
  #delivered = 0;

  constructor(isFirst: boolean) {
    this.#ordered = isFirst ? [this.#own, this.#other] : [this.#other, this.#own];
  }

  /** The last tick that rests on no guess, and so will never change. */
  get confirmed(): number {
    return Math.min(this.world.tick, this.#heard);
  }

  /** Plays a tick, and gives the packet to send. */
  advance(): Packet {
    if (this.world.tick - this.#heard < MAX_GUESSED) {
      if (this.clicked) this.#own.set(this.world.tick, this.clicked);
      this.clicked = undefined;
      this.#step();
    }
    const pokes = [...this.#own].filter(([tick]) => tick >= this.#delivered);
    return { pokes, tick: this.world.tick, heard: this.#heard };
  }

  receive(packet: Packet): void {
    const news = packet.pokes.filter(([tick]) => tick >= this.#heard);
    for (const [tick, point] of news) this.#other.set(tick, point);
    this.#heard = Math.max(this.#heard, packet.tick);
    this.#delivered = Math.max(this.#delivered, packet.heard);

    const now = this.world.tick;
    const wrong = Math.min(...news.map(([tick]) => tick));
    if (wrong < now) {
      this.world.rewind(wrong);
      while (this.world.tick < now) this.#step();
      this.rollbacks++;
    }
  }

  #step(): void {
    for (const pokes of this.#ordered) {
      const point = pokes.get(this.world.tick);
      if (point) poke(this.world, point);
    }
    this.world.step();
  }
}
