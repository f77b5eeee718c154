import * as check from "./check.js";
import { Commands } from "./commands.js";
import type { Engine } from "./engine.js";
import { BoxlockError, type ErrorCode } from "./error.js";
import { Handle } from "./handle.js";
import { send } from "./history.js";
import { decode, refusal } from "./json.js";
import { engineOf } from "./load.js";
import { Replay } from "./replay.js";
import { type ReadOptions, Snapshot } from "./snapshot.js";
import type * as c from "./types/commands.js";
import type { Dimension } from "./types/math.js";

export interface RecordOptions {
  /** Whether each step also holds every body's state, so that `boxlock diff` can name the body. */
  states?: boolean;
}

function withStates(options: RecordOptions): number {
  return check.flag("states", check.options(options, "states").states);
}

function open<D extends Dimension>(engine: Engine, from: c.Config<D> | Snapshot<D>): Handle {
  if (from instanceof Snapshot) {
    const saved = Snapshot.handleOf("snapshot", from, engine);
    return new Handle(engine, "world", (wasm) => wasm.world_from_snapshot(saved.pointer));
  }
  const handle = new Handle(engine, "world", (wasm) => wasm.world_new());
  try {
    send(handle, { boxlock: 1, dimension: engine.dimension, config: from });
    return handle;
  } catch (error) {
    handle.free();
    throw error;
  }
}

/**
 * A physics world that gives the same bits for the same commands on every machine, and can return
 * to any recent tick. Commands act at once, and one that is refused changes nothing.
 *
 * Units are metres, seconds, kilograms and radians, and y is up.
 */
export abstract class World<D extends Dimension> extends Commands<D> {
  readonly #handle: Handle;

  /** @internal */
  constructor(dimension: D, from: c.Config<D> | Snapshot<D>) {
    const handle = open(engineOf(dimension), from);
    super(handle);
    this.#handle = handle;
  }

  /** Reads a portable snapshot, to restore or to make a world from. Any bytes are safe to read. */
  static readSnapshot<D extends Dimension>(
    this: { dimension: D },
    bytes: check.Bytes,
    options: ReadOptions<D> = {},
  ): Snapshot<D> {
    return Snapshot.read(engineOf(this.dimension), bytes, options);
  }

  /** Opens the text of a replay file at its first tick. */
  static play<D extends Dimension>(this: { dimension: D }, file: string): Replay<D> {
    return new Replay(engineOf(this.dimension), file);
  }

  #send(operation: string, keys: object): void {
    send(this.#handle, { [operation]: keys });
  }

  /** Advances one tick. After a seek, it replays the commands that were recorded for this tick. */
  step(): void {
    this.#handle.call((wasm, world) => wasm.step(world));
  }

  /** Carries out a command that is held as data, such as one that came over the network. */
  apply(command: c.Command<D>): void {
    const [name = ""] = Object.keys(check.object("command", command));
    if (!Object.hasOwn(Commands.prototype, name)) {
      throw new BoxlockError("syntax", `unknown command ${check.describe(name)}`);
    }
    send(this.#handle, command);
  }

  /** Carries out all of the commands or, if one is refused, none. */
  applyAll(commands: Iterable<c.Command<D>>): void {
    this.#send("batch", { commands });
  }

  /** Ends the setup, so that later commands can be rolled back. Otherwise the first step does. */
  start(): void {
    this.#send("start", {});
  }

  /** Returns to the state just after a step, and forgets all that came later. */
  rewind(tick: number): void {
    this.#send("rewind", { tick });
  }

  /** Returns to a saved moment, and forgets all that came later. */
  restore(snapshot: Snapshot<D>): void {
    const saved = Snapshot.handleOf("snapshot", snapshot, this.#handle.engine);
    this.#handle.call((wasm, world) => wasm.restore(world, saved.pointer));
  }

  /** Carries a command out as the step from a tick begins. One that is refused then is skipped. */
  schedule(tick: number, command: c.Command<D>): void {
    this.#send("schedule", { tick, command });
  }

  /** Cancels what is scheduled for a tick or later. */
  unschedule(fromTick = 0): void {
    this.#send("unschedule", { fromTick });
  }

  /** The scheduled commands that fell due in the last step and were refused. */
  skipped(): c.Skipped<D>[] {
    const text = this.#handle.call((wasm, world) => wasm.skipped(world)).text();
    const rows = decode(text) as [number, c.Command<D>, ErrorCode, string][];
    return rows.map(([tick, command, ...error]) => ({ tick, command, error: refusal(...error) }));
  }

  /** Keeps a keyframe of every recent tick, so that even the first rollback is cheap. */
  expectRollback(expected = true): void {
    const flag = check.flag("expected", expected);
    this.#handle.call((wasm, world) => wasm.expect_rollback(world, flag));
  }

  /** Bounds the history's keyframes, to 256 MB by default. Less makes going back slower. */
  setMemoryBudget(bytes: number): void {
    const budget = Math.min(check.count("bytes", bytes), 2 ** 32 - 1);
    this.#handle.call((wasm, world) => wasm.set_memory_budget(world, budget));
  }

  /** Forgets every tick before and after this moment. */
  clearHistory(): void {
    this.#handle.call((wasm, world) => wasm.clear_history(world));
  }

  /** Records a replay file from now on. It holds the ticks that survive every rollback. */
  record(options: RecordOptions = {}): void {
    const states = withStates(options);
    this.#handle.call((wasm, world) => wasm.record(world, states));
  }

  /** Ends the recording, and gives the file's text. */
  stopRecording(): string {
    return this.#handle.call((wasm, world) => wasm.stop_recording(world)).text();
  }

  /** The last seconds of the history as a replay file, for a bug report. It needs no recording. */
  replayOfLast(seconds: number, options: RecordOptions = {}): string {
    const [length, states] = [check.real("seconds", seconds), withStates(options)];
    return this.#handle.call((wasm, world) => wasm.write_last(world, length, states)).text();
  }
}
