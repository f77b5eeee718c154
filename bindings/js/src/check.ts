// Checks of the arguments that go to a module as they are. All others are checked as script lines.

import { BoxlockError } from "./error.js";
import type { Id } from "./types/math.js";

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "an array" : "an object";
}

export function wrong(name: string, value: unknown, wanted: string): BoxlockError {
  return new BoxlockError("invalid", `${name}: is ${describe(value)}, must be ${wanted}`);
}

export function count(name: string, value: number): number {
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw wrong(name, value, "a whole number of 0 or more");
}

export function real(name: string, value: number): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  throw wrong(name, value, "a number");
}

export function flag(name: string, value = false): number {
  if (typeof value === "boolean") return Number(value);
  throw wrong(name, value, "true or false");
}

export function id(name: string, value: Id): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= 0) return BigInt(value);
  throw wrong(
    name,
    value,
    "a whole number from 0 to 2 ** 53 - 1, or a bigint up to 2n ** 64n - 1n",
  );
}

/** For an argument that is spread or taken apart, where another type would pass for an empty object. */
export function object<T extends object>(name: string, value: T): T {
  const found: unknown = value;
  if (typeof found === "object" && found !== null && !(Symbol.iterator in found)) return value;
  throw wrong(name, value, "an object");
}

/** The same for options, of which a misspelt one would otherwise be passed over. */
export function options<T extends object>(value: T, ...known: (keyof T & string)[]): T {
  const keys = Object.keys(object("options", value));
  const unknown = keys.find((key) => !(known as string[]).includes(key));
  if (unknown === undefined) return value;
  throw new BoxlockError("invalid", `unknown option \`${unknown}\`, expected ${known.join(", ")}`);
}

/** A file, as JavaScript may hold one. */
export type Bytes = ArrayBuffer | ArrayBufferView;

export function bytes(name: string, value: Bytes): Uint8Array {
  if (ArrayBuffer.isView(value)) {
    return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  }
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  throw wrong(name, value, "a Uint8Array or an ArrayBuffer");
}
