/// <reference lib="esnext.disposable" preserve="true" />

import * as check from "./check.js";
import type { ErrorCode } from "./error.js";
import { Handle } from "./handle.js";
import { decode, encode, refusal } from "./json.js";
import { type Poses, readPoses } from "./poses.js";
import { Queries } from "./queries.js";
import { Snapshot } from "./snapshot.js";
import type { Frame } from "./types/drawing.js";
import type { Dimension, Id } from "./types/math.js";

/** A checksum of the tick and of every body's state, as 16 hexadecimal digits. */
export type Digest = string;

/** @internal Sends one line of a script, and gives its answer or throws its error. */
export function send(handle: Handle, line: object): object {
  const answer = decode(handle.answer(encode(line, handle.engine.dimension)));
  const { tick: _tick, at: _at, error, ...rest } = answer as Answer;
  if (error) throw refusal(error.code, error.message);
  return rest;
}

interface Answer {
  tick: number;
  at?: number;
  error?: { code: ErrorCode; message: string };
}

/** What a world and a replay share: the present to read, and a past to move in. */
export class History<D extends Dimension> extends Queries<D> {
  readonly dimension: D;
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    super((operation, keys) => send(handle, { [operation]: keys }));
    this.#handle = handle;
    this.dimension = handle.engine.dimension as D;
  }

  /** The number of steps completed. */
  get tick(): number {
    return Number(this.#handle.read((wasm, world) => wasm.tick(world)));
  }

  /** The same on every machine for the same commands, and in Rust, C and the command line. */
  get digest(): Digest {
    const bits = this.#handle.read((wasm, world) => wasm.digest(world));
    return BigInt.asUintN(64, bits).toString(16).padStart(16, "0");
  }

  get bodyCount(): number {
    return this.#handle.read((wasm, world) => wasm.body_count(world));
  }

  /** Whether a body has this id. */
  contains(entity: Id): boolean {
    const id = check.id("entity", entity);
    return this.#handle.read((wasm, world) => wasm.contains(world, id)) !== 0;
  }

  /** The pose of every body, sorted by entity. */
  poses(): Poses {
    return readPoses(this.#handle.call((wasm, world) => wasm.poses(world)));
  }

  /** The poses of the bodies that the last step moved. */
  movedPoses(): Poses {
    return readPoses(this.#handle.call((wasm, world) => wasm.moved_poses(world)));
  }

  /**
   * Says where to draw bodies in a frame: between their last two ticks, and with a rollback's
   * correction spread over the frames that follow. Call it once after each frame's steps. It gives
   * the bodies that are new or drawn elsewhere than in the last call, for any reason, and those gone.
   */
  smooth(frame: Frame): { changed: Poses; removed: BigUint64Array<ArrayBuffer> } {
    const given = check.options(frame, "alpha", "seconds", "halfLife", "maxCorrection");
    const optional = (key: "halfLife" | "maxCorrection"): number =>
      given[key] === undefined ? NaN : check.real(key, given[key]);
    const timing = [
      check.real("alpha", given.alpha),
      check.real("seconds", given.seconds),
    ] as const;
    const blend = [optional("halfLife"), optional("maxCorrection")] as const;
    const changed = readPoses(
      this.#handle.call((wasm, world) => wasm.smooth(world, ...timing, ...blend)),
    );
    const gone = this.#handle.call((wasm, world) => wasm.smooth_removed(world)).output();
    return { changed, removed: new BigUint64Array(gone.slice().buffer) };
  }

  /** The ticks that can be reached. The setting `historyTicks` says how far back they go. */
  history(): { first: number; last: number } {
    const { first, last } = send(this.#handle, { history: {} }) as { first: number; last: number };
    return { first, last };
  }

  /** The digest that a tick of the history had. */
  digestAt(tick: number): Digest {
    const wanted = BigInt(check.count("tick", tick));
    return this.#handle.call((wasm, world) => wasm.digest_at(world, wanted)).text();
  }

  /** Answers queries as of a tick of the history, for lag compensation. The present stays as it is. */
  at(tick: number): Queries<D> {
    return new Queries((operation, keys) =>
      send(this.#handle, { at: { tick, query: { [operation]: keys } } }),
    );
  }

  /** Moves back or forward, and keeps the recorded future. The first new command drops that. */
  seek(tick: number): void {
    send(this.#handle, { seek: { tick } });
  }

  /** Saves this very moment. Given an old snapshot, it saves over that one and reuses its memory. */
  snapshot(into?: Snapshot<D>): Snapshot<D> {
    const world = this.#handle;
    if (into === undefined) {
      return new Snapshot(
        new Handle(world.engine, "snapshot", (wasm) => wasm.snapshot_new(world.pointer)),
      );
    }
    const old = Snapshot.handleOf("into", into, world.engine);
    world.call((wasm, self) => wasm.snapshot_into(self, old.pointer));
    return into;
  }

  /** Gives its memory back at once. Any later use is an error. Its snapshots stay usable. */
  free(): void {
    this.#handle.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
