// Ownership of what lives in a module's memory.

import type { Engine, Exports, Pointer } from "./engine.js";
import { BoxlockError } from "./error.js";

type Kind = "world" | "snapshot";

function release(engine: Engine, kind: Kind, pointer: Pointer): void {
  if (engine.isPoisoned) return;
  engine.read((wasm) => {
    wasm[`${kind}_free`](pointer);
  });
}

const forgotten = new FinalizationRegistry((held: Parameters<typeof release>) => {
  release(...held);
});

export class Handle {
  readonly engine: Engine;
  readonly #kind: Kind;
  #pointer: Pointer;

  constructor(engine: Engine, kind: Kind, create: (wasm: Exports) => Pointer) {
    this.engine = engine;
    this.#kind = kind;
    this.#pointer = engine.call(create);
    forgotten.register(this, [engine, kind, this.#pointer], this);
  }

  /** To be read just before the call that takes it, with none of the caller's code in between. */
  get pointer(): Pointer {
    if (this.#pointer !== 0) return this.#pointer;
    throw new BoxlockError("freed", `the ${this.#kind} has been freed`);
  }

  read<T>(call: (wasm: Exports, self: Pointer) => T): T {
    return this.engine.read((wasm) => call(wasm, this.pointer));
  }

  /** Gives the engine, whose output is the call's. */
  call(call: (wasm: Exports, self: Pointer) => number): Engine {
    this.engine.call((wasm) => call(wasm, this.pointer));
    return this.engine;
  }

  /** The answer to a script line, with its newline. */
  answer(line: string): string {
    this.engine.write(line);
    return this.call((wasm, world) => wasm.answer(world)).text();
  }

  free(): void {
    if (!forgotten.unregister(this)) return;
    release(this.engine, this.#kind, this.#pointer);
    this.#pointer = 0;
  }
}
