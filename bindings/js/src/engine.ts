// An instance of one of the two WebAssembly modules. Its own side of this is wasm/exchange.rs.

import { BoxlockError } from "./error.js";
import { refusal } from "./json.js";
import type { Dimension } from "./types/math.js";

export type Pointer = number;
/** Zero after a failure. */
type Outcome = number;

/** The functions of wasm/. */
export interface Exports {
  memory: WebAssembly.Memory;
  dimension(): number;
  input(length: number): Outcome;
  output(): Pointer;
  output_length(): number;

  world_new(): Outcome;
  world_free(world: Pointer): void;
  answer(world: Pointer): Outcome;
  step(world: Pointer): Outcome;
  advance(world: Pointer): Outcome;
  tick(world: Pointer): bigint;
  digest(world: Pointer): bigint;
  digest_at(world: Pointer, tick: bigint): Outcome;
  body_count(world: Pointer): number;
  contains(world: Pointer, entity: bigint): number;
  skipped(world: Pointer): Outcome;
  expect_rollback(world: Pointer, expected: number): Outcome;
  set_memory_budget(world: Pointer, bytes: number): Outcome;
  clear_history(world: Pointer): Outcome;

  poses(world: Pointer): Outcome;
  moved_poses(world: Pointer): Outcome;
  smooth(world: Pointer, ...frame: [number, number, number, number]): Outcome;
  smooth_removed(world: Pointer): Outcome;

  snapshot_new(world: Pointer): Outcome;
  snapshot_free(snapshot: Pointer): void;
  snapshot_into(world: Pointer, snapshot: Pointer): Outcome;
  snapshot_tick(snapshot: Pointer): bigint;
  restore(world: Pointer, snapshot: Pointer): Outcome;
  world_from_snapshot(snapshot: Pointer): Outcome;
  snapshot_write(snapshot: Pointer, base: Pointer): Outcome;
  snapshot_read(base: Pointer, maxBytes: number, sceneOnly: number): Outcome;

  record(world: Pointer, states: number): Outcome;
  stop_recording(world: Pointer): Outcome;
  write_last(world: Pointer, seconds: number, states: number): Outcome;
  world_from_replay(): Outcome;
  verify(): Outcome;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Engine {
  readonly dimension: Dimension;
  readonly #exports: Exports;
  #trap: unknown;

  constructor(dimension: Dimension, instance: WebAssembly.Instance) {
    this.dimension = dimension;
    this.#exports = instance.exports as unknown as Exports;
  }

  /** A trap leaves the instance's memory half changed, so nothing may run in it again. */
  get isPoisoned(): boolean {
    return this.#trap !== undefined;
  }

  /** Runs a function that cannot fail. */
  read<T>(call: (wasm: Exports) => T): T {
    try {
      if (!this.isPoisoned) return call(this.#exports);
    } catch (error) {
      if (error instanceof BoxlockError) throw error;
      this.#trap = error;
    }
    const message =
      `the ${this.dimension}D module has stopped, most likely for lack of memory, and its worlds ` +
      "are lost: await init() again to make new ones";
    throw new BoxlockError("poisoned", message, { cause: this.#trap });
  }

  /** Runs a function that can fail, and throws its error. */
  call(call: (wasm: Exports) => Outcome): Pointer {
    const outcome = this.read(call) >>> 0;
    if (outcome !== 0) return outcome;
    const [code = "", ...message] = this.text().split("\n");
    throw refusal(code, message.join("\n"));
  }

  /** Gives the next call its input. */
  write(input: string | Uint8Array): void {
    const bytes = typeof input === "string" ? encoder.encode(input) : input;
    const start = this.call((wasm) => wasm.input(Math.min(bytes.length, 2 ** 32 - 1)));
    new Uint8Array(this.#exports.memory.buffer).set(bytes, start);
  }

  /** The last call's output, which the next overwrites. */
  output(): Uint8Array<ArrayBuffer> {
    const wasm = this.#exports;
    return new Uint8Array(wasm.memory.buffer, wasm.output() >>> 0, wasm.output_length() >>> 0);
  }

  text(): string {
    return decoder.decode(this.output());
  }
}
