// Values to script lines, and answers to values. Keys are in camelCase here and in snake_case there.
//
// JSON.stringify would refuse a bigint, lose the sign of a zero, and turn a NaN into null, which a
// line reads as "not given". JSON.parse would round a large id.

import { describe, id } from "./check.js";
import { BoxlockError, type ErrorCode } from "./error.js";
import type { Dimension } from "./types/math.js";

/** The keys whose numbers have 64 bits. */
const IDS = new Set([
  "entity",
  "entityA",
  "entityB",
  "entities",
  "exclude",
  "joint",
  "field",
  "materialId",
  "categoryBits",
  "maskBits",
]);

/** That of a script. It also ends the walk through an object that holds itself. */
const MAX_DEPTH = 32;

/** Keys are few, unless they are a caller's mistakes. */
function remembering(convert: (key: string) => string): (key: string) => string {
  const known = new Map<string, string>();
  return (key) => {
    let converted = known.get(key);
    if (converted === undefined) {
      converted = convert(key);
      if (known.size < 1000) known.set(key, converted);
    }
    return converted;
  };
}

function camelCase(text: string): string {
  return text.replace(/(?<=[a-z])_([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

const readKey = remembering(camelCase);
const writeKey = remembering((key) =>
  JSON.stringify(key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)),
);

/** An error of the module's. It names keys as the caller spells them, unless it is about a file. */
export function refusal(code: ErrorCode, message: string): BoxlockError {
  return new BoxlockError(code, message.startsWith("line ") ? message : camelCase(message));
}

class Encoder {
  readonly #dimension: Dimension;
  readonly #path: (string | number)[] = [];

  constructor(dimension: Dimension) {
    this.#dimension = dimension;
  }

  value(value: unknown, key: string): string {
    switch (typeof value) {
      case "number":
        if (IDS.has(key) && !Number.isSafeInteger(value)) id(this.#where(), value);
        if (!Number.isFinite(value)) throw this.#refuse("invalid", `is ${value}, must be finite`);
        return Object.is(value, -0) ? "-0" : String(value);
      case "bigint":
      case "boolean":
        return String(value);
      case "string":
        return JSON.stringify(value);
      case "object":
        return value === null ? "null" : this.#composite(value, key);
      default:
        throw this.#refuse("syntax", `is ${describe(value)}`);
    }
  }

  #composite(value: object, key: string): string {
    if (this.#path.length > MAX_DEPTH) {
      throw new BoxlockError("limit", `nested too deep: the limit is ${MAX_DEPTH}`);
    }
    if (ArrayBuffer.isView(value) && Symbol.iterator in value) {
      return this.#array(this.#rows(value as Float64Array, key), key);
    }
    // Arrays and sets, and the vectors and quaternions of three.js.
    if (Symbol.iterator in value) return this.#array(value as Iterable<unknown>, key);
    let members = "";
    for (const name of Object.keys(value)) {
      const member = (value as Record<string, unknown>)[name];
      if (member === undefined) continue;
      this.#path.push(name);
      members += `${members && ","}${writeKey(name)}:${this.value(member, readKey(name))}`;
      this.#path.pop();
    }
    return `{${members}}`;
  }

  #array(items: Iterable<unknown>, key: string): string {
    const written: string[] = [];
    for (const item of items) {
      this.#path.push(written.length);
      written.push(this.value(item, key));
      this.#path.pop();
    }
    return `[${written.join()}]`;
  }

  /** A typed array of points or triangles is flat. */
  #rows(flat: Float64Array, key: string): Iterable<unknown> {
    const isList = key === "points" || key === "vertices" || key === "triangles";
    if (!isList || this.#path.at(-1) !== key) return flat;
    const width = this.#dimension;
    if (flat.length % width !== 0) {
      throw this.#refuse("syntax", `has ${flat.length} numbers, must have a multiple of ${width}`);
    }
    return Array.from({ length: flat.length / width }, (_, row) =>
      flat.subarray(width * row, width * (row + 1)),
    );
  }

  #where(): string {
    const steps = this.#path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
    return steps.join("").slice(1);
  }

  #refuse(code: ErrorCode, reason: string): BoxlockError {
    return new BoxlockError(code, `${this.#where()}: ${reason}`);
  }
}

export function encode(line: unknown, dimension: Dimension): string {
  return new Encoder(dimension).value(line, "");
}

function revive(value: unknown, key: string): unknown {
  if (typeof value !== "object") {
    const isId = IDS.has(key) && typeof value !== "boolean";
    return isId ? BigInt(value as number | string) : value;
  }
  if (value === null) return null;
  if (Array.isArray(value)) return value.map((item) => revive(item, key));
  const revived: Record<string, unknown> = {};
  for (const name of Object.keys(value)) {
    const member = readKey(name);
    revived[member] = revive((value as Record<string, unknown>)[name], member);
  }
  return revived;
}

/** Whole numbers that a double might round become strings first. */
function quoteLong(text: string): string {
  if (!/\d{16}/.test(text)) return text;
  const tokens = /"(?:[^"\\]|\\.)*"|[-+.\de]+/g;
  return text.replace(tokens, (token) => (/^\d{16,}$/.test(token) ? `"${token}"` : token));
}

export function decode(text: string): unknown {
  return revive(JSON.parse(quoteLong(text)), "");
}
