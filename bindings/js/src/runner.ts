/// <reference lib="esnext.disposable" preserve="true" />

import { wrong } from "./check.js";
import { Handle } from "./handle.js";
import { loadedEngines } from "./load.js";

/**
 * Answers the lines of a script as `boxlock run` does, in any dimension that has been loaded.
 *
 * ```ts
 * const runner = new Runner();
 * runner.answer('{"boxlock":1,"dimension":2}');
 * runner.answer('{"step":{"ticks":60}}');
 * ```
 */
export class Runner {
  /** One for each dimension, until one of them has taken a header. */
  #worlds = loadedEngines().map((it) => new Handle(it, "world", (wasm) => wasm.world_new()));

  /**
   * Carries out one line and gives its answer, without a newline. A blank line or a comment gives
   * an empty string. A refused line throws nothing: its answer has an `error`.
   */
  answer(line: string): string {
    if (typeof line !== "string") throw wrong("line", line, "a string");
    const answers = this.#worlds.map((world) => world.answer(line).trimEnd());
    if (answers.length > 1) {
      const opened = answers.findIndex((answer) => answer !== "" && !answer.includes('"error":'));
      if (opened >= 0) {
        const chosen = this.#worlds.splice(opened, 1);
        this.free();
        this.#worlds = chosen;
      }
    }
    return answers.find((answer) => !answer.includes('"code":"other_dimension"')) ?? answers.join();
  }

  /** Frees its world. Any later use is an error. */
  free(): void {
    for (const world of this.#worlds) world.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
