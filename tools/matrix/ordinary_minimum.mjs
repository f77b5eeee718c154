// Copies a WebAssembly program, with `min` and `max` wherever it has `pmin` and `pmax`:
// node ordinary_minimum.mjs PROGRAM COPY

import { readFileSync, writeFileSync } from "node:fs";

const [program, copy] = process.argv.slice(2);
const bytes = readFileSync(program, "latin1")
  .replaceAll("\xfd\xea\x01", "\xfd\xe8\x01")
  .replaceAll("\xfd\xeb\x01", "\xfd\xe9\x01");
writeFileSync(copy, bytes, "latin1");
