// Stands in for a WebRTC data channel or a WebSocket, in one direction.

export class Link<T> {
  #inFlight: { due: number; text: string }[] = [];
  #seed: number;

  constructor(seed: number) {
    this.#seed = seed;
  }

  /** Times are in ticks. The delay varies by a fifth, so packets overtake each other. */
  send(packet: T, now: number, delay: number, loss: number): void {
    if (this.#random() < loss) return;
    const due = now + delay * (0.8 + 0.4 * this.#random());
    this.#inFlight.push({ due, text: JSON.stringify(packet) });
  }

  arrived(now: number): T[] {
    const arrived = this.#inFlight.filter(({ due }) => due <= now);
    this.#inFlight = this.#inFlight.filter(({ due }) => due > now);
    return arrived.map(({ text }) => JSON.parse(text) as T);
  }

  /** Seeded, so that the same clicks give the same run. */
  #random(): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return this.#seed / 2 ** 32;
  }
}
