// Fetches and starts the modules, and keeps the instance of each dimension.

import { Engine, type Exports } from "./engine.js";
import { BoxlockError } from "./error.js";
import type { Dimension } from "./types/math.js";

/** A `.wasm` file of this package: its address, its bytes, or the module compiled from it. */
export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

const engines = new Map<Dimension, Engine>();
const loading = new Map<Dimension, Promise<void>>();

interface Host {
  process?: { getBuiltinModule?(name: "node:fs/promises"): Files };
}

interface Files {
  readFile(path: URL): Promise<BufferSource>;
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source === "string" || source instanceof URL) {
    // Node.js cannot fetch a file. Asking for its module in this way hides it from bundlers.
    const files = (globalThis as Host).process?.getBuiltinModule?.("node:fs/promises");
    const isFile = files !== undefined && String(source).startsWith("file:");
    return compile(await (isFile ? files.readFile(new URL(source)) : fetch(source)));
  }
  if (!(source instanceof Response)) return WebAssembly.compile(source);
  if (!source.ok) throw new Error(`${source.url} gave status ${source.status}`);
  return WebAssembly.compile(await source.arrayBuffer());
}

async function start(dimension: Dimension, source: Source): Promise<void> {
  try {
    const instance = await WebAssembly.instantiate(await compile(source));
    const found = (instance.exports as Partial<Exports>).dimension?.();
    if (found !== dimension) throw new Error("the source is another module");
    engines.set(dimension, new Engine(dimension, instance));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    const message = `cannot load boxlock${dimension}d.wasm: ${reason}`;
    throw new BoxlockError("not_loaded", message, { cause });
  } finally {
    loading.delete(dimension);
  }
}

export async function load(dimension: Dimension, source: Source): Promise<void> {
  if (engines.get(dimension)?.isPoisoned === false) return;
  if (!loading.has(dimension)) loading.set(dimension, start(dimension, source));
  await loading.get(dimension);
}

export function engineOf(dimension: Dimension): Engine {
  const engine = engines.get(dimension);
  if (engine) return engine;
  const message = `the ${dimension}D module is not loaded: await init() from "boxlock/${dimension}d"`;
  throw new BoxlockError("not_loaded", message);
}

/** For a text whose dimension only the modules can tell. */
export function loadedEngines(): Engine[] {
  if (engines.size > 0) return [...engines.values()];
  throw new BoxlockError("not_loaded", "no module is loaded: await init() first");
}
