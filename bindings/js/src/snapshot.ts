/// <reference lib="esnext.disposable" preserve="true" />

import * as check from "./check.js";
import type { Engine } from "./engine.js";
import { BoxlockError } from "./error.js";
import { Handle } from "./handle.js";
import type { Dimension } from "./types/math.js";

export interface WriteOptions<D extends Dimension> {
  /** A snapshot that both sides have, such as the level at tick 0. The bytes hold only what differs. */
  base?: Snapshot<D>;
}

export interface ReadOptions<D extends Dimension> extends WriteOptions<D> {
  /** Refuses bytes that unpack to more than this. The default is 128 MB. */
  maxBytes?: number;
  /** Reads the definitions, poses and velocities alone. The world is then close, but not the same. */
  sceneOnly?: boolean;
}

/**
 * One moment of a world, with its pending forces, events and schedule. It restores any number of
 * times, into any world with the same settings. It shares with other snapshots all that is at rest.
 */
export class Snapshot<D extends Dimension> {
  readonly dimension: D;
  readonly #handle: Handle;

  /** @internal */
  constructor(handle: Handle) {
    this.#handle = handle;
    this.dimension = handle.engine.dimension as D;
  }

  /** @internal The handle of an argument, which must be a snapshot of this engine. */
  static handleOf(name: string, snapshot: unknown, engine: Engine): Handle {
    if (typeof snapshot !== "object" || snapshot === null || !(#handle in snapshot)) {
      throw check.wrong(name, snapshot, "a Snapshot");
    }
    const handle = snapshot.#handle;
    // Throws if it was freed, or lost with its engine.
    handle.read(() => undefined);
    if (handle.engine === engine) return handle;
    throw new BoxlockError("invalid", `${name}: is of a world in the other dimension`);
  }

  /** @internal */
  static read<D extends Dimension>(
    engine: Engine,
    file: check.Bytes,
    options: ReadOptions<D>,
  ): Snapshot<D> {
    const { base, maxBytes, sceneOnly } = check.options(options, "base", "maxBytes", "sceneOnly");
    const limit = maxBytes === undefined ? -1 : check.count("maxBytes", maxBytes);
    const scene = check.flag("sceneOnly", sceneOnly);
    const known = base === undefined ? undefined : Snapshot.handleOf("base", base, engine);
    engine.write(check.bytes("bytes", file));
    return new Snapshot(
      new Handle(engine, "snapshot", (wasm) =>
        wasm.snapshot_read(known?.pointer ?? 0, limit, scene),
      ),
    );
  }

  /** The tick at which it was taken. */
  get tick(): number {
    return Number(this.#handle.read((wasm, snapshot) => wasm.snapshot_tick(snapshot)));
  }

  /** A portable snapshot, which gives the same world on any machine and in any of boxlock's languages. */
  toBytes(options: WriteOptions<D> = {}): Uint8Array<ArrayBuffer> {
    const { base } = check.options(options, "base");
    const handle = this.#handle;
    const known = base === undefined ? undefined : Snapshot.handleOf("base", base, handle.engine);
    const engine = handle.call((wasm, self) => wasm.snapshot_write(self, known?.pointer ?? 0));
    return engine.output().slice();
  }

  /** Gives its memory back at once. Any later use is an error. */
  free(): void {
    this.#handle.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
